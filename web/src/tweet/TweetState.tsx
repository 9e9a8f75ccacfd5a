import { BellOff, EyeOff, Lock, type LucideIcon, MessageCircleOff, Unlink } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { useUserId } from "../api/session";
import type { TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { useDialog } from "../ui/useDialog";

const InheritDialog = lazy(() => import("../audience/InheritDialog"));

/** Says what has befallen a tweet or its conversation. */
export function TweetState({ tweet, isFocus }: { tweet: TweetFragment; isFocus?: boolean }) {
  const [userId, [dialog, open]] = [useUserId(), useDialog()];
  const { id, isHidden, parentTweetId, conversationIsClosed, viewerMutesConversation } = tweet;
  if (tweet.audience === "DETACHED")
    return <Notice icon={Unlink}>Only you see this reply, because a tweet above it was removed.</Notice>;
  const hiding = !tweet.viewerBeganConversation
    ? "Whoever began the conversation hid this reply. Only you and they see it."
    : `You hid this reply. Only you ${tweet.author.id === userId ? "" : "and its author "}see it.`;
  return (
    <>
      {isHidden && <Notice icon={EyeOff}>{hiding}</Notice>}
      {tweet.permissions?.keepAudience && (
        <Notice icon={Lock} action={<Button onClick={() => open(InheritDialog, { id })}>Let it inherit again…</Button>}>
          Your reply kept its audience when a tweet above it became public.
        </Notice>
      )}
      <div className="cluster">
        {conversationIsClosed && !parentTweetId && (
          <span className="tag">
            <MessageCircleOff /> Closed to replies
          </span>
        )}
        {viewerMutesConversation && (isFocus || !parentTweetId) && (
          <span className="tag">
            <BellOff /> Conversation muted
          </span>
        )}
      </div>
      {dialog}
    </>
  );
}

function Notice({ icon: Icon, action, children }: { icon: LucideIcon; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="note advice notice">
      <p>
        <Icon /> {children}
      </p>
      {action}
    </div>
  );
}
