import "./tweet.css";
import { BadgeCheck, CircleSlash, CornerDownRight, Footprints, Soup } from "lucide-react";
import { memo, type MouseEvent } from "react";
import { Link, useNavigate } from "react-router";
import { AudienceLabel } from "../audience/AudienceLabel";
import type { TweetFragment } from "../generated/graphql";
import { Avatar, Name } from "../people/Person";
import { momentOf } from "../story/dates";
import { Time } from "../ui/Time";
import { tweetPath } from "./paths";
import { TweetActions } from "./TweetActions";
import { TweetBody } from "./TweetBody";
import { TweetMenu } from "./TweetMenu";
import { TweetState } from "./TweetState";
import { useOnScreen } from "./useOnScreen";

interface Props {
  tweet: TweetFragment;
  /** It is the one that the page is about. */
  isFocus?: boolean;
  /** Its parent is right above it, and need not be named. */
  followsParent?: boolean;
  reason?: string;
}

export const TweetCard = memo(function TweetCard(props: Props) {
  return props.tweet.isRemoved ? <Placeholder id={props.tweet.id} /> : <Card {...props} />;
});

function Placeholder({ id }: { id: string }) {
  const ref = useOnScreen(id, { counts: false });
  return (
    <article ref={ref} className="stand-in">
      <CircleSlash />
      <p>This tweet was removed when its author deleted their account.</p>
    </article>
  );
}

function Card({ tweet, isFocus, followsParent, reason }: Props) {
  const [ref, navigate] = [useOnScreen(tweet.id), useNavigate()];
  // This is a short cut for a mouse. The time is the link that a keyboard reaches.
  function openOnClick({ target, currentTarget }: MouseEvent) {
    const isPlain = target instanceof Element && currentTarget.contains(target) && !target.closest("a, button");
    if (isPlain && !isFocus && getSelection()?.isCollapsed) void navigate(tweetPath(tweet));
  }
  return (
    <article ref={ref} className={isFocus ? "tweet focus" : "tweet"} onClick={openOnClick}>
      <Avatar person={tweet.author} />
      <div className="tweet-main">
        <header>
          <Name person={tweet.author} />
          <span className="muted handle">@{tweet.author.userName}</span>
          <Link className="muted when" to={tweetPath(tweet)}>
            <Time seconds={tweet.createTime} />
          </Link>
          {reason && <span className="muted small wide-only when">{reason}</span>}
          <TweetMenu tweet={tweet} />
        </header>
        <Context tweet={tweet} followsParent={followsParent} />
        <TweetBody tweet={tweet} isWhole={isFocus} />
        <TweetState tweet={tweet} isFocus={isFocus} />
        <footer>
          <TweetActions tweet={tweet} />
          <AudienceLabel tweet={tweet} />
        </footer>
      </div>
    </article>
  );
}

function Context({ tweet, followsParent }: Props) {
  const { parent, isBowl } = tweet;
  if (tweet.occurAt !== null) {
    return (
      <p className="context">
        <Footprints /> Footprint · {momentOf(tweet)}
      </p>
    );
  }
  if (!tweet.parentTweetId || tweet.audience === "DETACHED" || (followsParent && !isBowl)) return null;
  const verb = isBowl ? "A bowl of advice for" : "Replying to";
  return (
    <p className="context">
      {isBowl ? <Soup /> : <CornerDownRight />}
      {parent ? (
        <Link to={tweetPath(parent)}>
          {verb} {parent.isRemoved ? "a removed tweet" : parent.author.displayName}
        </Link>
      ) : (
        `${verb} a tweet that you cannot see`
      )}
      {tweet.isAccepted && (
        <span className="tag good">
          <BadgeCheck /> Accepted
        </span>
      )}
    </p>
  );
}
