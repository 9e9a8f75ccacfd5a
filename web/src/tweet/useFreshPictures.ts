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

/** The addresses of a restricted tweet's pictures expire. This gives a function that asks for new ones. */
export function useFreshPictures(id: string) {
  const client = useApolloClient();
  // A picture that stays broken shows its description.
  const ask = () =>
    void client.query({ query: FreshPictures, variables: { id }, fetchPolicy: "network-only" }).catch(() => undefined);
  return useThrottledCallback(ask, 60_000, { trailing: false });
}
