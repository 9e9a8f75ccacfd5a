import { graphql } from "../generated";

graphql(`
  fragment Shunned on User {
    id
    viewerBlocks
    viewerMutes
    viewerFollows
    followerCount
    followeeCount
    tweetCount
  }
`);

export const relist = { refetchQueries: "active" } as const;

export const Block = graphql(`
  mutation Block($id: ID!) {
    blockUser(id: $id) {
      ...Shunned
    }
  }
`);
export const Unblock = graphql(`
  mutation Unblock($id: ID!) {
    unblockUser(id: $id) {
      ...Shunned
    }
  }
`);
export const Mute = graphql(`
  mutation Mute($id: ID!) {
    muteUser(id: $id) {
      ...Shunned
    }
  }
`);
export const Unmute = graphql(`
  mutation Unmute($id: ID!) {
    unmuteUser(id: $id) {
      ...Shunned
    }
  }
`);
