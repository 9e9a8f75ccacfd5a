import { ArrowBigUp, BadgeCheck, Bookmark, Heart, MessageCircle } from "lucide-react";
import { Link } from "react-router";
import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { useSignedIn } from "../auth/useSignIn";
import { graphql } from "../generated";
import type { TweetFragment } from "../generated/graphql";
import { ReactionButtons } from "../story/ReactionButtons";
import { Button } from "../ui/Button";
import { counted, shortNumber } from "../ui/words";
import { tweetPath } from "./paths";

const Like = graphql(`
  mutation Like($id: ID!) {
    tweet: likeTweet(id: $id) {
      id
      viewerLiked
      likeCount
    }
  }
`);
const Unlike = graphql(`
  mutation Unlike($id: ID!) {
    tweet: unlikeTweet(id: $id) {
      id
      viewerLiked
      likeCount
    }
  }
`);
const Save = graphql(`
  mutation Save($id: ID!) {
    tweet: favoriteTweet(id: $id) {
      id
      viewerFavorited
    }
  }
`);
const Unsave = graphql(`
  mutation Unsave($id: ID!) {
    tweet: unfavoriteTweet(id: $id) {
      id
      viewerFavorited
    }
  }
`);
const Push = graphql(`
  mutation Push($id: ID!) {
    tweet: pushBowl(id: $id) {
      id
      viewerPushed
      pushCount
    }
  }
`);
const Unpush = graphql(`
  mutation Unpush($id: ID!) {
    tweet: unpushBowl(id: $id) {
      id
      viewerPushed
      pushCount
    }
  }
`);
const Accept = graphql(`
  mutation Accept($id: ID!) {
    tweet: acceptBowl(id: $id) {
      id
      isAccepted
    }
  }
`);
const Unaccept = graphql(`
  mutation Unaccept($id: ID!) {
    tweet: unacceptBowl(id: $id) {
      id
      isAccepted
    }
  }
`);

export function TweetActions({ tweet }: { tweet: TweetFragment }) {
  const [act, signedIn] = [useAct(), useSignedIn()];
  const { id, replyCount, likeCount, viewerLiked, viewerFavorited } = tweet;
  if (tweet.isDraft) return <Link to={`/footprints/${id}`}>Go on writing</Link>;
  const liked = {
    __typename: "Tweet" as const,
    id,
    viewerLiked: !viewerLiked,
    likeCount: likeCount + (viewerLiked ? -1 : 1),
  };
  return (
    <div className="tweet-actions">
      <Link className="button quiet" to={tweetPath(tweet)} aria-label={counted(replyCount, "reply", "replies")}>
        <MessageCircle />
        {replyCount > 0 && shortNumber(replyCount)}
      </Link>
      {tweet.occurAt !== null ? (
        <ReactionButtons tweet={tweet} />
      ) : (
        <Button
          look="quiet"
          className="like"
          icon={Heart}
          aria-label={`Like, ${counted(likeCount, "like")}`}
          aria-pressed={viewerLiked}
          action={signedIn(() => act(viewerLiked ? Unlike : Like, { id }, { optimisticResponse: { tweet: liked } }))}
        >
          {likeCount > 0 && shortNumber(likeCount)}
        </Button>
      )}
      <Button
        look="quiet"
        className="save"
        icon={Bookmark}
        aria-label="Save to favourites"
        aria-pressed={viewerFavorited}
        action={signedIn(() => act(viewerFavorited ? Unsave : Save, { id }))}
      />
      {tweet.isBowl && <BowlActions bowl={tweet} />}
    </div>
  );
}

function BowlActions({ bowl: { id, author, parent, pushCount, viewerPushed, isAccepted } }: { bowl: TweetFragment }) {
  const [act, signedIn, userId] = [useAct(), useSignedIn(), useUserId()];
  return (
    <>
      <Button
        look="quiet"
        icon={ArrowBigUp}
        aria-pressed={viewerPushed}
        disabled={author.id === userId}
        action={signedIn(() => act(viewerPushed ? Unpush : Push, { id }))}
      >
        Push{pushCount > 0 && ` ${shortNumber(pushCount)}`}
      </Button>
      {userId && parent?.author.id === userId && (
        <Button
          look="quiet"
          icon={BadgeCheck}
          aria-pressed={isAccepted}
          action={() => act(isAccepted ? Unaccept : Accept, { id })}
        >
          {isAccepted ? "Accepted" : "Accept"}
        </Button>
      )}
    </>
  );
}
