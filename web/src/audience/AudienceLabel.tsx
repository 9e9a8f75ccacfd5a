import { EyeOff, Globe, Lock, type LucideIcon, PencilLine, Users } from "lucide-react";
import { lazy } from "react";
import type { AudienceLabelFragment } from "../generated/graphql";
import { useDialog } from "../ui/useDialog";
import { counted } from "../ui/words";
import { viewerGroupsOf } from "./origin";

const AudienceDetailsDialog = lazy(() => import("./AudienceDetailsDialog"));

function labelOf({
  audience,
  audienceDetails: details,
  isHidden,
  permissions,
}: AudienceLabelFragment): [LucideIcon, string] {
  if (audience === "DETACHED") return [Lock, "Only you"];
  if (isHidden) return [EyeOff, "Hidden"];
  if (audience === "PUBLIC") return [Globe, "Everyone"];
  if (audience === "DRAFT") return [PencilLine, "Draft"];
  if (details && audience === "SET_BY_OTHER") {
    const label = `${details.isKept ? "Kept private, set" : "Set"} by ${details.setBy.displayName}`;
    return [Users, details.viewerGroups.length ? `${label} · ${viewerGroupsOf(details)}` : label];
  }
  if (details?.isKept) return [Users, "Kept private, set by you"];
  if (!permissions) return [Users, "The audience that you set"];
  if (permissions.inheritViewPermissions) return [Users, "Same audience as above"];
  const total = permissions.viewPermissionsGroupIds.length + permissions.viewPermissionsUserIds.length;
  const names = [
    ...permissions.viewGroups.map(({ name }) => name),
    ...permissions.viewUsers.map((user) => user.displayName),
  ].slice(0, 2);
  if (total === 0) return [Lock, "Only you"];
  if (names.length === 0) return [Users, counted(total, "group")];
  return [Users, names.join(", ") + (total > names.length ? ` +${total - names.length}` : "")];
}

export function AudienceLabel({ tweet }: { tweet: AudienceLabelFragment }) {
  const [[Icon, label], [dialog, open]] = [labelOf(tweet), useDialog()];
  const { id, audience, audienceDetails, isHidden } = tweet;
  const className = audience === "PUBLIC" && !isHidden ? "context audience-label" : "tag limited audience-label";
  const words = (
    <>
      <Icon />
      <span className="unseen">Seen by: </span>
      <span>{label}</span>
    </>
  );
  if (!audienceDetails || isHidden) return <span className={className}>{words}</span>;
  return (
    <>
      <button
        type="button"
        className={className}
        aria-haspopup="dialog"
        onClick={() => open(AudienceDetailsDialog, { id })}
      >
        {words}
      </button>
      {dialog}
    </>
  );
}
