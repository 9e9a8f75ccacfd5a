import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { useSignedIn } from "../auth/useSignIn";
import { graphql } from "../generated";
import type { FollowableFragment } from "../generated/graphql";
import { Button } from "../ui/Button";

graphql(`
  fragment Followable on User {
    ...Person
    lifeRole
    viewerFollows
  }
`);

const Follow = graphql(`
  mutation Follow($id: ID!) {
    followUser(id: $id) {
      id
      viewerFollows
      followerCount
    }
  }
`);
const Unfollow = graphql(`
  mutation Unfollow($id: ID!) {
    unfollowUser(id: $id) {
      id
      viewerFollows
      followerCount
    }
  }
`);

export function FollowButton({ person: { id, viewerFollows, displayName } }: { person: FollowableFragment }) {
  const [act, signedIn, userId] = [useAct(), useSignedIn(), useUserId()];
  if (id === userId) return null;
  const label = viewerFollows ? "Following" : "Follow";
  return (
    <Button
      look={viewerFollows ? "plain" : "primary"}
      aria-label={`${label} ${displayName}`}
      action={signedIn(() => (viewerFollows ? act(Unfollow, { id }) : act(Follow, { id })))}
    >
      {label}
    </Button>
  );
}
