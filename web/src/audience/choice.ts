import { useUserId } from "../api/session";
import type { AudienceFragment, PersonFragment, TweetFragment, UpdateTweetPermissions } from "../generated/graphql";
import { type GroupFacts, ownerAndSize } from "../groups/words";
import { originOf } from "./origin";

/** A person or a group that a list can name. */
export type Party = { id: string; name: string } & (
  { kind: "group"; detail?: string } | { kind: "person"; person: PersonFragment }
);

export const personParty = (person: PersonFragment): Party => ({
  kind: "person",
  id: person.id,
  name: person.displayName,
  person,
});
export const groupParty = (group: { id: string; name: string } & GroupFacts): Party => ({
  kind: "group",
  id: group.id,
  name: group.name,
  detail: ownerAndSize(group),
});
export const isSameParty = (a: Party, b: Party) => a.kind === b.kind && a.id === b.id;
export const idsOf = (parties: Party[], kind: Party["kind"]) =>
  parties.filter((party) => party.kind === kind).map(({ id }) => id);

export type Mode = "inherit" | "chosen" | "me" | "kept";

/** Who has one right. The parties are remembered, but count only in the mode "chosen". */
export interface Grant {
  mode: Mode;
  parties: Party[];
}

export interface Choice {
  view: Grant;
  edit: Grant;
  /** The audience may read the view list. */
  showsList: boolean;
  /** The reply has kept an audience, so its view may have the mode "kept". */
  hasKept: boolean;
}

export const listed = ({ mode, parties }: Grant) => (mode === "chosen" ? parties : []);

export const hasOwnList = ({ mode }: Grant) => mode === "chosen" || mode === "me";

/** What the writer of a reply knows of the tweet above it. The author is missing if that tweet is hidden or removed. */
export interface Above {
  author?: PersonFragment;
  isMine: boolean;
  isPublic: boolean;
  /** Who set its audience, and which of the writer's groups that names. */
  origin?: string;
}

export const unseenAbove: Above = { isMine: false, isPublic: false };

type Parent = Pick<TweetFragment, "audience" | "audienceDetails" | "isRemoved"> & { author: PersonFragment };

export function useAbove(parent?: Parent | null): Above | undefined {
  const userId = useUserId();
  if (!parent) return undefined;
  const { author, audience, audienceDetails, isRemoved } = parent;
  return {
    author: isRemoved ? undefined : author,
    isMine: author.id === userId,
    isPublic: audience === "PUBLIC",
    origin: audienceDetails ? originOf(audienceDetails, userId) : undefined,
  };
}

export const isPublic = ({ view }: Choice, above?: Above) => view.mode === "inherit" && (above?.isPublic ?? true);

/** A reply to someone else does not inherit their editors, who could then rewrite it. */
export function firstChoice(above?: Above): Choice {
  return {
    view: { mode: "inherit", parties: [] },
    edit: { mode: above && !above.isMine ? "me" : "inherit", parties: [] },
    showsList: false,
    hasKept: false,
  };
}

export function permissionsOf({ view, edit, showsList }: Choice): UpdateTweetPermissions {
  return {
    inheritViewPermissions: view.mode === "inherit",
    keepAudience: view.mode === "kept",
    showViewList: showsList && hasOwnList(view),
    viewPermissionsUserIds: idsOf(listed(view), "person"),
    viewPermissionsGroupIds: idsOf(listed(view), "group"),
    inheritEditPermissions: edit.mode === "inherit",
    editPermissionsUserIds: idsOf(listed(edit), "person"),
    editPermissionsGroupIds: idsOf(listed(edit), "group"),
  };
}

export function choiceOf(stored: AudienceFragment): Choice {
  return {
    showsList: stored.showViewList,
    hasKept: stored.keepAudience,
    view: stored.keepAudience
      ? { mode: "kept", parties: [] }
      : grantOf(stored.inheritViewPermissions, stored.viewUsers, stored.viewPermissionsGroupIds, stored.viewGroups),
    edit: grantOf(stored.inheritEditPermissions, stored.editUsers, stored.editPermissionsGroupIds, stored.editGroups),
  };
}

/** A group that the author has left stays on the list, though its name can no longer be read. */
function grantOf(
  inherits: boolean,
  people: PersonFragment[],
  groupIds: string[],
  readable: AudienceFragment["viewGroups"],
): Grant {
  const groups = groupIds.map((id): Party => {
    const group = readable.find((group) => group.id === id);
    return group ? groupParty(group) : { kind: "group", id, name: "a group that you left or blocked" };
  });
  const parties = [...groups, ...people.map(personParty)];
  return { mode: inherits ? "inherit" : parties.length ? "chosen" : "me", parties };
}
