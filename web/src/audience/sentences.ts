import { counted, listOf } from "../ui/words";
import { type Above, type Choice, hasOwnList, idsOf, isPublic, isSameParty, listed, type Party } from "./choice";

const maxNamed = 4;

function youAnd(parties: Party[], you: string) {
  // People come first, or "the members of A and B" would read as two groups.
  const names = parties
    .toSorted((a, b) => b.kind.localeCompare(a.kind))
    .map(({ kind, name }) => (kind === "group" ? `the members of ${name}` : name));
  if (names.length > maxNamed) names.splice(maxNamed - 1, Infinity, counted(names.length - maxNamed + 1, "other"));
  return listOf([you, ...names]);
}

function tweetOf({ isMine, author }: Above) {
  if (isMine) return "your tweet above";
  return author ? `${author.displayName}’s tweet` : "the tweet above";
}

export function whoSees({ view }: Choice, above?: Above) {
  if (view.mode === "kept") return "The audience that it kept can see this.";
  if (view.mode !== "inherit") return `Only ${youAnd(listed(view), "you")} can see this.`;
  if (!above) return "Everyone can see this, even without signing in.";
  if (above.isPublic) return `Everyone can see this, for as long as ${tweetOf(above)} is public.`;
  return `The audience of ${tweetOf(above)} can see this.`;
}

export function whoWillInherit(above: Above) {
  if (above.isPublic) return "Everyone will see it, even without signing in.";
  return `The audience of ${tweetOf(above)} will see it.`;
}

/** What else is known of a restricted audience above. If that tweet cannot be seen, it may well be public. */
export function originAbove(above?: Above) {
  return !above || above.isPublic ? "" : (above.origin ?? "That may be everyone.");
}

export function whoEdits(choice: Choice, above?: Above) {
  const { view, edit } = choice;
  const isPrivate = hasOwnList(view) && listed(view).length === 0;
  if (edit.mode === "inherit" && above && !isPrivate)
    return `You can edit it, and so can anyone on the edit list of ${tweetOf(above)}.`;
  if (listed(edit).length === 0 || isPrivate) return "Only you can edit it.";
  const allSee = hasOwnList(view) ? editorsLeftOut(choice).length === 0 : isPublic(choice, above);
  return `${youAnd(listed(edit), "You")} can edit it${allSee ? "" : ", if they can see it"}.`;
}

/** The editors whom a view list does not name. They may still see the tweet through one of its groups. */
export function editorsLeftOut({ view, edit }: Choice) {
  if (!hasOwnList(view)) return [];
  return listed(edit).filter((editor) => !listed(view).some((viewer) => isSameParty(viewer, editor)));
}

/** The person being answered, if the reply's own list does not name them. */
export function answeredLeftOut({ view }: Choice, above?: Above) {
  if (!above?.author || above.isMine || view.mode !== "chosen") return undefined;
  return idsOf(view.parties, "person").includes(above.author.id) ? undefined : above.author;
}
