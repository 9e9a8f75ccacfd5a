import { type FieldPolicy, InMemoryCache, type Reference } from "@apollo/client";

const page: FieldPolicy<{ nodes: Reference[] } | null> = {
  keyArgs: (args) => Object.keys(args ?? {}).filter((name) => name !== "after"),
  merge(existing, incoming, { args }) {
    if (!existing || !incoming || !args?.after) return incoming;
    const known = new Set(existing.nodes.map((node) => node.__ref).filter(Boolean));
    return { ...incoming, nodes: [...existing.nodes, ...incoming.nodes.filter((node) => !known.has(node.__ref))] };
  },
};

const paged = (...names: string[]) => ({ fields: Object.fromEntries(names.map((name) => [name, page])) });

export const typePolicies = {
  Query: paged(
    "auditLog", "blockedUsers", "feed", "mutedUsers", "myGroups", "notifications", "ownerlessGroups",
    "paginateTweets", "reports", "searchTweets", "searchUsers", "signIns", "thread",
  ),
  User: paged("bowls", "drafts", "followees", "followers", "storybook", "tweets"),
  Tweet: paged("bowls", "replies", "revisions"),
  Group: paged("members", "subgroups"),
  OwnerlessGroup: paged("candidates"),
  Card: paged("footprints"),
  // These have no id of their own.
  TweetPermissions: { merge: true },
  AudienceDetails: { merge: true },
  AudienceList: { merge: true },
  ReactionCounts: { merge: true },
  TweetChange: { keyFields: false as const },
  Questionnaire: { keyFields: [] },
  EmailPreferences: { keyFields: [] },
};

export const createCache = () => new InMemoryCache({ typePolicies });
