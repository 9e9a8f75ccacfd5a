import { counted } from "../ui/words";

export interface GroupFacts {
  creator: { id: string; userName: string; isDeleted: boolean };
  /** Null if the group is too large to count, and missing if it was not asked for. */
  memberCount?: number | null;
}

/** What tells two groups of one name apart. It has the owner's user name, since anyone can copy a display name. */
export function ownerAndSize({ creator, memberCount }: GroupFacts, userId?: string | null) {
  const owner = creator.id === userId ? "you" : creator.isDeleted ? "a deleted account" : `@${creator.userName}`;
  if (memberCount === undefined) return owner;
  return `${owner} · ${memberCount === null ? "too large to count" : counted(memberCount, "member")}`;
}
