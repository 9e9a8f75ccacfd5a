import { Globe, Lock, type LucideIcon, PencilLine, Users } from "lucide-react";
import type { AudienceLabelFragment } from "../generated/graphql";
import { counted } from "../ui/words";

function labelOf({ audience, permissions }: AudienceLabelFragment): [LucideIcon, string] {
  if (audience === "PUBLIC") return [Globe, "Everyone"];
  if (audience === "DRAFT") return [PencilLine, "Draft"];
  if (!permissions) return [Users, audience === "SET_BY_CALLER" ? "The audience that you set" : "Limited audience"];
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
  const [Icon, label] = labelOf(tweet);
  return (
    <span className={tweet.audience === "PUBLIC" ? "context audience-label" : "tag limited audience-label"}>
      <Icon />
      <span className="unseen">Seen by: </span>
      <span>{label}</span>
    </span>
  );
}
