import { ApolloClient, ApolloLink } from "@apollo/client";
import UploadHttpLink from "apollo-upload-client/UploadHttpLink.mjs";
import { OperationTypeNode } from "graphql";
import { createCache } from "./cache";
import { signedFetch } from "./fetch";
import { batchLink } from "./http";
import type { Session } from "./session";
import { socketLink } from "./socket";

export function createClient(session: Session, http: ApolloLink = batchLink(session)) {
  const upload = new UploadHttpLink({ uri: session.uri, fetch: signedFetch(session) });
  return new ApolloClient({
    cache: createCache(),
    link: ApolloLink.split(
      ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
      socketLink(session),
      ApolloLink.split(({ variables }) => Object.values(variables).some((value) => value instanceof Blob), upload, http),
    ),
  });
}
