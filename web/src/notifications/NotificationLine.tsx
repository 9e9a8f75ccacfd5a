import {
  AtSign,
  BadgeCheck,
  Eye,
  Footprints,
  Heart,
  Lock,
  type LucideIcon,
  Megaphone,
  MessageCircle,
  Pencil,
  ShieldAlert,
  ShieldCheck,
  Smile,
  Soup,
  Unlink,
  UserPlus,
  Users,
} from "lucide-react";
import { Link } from "react-router";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { NotificationFragment, NotificationKind } from "../generated/graphql";
import { profilePath } from "../people/Person";
import { EditedBy } from "../tweet/EditedBy";
import { tweetPath } from "../tweet/paths";
import { useOnScreen } from "../tweet/useOnScreen";
import { Time } from "../ui/Time";
import { counted, listOf } from "../ui/words";
import { Unread } from "./UnreadBadge";

graphql(`
  fragment Notification on Notification {
    id
    kind
    read
    title
    text
    createTime
    actorCount
    actors {
      ...Person
    }
    reportedUser {
      ...Person
    }
    group {
      id
      name
    }
    tweet {
      id
      title
      content
      ...Edited
    }
  }
`);

const MarkRead = graphql(`
  mutation MarkRead($id: ID!) {
    markNotificationsRead(ids: [$id]) {
      id
      read
    }
  }
`);

const kinds: Record<NotificationKind, [LucideIcon, string]> = {
  FOLLOWED: [UserPlus, "followed you"],
  REPLY: [MessageCircle, "replied to you"],
  MENTION: [AtSign, "mentioned you"],
  LIKE: [Heart, "liked your tweet"],
  REACTION: [Smile, "reacted to what you wrote"],
  BOWL: [Soup, "gave you a bowl of advice"],
  BOWL_ACCEPTED: [BadgeCheck, "accepted your advice"],
  NEW_FOOTPRINT: [Footprints, "added a footprint"],
  VIEW_GRANTED: [Eye, "shared a tweet with you"],
  EDIT_GRANTED: [Pencil, "let you edit a tweet"],
  ADDED_TO_GROUP: [Users, "added you to a group"],
  GROUP_OWNER_ASSIGNED: [Users, "gave a group of yours a new owner"],
  EDITED: [Pencil, "edited your tweet"],
  AUDIENCE_WIDENED: [Eye, "widened the audience that your reply inherits"],
  AUDIENCE_KEPT: [Lock, "stays private, though a tweet above it became public"],
  EDITOR_ADDED: [Pencil, "added to those who can edit your reply"],
  REPLY_DETACHED: [Unlink, "is now seen only by you, because a tweet above it was removed"],
  ANNOUNCEMENT: [Megaphone, "made an announcement"],
  TWEET_REMOVED: [ShieldAlert, "removed a tweet of yours"],
  SUSPENDED: [ShieldAlert, "suspended your account"],
  SUSPENSION_LIFTED: [ShieldCheck, "lifted your suspension"],
  REPORT_UPHELD: [ShieldCheck, "acted on your report"],
  REPORT_DISMISSED: [ShieldCheck, "closed your report with no action"],
};

const byAdministrators: NotificationKind[] = [
  "ANNOUNCEMENT",
  "TWEET_REMOVED",
  "SUSPENDED",
  "SUSPENSION_LIFTED",
  "REPORT_UPHELD",
  "REPORT_DISMISSED",
  "GROUP_OWNER_ASSIGNED",
];

function whoDid({ kind, actors, actorCount }: NotificationFragment) {
  if (byAdministrators.includes(kind)) return "The administrators";
  if (kind === "AUDIENCE_KEPT" || kind === "REPLY_DETACHED") return "Your reply";
  const names = actors.map(({ displayName }) => displayName);
  if (names.length === 0) return "Someone";
  return listOf(actorCount > names.length ? [...names, counted(actorCount - names.length, "other")] : names);
}

export function NotificationLine({ notification }: { notification: NotificationFragment }) {
  const act = useAct();
  const {
    id,
    kind,
    read,
    title,
    text,
    tweet,
    group,
    reportedUser,
    actors: [actor],
    createTime,
  } = notification;
  const [Icon, deed] = kinds[kind];
  const to = (tweet && tweetPath(tweet)) ?? (group && `/groups/${group.id}`) ?? (actor && profilePath(actor));
  // If this fails it stays unread, which shows.
  const markRead = () => read || void act(MarkRead, { id }, { refetchQueries: [Unread] }).catch(() => undefined);
  const words = (
    <>
      <strong>{whoDid(notification)}</strong> {deed}
    </>
  );
  return (
    <div className={read ? "row top notification" : "row top notification unread"}>
      <span className="avatar medium group">
        <Icon />
      </span>
      <div className="grow">
        <p>
          {to ? (
            <Link className="covering" to={to} onClick={markRead}>
              {words}
            </Link>
          ) : (
            words
          )}{" "}
          <small>
            <Time seconds={createTime} />
          </small>
        </p>
        {tweet && <Quote tweet={tweet} />}
        {group && <p className="muted">{group.name}</p>}
        {reportedUser && (
          <p className="muted">
            About <bdi>{reportedUser.displayName}</bdi>
          </p>
        )}
        {title && kind === "TWEET_REMOVED" && (
          <p className="muted two-lines">
            “<bdi>{title}</bdi>”
          </p>
        )}
        {title && kind !== "TWEET_REMOVED" && <strong>{title}</strong>}
        {text && (
          <p className="prose" dir="auto">
            {text}
          </p>
        )}
      </div>
      {!read && <button type="button" className="dot" aria-label="Unread. Mark as read" onClick={markRead} />}
    </div>
  );
}

function Quote({ tweet }: { tweet: NonNullable<NotificationFragment["tweet"]> }) {
  const ref = useOnScreen(tweet.id, { counts: false });
  return (
    <>
      <p ref={ref} className="muted two-lines" dir="auto">
        {tweet.title ?? tweet.content}
      </p>
      <EditedBy tweet={tweet} />
    </>
  );
}
