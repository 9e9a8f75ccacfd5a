import { Bell, BellOff, Eye, EyeOff, MessageCircle, MessageCircleOff } from "lucide-react";
import { use } from "react";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { TweetFragment } from "../generated/graphql";
import { MenuItem } from "../ui/Menu";
import { tell } from "../ui/toast";
import { ScreenContext } from "./screen";

const HideReply = graphql(`
  mutation HideReply($id: ID!) {
    tweet: hideReply(id: $id) {
      ...Conversation
    }
  }
`);
const UnhideReply = graphql(`
  mutation UnhideReply($id: ID!) {
    tweet: unhideReply(id: $id) {
      ...Conversation
    }
  }
`);
const CloseConversation = graphql(`
  mutation CloseConversation($id: ID!) {
    tweet: closeConversation(id: $id) {
      ...Conversation
    }
  }
`);
const ReopenConversation = graphql(`
  mutation ReopenConversation($id: ID!) {
    tweet: reopenConversation(id: $id) {
      ...Conversation
    }
  }
`);
const MuteConversation = graphql(`
  mutation MuteConversation($id: ID!) {
    tweet: muteConversation(id: $id) {
      ...Conversation
    }
  }
`);
const UnmuteConversation = graphql(`
  mutation UnmuteConversation($id: ID!) {
    tweet: unmuteConversation(id: $id) {
      ...Conversation
    }
  }
`);

const choices = {
  hide: [HideReply, EyeOff, "Hide this reply", "It is hidden from everyone but you and its author."],
  unhide: [UnhideReply, Eye, "Unhide this reply", "Its audience sees it again."],
  close: [
    CloseConversation,
    MessageCircleOff,
    "Close the conversation",
    "It is closed. Nobody can reply, not even you.",
  ],
  reopen: [ReopenConversation, MessageCircle, "Reopen the conversation", "It takes replies again."],
  mute: [
    MuteConversation,
    BellOff,
    "Mute the conversation",
    "It is muted. You still hear of changes to your own tweets.",
  ],
  unmute: [UnmuteConversation, Bell, "Unmute the conversation", "You are notified of it again."],
} as const;

/** The items of a tweet's menu that concern its conversation, for someone who is signed in. */
export function ConversationChoices({ tweet }: { tweet: TweetFragment }) {
  const { id, audience, parentTweetId, viewerBeganConversation: began } = tweet;
  if (audience === "DRAFT" || audience === "DETACHED") return null;
  return (
    <>
      {began && parentTweetId && <Choice id={id} name={tweet.isHidden ? "unhide" : "hide"} />}
      {began && <Choice id={id} name={tweet.conversationIsClosed ? "reopen" : "close"} />}
      <Choice id={id} name={tweet.viewerMutesConversation ? "unmute" : "mute"} />
    </>
  );
}

function Choice({ id, name }: { id: string; name: keyof typeof choices }) {
  const [act, screen] = [useAct(), use(ScreenContext)];
  const [mutation, icon, label, outcome] = choices[name];
  async function choose() {
    await act(mutation, { id });
    screen?.rereadConversations();
    tell(outcome);
  }
  return (
    <MenuItem icon={icon} action={choose}>
      {label}
    </MenuItem>
  );
}
