import { useQuery } from "@apollo/client/react";
import { graphql } from "../generated";

graphql(`
  fragment Audience on TweetPermissions {
    inheritViewPermissions
    inheritEditPermissions
    viewPermissionsGroupIds
    editPermissionsGroupIds
    viewUsers(limit: 1000) {
      ...Person
    }
    editUsers(limit: 1000) {
      ...Person
    }
    viewGroups(limit: 1000) {
      id
      name
      creator {
        id
        userName
        isDeleted
      }
    }
    editGroups(limit: 1000) {
      id
      name
      creator {
        id
        userName
        isDeleted
      }
    }
  }
`);

const StoredAudience = graphql(`
  query StoredAudience($id: ID!) {
    tweet(id: $id) {
      id
      permissions {
        ...Audience
      }
      parent {
        id
        audience
        author {
          ...Person
        }
      }
    }
  }
`);

export const SetAudience = graphql(`
  mutation SetAudience($id: ID!, $input: UpdateTweetPermissions!) {
    setTweetPermissions(id: $id, input: $input) {
      ...Tweet
    }
  }
`);

/** The lists of one's own tweet. They are read afresh: saving an old copy would let back in someone taken off since. */
export const useStoredAudience = (id: string) =>
  useQuery(StoredAudience, { variables: { id }, fetchPolicy: "no-cache" });
