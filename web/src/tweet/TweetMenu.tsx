import { Ban, Flag, History, Link2, Pencil, ShieldAlert, Trash2, UserRoundSearch, Users } from "lucide-react";
import { lazy, use } from "react";
import { useNavigate } from "react-router";
import { useUserId } from "../api/session";
import type { TweetFragment } from "../generated/graphql";
import { MuteChoice } from "../people/MuteChoice";
import { useMe } from "../shell/useMe";
import { Menu, MenuItem } from "../ui/Menu";
import { tell } from "../ui/toast";
import { LastingDialog, useDialog } from "../ui/useDialog";
import { ConversationChoices } from "./ConversationChoices";
import { tweetPath } from "./paths";

const AudienceDialog = lazy(() => import("../audience/AudienceDialog"));
const BlockDialog = lazy(() => import("../people/BlockDialog"));
const EditDialog = lazy(() => import("./EditDialog"));
const ExplainDialog = lazy(() => import("../audience/ExplainDialog"));
const RemoveDialog = lazy(() => import("./RemoveDialog"));
const ReportDialog = lazy(() => import("../admin/ReportDialog"));
const RevisionsDialog = lazy(() => import("./RevisionsDialog"));
const TakeDownDialog = lazy(() => import("../admin/TakeDownDialog"));

export function TweetMenu({ tweet }: { tweet: TweetFragment }) {
  const [dialog, open] = useDialog();
  return (
    <>
      <Menu label="More">
        <Choices tweet={tweet} open={open} />
      </Menu>
      {dialog}
    </>
  );
}

function Choices({ tweet, open }: { tweet: TweetFragment; open: ReturnType<typeof useDialog>[1] }) {
  const [userId, me, navigate] = [useUserId(), useMe(), useNavigate()];
  const openLasting = use(LastingDialog);
  const { id, audience, author } = tweet;
  const isMine = author.id === userId;
  const edit = () => (isMine && tweet.occurAt !== null ? navigate(`/footprints/${id}`) : open(EditDialog, { id }));
  async function copyLink() {
    await navigator.clipboard.writeText(location.origin + tweetPath(tweet));
    tell(audience === "PUBLIC" ? "The link is copied." : "The link is copied. It opens only for the tweet’s audience.");
  }
  return (
    <>
      {tweet.viewerCanEdit && (
        <MenuItem icon={Pencil} action={edit}>
          Edit…
        </MenuItem>
      )}
      {isMine && audience !== "DETACHED" && (
        <MenuItem icon={Users} action={() => open(AudienceDialog, { tweet })}>
          Change the audience…
        </MenuItem>
      )}
      {(audience === "SET_BY_CALLER" || (isMine && audience === "PUBLIC")) && (
        <MenuItem icon={UserRoundSearch} action={() => open(ExplainDialog, { id })}>
          Check who can see it…
        </MenuItem>
      )}
      {isMine && tweet.version > 1 && (
        <MenuItem icon={History} action={() => open(RevisionsDialog, { id })}>
          Earlier versions…
        </MenuItem>
      )}
      {isSecureContext && (
        <MenuItem icon={Link2} action={copyLink}>
          Copy the link
        </MenuItem>
      )}
      {userId && <ConversationChoices tweet={tweet} />}
      {isMine && (
        <MenuItem icon={Trash2} action={() => open(RemoveDialog, { id })}>
          Delete…
        </MenuItem>
      )}
      {userId && !isMine && (
        <>
          <MuteChoice person={author} />
          <MenuItem icon={Ban} action={() => openLasting?.(BlockDialog, { person: author, tweetId: id })}>
            Block @{author.userName}…
          </MenuItem>
          <MenuItem icon={Flag} action={() => open(ReportDialog, { what: "tweet", id })}>
            Report…
          </MenuItem>
        </>
      )}
      {me?.isAdmin && !isMine && (
        <MenuItem icon={ShieldAlert} action={() => open(TakeDownDialog, { id })}>
          Take down…
        </MenuItem>
      )}
      {!userId && (
        <MenuItem icon={Flag} action={() => navigate("/sign-in", { state: tweetPath(tweet) })}>
          Sign in to report
        </MenuItem>
      )}
    </>
  );
}
