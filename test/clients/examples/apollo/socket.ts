import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { CloseCode, createClient } from "graphql-ws";
import type { Session } from "./session";

export function socketLink(session: Session) {
  let sent: string | undefined;
  let refused: string | undefined;
  const socket = createClient({
    url: session.uri.replace(/^http/, "ws"),
    async connectionParams() {
      if (refused) await session.refresh(refused);
      sent = session.tokens?.token;
      return sent ? { Authorization: `Bearer ${sent}` } : {};
    },
    // Once the sign-in has ended, fail rather than go on signed out.
    shouldRetry: () => !sent || session.tokens !== undefined,
    on: {
      closed(event) {
        refused = (event as { code?: CloseCode }).code === CloseCode.Forbidden ? sent : undefined;
      },
    },
  });
  return new GraphQLWsLink(socket);
}
