import { type ApolloCache, type FieldPolicy, InMemoryCache, type Reference } from "@apollo/client";
import type { Group, Query, Tweet, User } from "../generated/graphql";

type StoredPage = { nodes: Reference[] } | null;

/** A first page replaces the list, and a later one extends it. */
const paged: FieldPolicy<StoredPage> = {
  keyArgs: (args) => Object.keys(args ?? {}).filter((name) => name !== "after" && name !== "remember"),
  merge(existing, incoming, { args }) {
    if (!existing || !incoming || !args?.after) return incoming;
    const known = new Set(existing.nodes.map((node) => node.__ref).filter(Boolean));
    return { ...incoming, nodes: [...existing.nodes, ...incoming.nodes.filter((node) => !known.has(node.__ref))] };
  },
};

/** Without this, a reply whose parent is forgotten would have its whole list read again from the top. */
const nullIfGone: FieldPolicy<Reference | null> = {
  read: (stored, { canRead }) => (stored && !canRead(stored) ? null : stored),
};

function pagedFields<Type>(...names: (keyof Type)[]) {
  return { fields: Object.fromEntries(names.map((name) => [name, paged])) };
}

export function createCache() {
  return new InMemoryCache({
    typePolicies: {
      Query: pagedFields<Query>(
        "feed",
        "paginateTweets",
        "thread",
        "searchTweets",
        "searchUsers",
        "notifications",
        "myGroups",
        "ownerlessGroups",
        "signIns",
        "blockedUsers",
        "mutedUsers",
        "reports",
        "auditLog",
      ),
      User: pagedFields<User>("tweets", "followers", "followees", "storybook", "drafts", "bowls"),
      Tweet: { fields: { ...pagedFields<Tweet>("replies", "revisions", "bowls").fields, parent: nullIfGone } },
      Group: pagedFields<Group>("members", "subgroups"),
      OwnerlessGroup: { fields: { candidates: paged } },
      Card: { fields: { footprints: paged } },
      TweetPermissions: { merge: true },
      ReactionCounts: { merge: true },
      TweetChange: { keyFields: false },
      Questionnaire: { keyFields: [] },
      EmailPreferences: { keyFields: [] },
    },
  });
}

/** Takes something that is gone out of every list. Whatever else showed it is read again. */
export function forget(cache: ApolloCache, __typename: string, id: string) {
  cache.evict({ id: cache.identify({ __typename, id }) });
}
