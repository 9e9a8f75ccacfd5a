import { useQuery } from "@apollo/client/react";
import { use } from "react";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { ScreenContext } from "../tweet/screen";
import { type Choice, permissionsOf } from "./choice";

graphql(`
  fragment Audience on TweetPermissions {
    inheritViewPermissions
    inheritEditPermissions
    keepAudience
    showViewList
    viewPermissionsGroupIds
    editPermissionsGroupIds
    viewUsers(limit: 1000) {
      ...Person
    }
    editUsers(limit: 1000) {
      ...Person
    }
    viewGroups(limit: 1000) {
      ...ListedGroup
    }
    editGroups(limit: 1000) {
      ...ListedGroup
    }
  }
`);

const StoredAudience = graphql(`
  query StoredAudience($id: ID!) {
    tweet(id: $id) {
      id
      audience
      replyCount
      permissions {
        ...Audience
      }
      parent {
        ...AudienceLabel
        isRemoved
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

export function useSaveAudience(id: string) {
  const [act, screen] = [useAct(), use(ScreenContext)];
  return async (choice: Choice) => {
    await act(SetAudience, { id, input: permissionsOf(choice) });
    screen?.rereadConversations();
  };
}

/** The lists of one's own tweet. They are read afresh: saving an old copy would let back in someone taken off since. */
export const useStoredAudience = (id: string) =>
  useQuery(StoredAudience, { variables: { id }, fetchPolicy: "no-cache" });
