import { Flame, Heart, Laugh, ThumbsUp } from "lucide-react";
import { useAct } from "../api/useAct";
import { useSignedIn } from "../auth/useSignIn";
import { graphql } from "../generated";
import type { ReactionsFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { shortNumber } from "../ui/words";

const React = graphql(`
  mutation React($id: ID!, $reaction: Reaction!) {
    reactToTweet(id: $id, reaction: $reaction) {
      ...Reactions
    }
  }
`);
const Unreact = graphql(`
  mutation Unreact($id: ID!) {
    removeReaction(id: $id) {
      ...Reactions
    }
  }
`);

const reactions = [
  ["LOVE", "love", Heart, "Love"],
  ["LIKE", "like", ThumbsUp, "Thumb up"],
  ["FIRE", "fire", Flame, "Fire"],
  ["LAUGH", "laugh", Laugh, "Laugh"],
] as const;

export function ReactionButtons({ tweet: { id, viewerReaction, reactionCounts } }: { tweet: ReactionsFragment }) {
  const [act, signedIn] = [useAct(), useSignedIn()];
  return reactions.map(([reaction, key, icon, label]) => (
    <Button
      key={reaction}
      look="quiet"
      icon={icon}
      aria-label={`${label}, ${reactionCounts[key]}`}
      aria-pressed={reaction === viewerReaction}
      action={signedIn(() => (reaction === viewerReaction ? act(Unreact, { id }) : act(React, { id, reaction })))}
    >
      {reactionCounts[key] > 0 && shortNumber(reactionCounts[key])}
    </Button>
  ));
}
