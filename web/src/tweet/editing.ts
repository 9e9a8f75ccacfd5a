import { useQuery } from "@apollo/client/react";
import { graphql } from "../generated";

graphql(`
  fragment Editable on Tweet {
    ...Tweet
    content
  }
`);

export const ToEdit = graphql(`
  query ToEdit($id: ID!) {
    tweet(id: $id) {
      ...Editable
    }
  }
`);

export const Edit = graphql(`
  mutation Edit($id: ID!, $input: UpdateTweetInput!, $version: Int!) {
    updateTweet(id: $id, input: $input, expectedVersion: $version) {
      ...Editable
    }
  }
`);

/** A tweet as it stood when the editor opened. It must not follow later edits, or saving would silently undo them. */
export const useTweetToEdit = (id: string) => useQuery(ToEdit, { variables: { id }, fetchPolicy: "no-cache" });
