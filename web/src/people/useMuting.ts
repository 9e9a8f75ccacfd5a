import type { ApolloCache, Reference } from "@apollo/client";
import { useAct } from "../api/useAct";
import { Unread } from "../notifications/UnreadBadge";
import { Mute, Unmute } from "./shuns";

/** The lists that the server leaves muted people out of, but for the feeds of what the reader has seen or saved. */
const lists = ["feed", "paginateTweets", "searchTweets"];
const ownFeeds = /"kind":"(HISTORY|FAVORITES)"/;

/** The lists are thinned in place, so that the reader does not lose their place in them. */
function leaveOut(cache: ApolloCache, userId: string) {
  for (const list of lists)
    cache.modify<Record<string, { nodes: Reference[] }>>({
      fields: {
        [list](page, { readField, storeFieldName }) {
          if (!("nodes" in page) || ownFeeds.test(storeFieldName)) return page;
          return { ...page, nodes: page.nodes.filter((tweet) => readField("authorId", tweet) !== userId) };
        },
      },
    });
  cache.evict({ fieldName: "roleModels" });
}

function letBackIn(cache: ApolloCache) {
  for (const fieldName of [...lists, "roleModels", "mutedUsers"]) cache.evict({ fieldName });
}

/** Gives functions that mute and unmute someone, and have the cached lists follow. */
export function useMuting() {
  const act = useAct();
  return {
    mute: (id: string) => act(Mute, { id }, { update: (cache) => leaveOut(cache, id), refetchQueries: [Unread] }),
    unmute: (id: string) => act(Unmute, { id }, { update: letBackIn, refetchQueries: [Unread] }),
  };
}
