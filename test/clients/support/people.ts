import assert from "node:assert/strict";
import { type ApolloClient, gql, type TypedDocumentNode } from "@apollo/client";
import { WebSocket } from "ws";
import { createClient } from "../examples/apollo/client";
import type { CreateTweetInput, RegisterInput } from "../examples/apollo/generated/graphql";
import { Post } from "../examples/apollo/operations";
import { Session } from "../examples/apollo/session";

// Node 20 has none.
Object.assign(globalThis, { WebSocket });

export const password = "correct horse battery";

export const Me: TypedDocumentNode<{ me: { id: string } | null }, Record<string, never>> = gql`
  query Me { me { id } }
`;
const Register: TypedDocumentNode<{ register: { user: { id: string } } }, { input: RegisterInput }> = gql`
  mutation Register($input: RegisterInput!) { register(input: $input) { user { id } } }
`;

let count = 0;

/** Someone new, signed in with the manual's client. Each has a rate limit of their own. */
export async function newPerson(url: string) {
  const userName = `person${++count}`;
  const session = new Session(url);
  const client = createClient(session);
  const input = { userName, email: `${userName}@example.com`, password };
  const { data } = await client.mutate({ mutation: Register, variables: { input } });
  assert(data);
  await session.login(userName, password);
  return { id: data.register.user.id, userName, session, client };
}

export const post = (client: ApolloClient, input: CreateTweetInput) => client.mutate({ mutation: Post, variables: { input } });

export async function whoAmI(client: ApolloClient) {
  const { data } = await client.query({ query: Me, fetchPolicy: "no-cache", context: { queryDeduplication: false } });
  return data?.me?.id;
}

/** The server refuses this as it does a token that has expired, which would take a day. */
export function spoilToken(session: Session) {
  assert(session.tokens);
  session.tokens = { ...session.tokens, token: `x${session.tokens.token}` };
}
