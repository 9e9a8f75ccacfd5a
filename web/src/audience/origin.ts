import type { AudienceLabelFragment } from "../generated/graphql";
import { listOf } from "../ui/words";

type Details = NonNullable<AudienceLabelFragment["audienceDetails"]>;

/** The fragment asks for one group more than this, to learn whether there are others. */
const maxNamed = 2;

export function viewerGroupsOf({ viewerGroups }: Details) {
  const names = viewerGroups.slice(0, maxNamed).map(({ name }) => name);
  return listOf(viewerGroups.length > maxNamed ? [...names, "others"] : names);
}

export function originOf(details: Details, userId: string | undefined) {
  const { setBy, viewerGroups } = details;
  const setter = `${setBy.id === userId ? "You" : setBy.displayName} set that audience`;
  if (viewerGroups.length === 0) return `${setter}.`;
  return `${setter}, which names your group${viewerGroups.length > 1 ? "s" : ""} ${viewerGroupsOf(details)}.`;
}
