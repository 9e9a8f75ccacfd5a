import { Link } from "react-router";
import { useUserId } from "../api/session";
import { Composer } from "../compose/Composer";
import type { TweetFragment } from "../generated/graphql";
import { tweetPath } from "./paths";

/** Why someone cannot reply, or nothing if they need only sign in. */
function refusalOf(tweet: TweetFragment, userId: string | undefined) {
  if (tweet.isRemoved) return "A removed tweet cannot be answered.";
  if (tweet.audience === "DETACHED") return "This reply is no longer in a conversation, so it cannot be answered.";
  if (tweet.conversationIsClosed)
    return tweet.viewerBeganConversation
      ? "You closed this conversation to new replies. You can reopen it from a tweet’s menu."
      : "Whoever began this conversation has closed it to new replies.";
  if (tweet.isHidden) return "A hidden reply cannot be answered.";
  if (!userId) return undefined;
  // Only its author sees a tweet from outside its audience. The API does not tell them that from a block.
  const mayBeOutside =
    tweet.author.id === userId && tweet.audience === "SET_BY_OTHER" && !tweet.audienceDetails?.viewerGroups.length;
  const block = "there is a block between you and whoever began the conversation";
  return mayBeOutside
    ? `You cannot reply: you are no longer in this audience, or ${block}. You can still read and delete what you wrote.`
    : `You cannot reply: ${block}.`;
}

/** The composer below a tweet, or the reason why there is none. */
export function ReplyBox({ tweet, onPosted }: { tweet: TweetFragment; onPosted: (reply: TweetFragment) => void }) {
  const userId = useUserId();
  if (tweet.isDraft) return null;
  if (tweet.viewerCanReply) return <Composer parent={tweet} onPosted={onPosted} />;
  return (
    <p className="composer muted" role="status">
      {refusalOf(tweet, userId) ?? (
        <Link to="/sign-in" state={tweetPath(tweet)}>
          Sign in to reply
        </Link>
      )}
    </p>
  );
}
