import { ApolloClient, ApolloLink } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import UploadHttpLink from "apollo-upload-client/UploadHttpLink.mjs";
import { OperationTypeNode } from "graphql";
import { CloseCode, createClient } from "graphql-ws";
import { repeat, retry } from "rxjs";
import { createCache } from "./cache";
import { fetchAs, tokenOf } from "./fetch";
import { refreshSession } from "./session";

/** A client for one person. Each sign-in gets its own, so nobody is shown what was cached for someone else. */
export function createApolloClient(userId: string | undefined) {
  return new ApolloClient({
    cache: createCache(),
    link: ApolloLink.split(
      (operation) => operation.operationType === OperationTypeNode.SUBSCRIPTION,
      socketLink(userId),
      new UploadHttpLink({ uri: "/graphql", fetch: fetchAs(userId) }),
    ),
  });
}

function socketLink(userId: string | undefined) {
  let token: string | undefined;
  const socket = createClient({
    url: `${location.origin.replace("http", "ws")}/graphql`,
    connectionParams() {
      token = tokenOf(userId);
      return token ? { Authorization: `Bearer ${token}` } : {};
    },
    lazyCloseTimeout: 5000,
    shouldRetry: () => true,
    on: {
      closed(event) {
        const isRefused = event instanceof CloseEvent && (event.code as CloseCode) === CloseCode.Forbidden;
        // If this fails too, the next attempt to connect is refused and asks again.
        if (isRefused && token) refreshSession(token).catch(() => undefined);
      },
    },
  });
  // A subscription ends only on a fault, such as an outage of the database.
  const again = { delay: 5000 };
  const resume = new ApolloLink((operation, forward) => forward(operation).pipe(retry(again), repeat(again)));
  return resume.concat(new GraphQLWsLink(socket));
}
