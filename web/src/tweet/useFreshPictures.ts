import type { TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";
import { useThrottledCallback } from "use-debounce";
import { graphql } from "../generated";

const FreshPictures = graphql(`
  query FreshPictures($id: ID!) {
    tweet(id: $id) {
      id
      images {
        ...Picture
      }
      cover {
        ...Picture
      }
    }
  }
`);

/** Signed addresses of pictures expire. This gives a function that asks for new ones: a tweet's, or another query's. */
export function useFreshPictures(id: string, query: TypedDocumentNode<unknown, { id: string }> = FreshPictures) {
  const client = useApolloClient();
  // A picture that stays broken shows its description.
  const ask = () => void client.query({ query, variables: { id }, fetchPolicy: "network-only" }).catch(() => undefined);
  return useThrottledCallback(ask, 60_000, { trailing: false });
}
