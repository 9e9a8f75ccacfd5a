import { MapPin, Pencil } from "lucide-react";
import { Link } from "react-router";
import type { TweetFragment } from "../generated/graphql";
import { profilePath } from "../people/Person";
import { Time } from "../ui/Time";
import { hashtagPath, tweetPath } from "./paths";
import { Pictures } from "./Pictures";
import { useFreshPictures } from "./useFreshPictures";

/** Past so many characters or lines, a list shows only the beginning. */
const [longText, manyLines] = [900, 12];

export function TweetBody({ tweet, isWhole }: { tweet: TweetFragment; isWhole?: boolean }) {
  const { title, parts, cover, images, givenHashtags, category, location, lastEditor } = tweet;
  const freshen = useFreshPictures(tweet.id);
  const content = parts.map((part) => part.text).join("");
  const isCut = !isWhole && (content.length > longText || content.split("\n").length > manyLines);
  return (
    <>
      {title && (
        <h2 className="tweet-title" dir="auto">
          {title}
        </h2>
      )}
      {content && (
        <p className={isCut ? "prose cut" : "prose"} dir="auto">
          {parts.map((part, index) => (
            <Part key={index} {...part} />
          ))}
        </p>
      )}
      {isCut && <Link to={tweetPath(tweet)}>Read it all</Link>}
      <Pictures pictures={cover ? [cover, ...images.filter(({ id }) => id !== cover.id)] : images} onBroken={freshen} />
      <div className="cluster details">
        {givenHashtags.map((tag) => (
          <Link key={tag} to={hashtagPath(tag)}>
            {tag}
          </Link>
        ))}
        {category && (
          <Link className="tag" to={`/search?category=${category}`}>
            {category}
          </Link>
        )}
        {location && (
          <Link className="tag" to={`/search?location=${encodeURIComponent(location)}`}>
            <MapPin />
            {location}
          </Link>
        )}
        {lastEditor && (
          <span className="context">
            <Pencil /> Edited by {lastEditor.displayName} <Time seconds={tweet.updateTime} />
          </span>
        )}
      </div>
    </>
  );
}

function Part({ kind, text, target, user }: TweetFragment["parts"][number]) {
  // The words stay as they were written, and lead to whom they meant, whoever has that name now.
  if (kind === "MENTION")
    return user && !user.isDeleted ? (
      <Link to={profilePath(user)} title={`@${user.userName}`} dir="auto">
        {text}
      </Link>
    ) : (
      text
    );
  if (target === null) return text;
  if (kind === "LINK")
    return (
      <a href={target} dir="ltr" rel="nofollow noreferrer ugc" target="_blank">
        {text}
      </a>
    );
  return (
    <Link to={hashtagPath(target)} dir="auto">
      {text}
    </Link>
  );
}
