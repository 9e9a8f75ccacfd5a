import { useApolloClient, useSubscription } from "@apollo/client/react";
import { useState } from "react";
import { useUserId } from "../api/session";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { TweetFragment } from "../generated/graphql";

export type HomeKind = "RECOMMENDED" | "FOLLOWING" | "LATEST";

graphql(`
  fragment HomePage on PaginatedTweets {
    nodes {
      ...Tweet
      feedReason
    }
    hasNextPage
    endCursor
  }
`);

const Home = graphql(`
  query Home($kind: FeedKind!, $isLatest: Boolean!, $after: String) {
    feed(kind: $kind, after: $after) @skip(if: $isLatest) {
      ...HomePage
    }
    paginateTweets(after: $after) @include(if: $isLatest) {
      ...HomePage
    }
  }
`);

const Arrivals = graphql(`
  subscription Arrivals($following: Boolean!) {
    tweetAdded(following: $following) {
      id
      parentTweetId
      author {
        id
        viewerMutes
      }
    }
  }
`);

const Arrived = graphql(`
  query Arrived($ids: [ID!]!) {
    tweets(ids: $ids) {
      ...Tweet
    }
  }
`);

/** With more new tweets than this, the feed is read again from its top. */
const maxPrepended = 50;

/** A feed of the home page. New tweets wait behind a button, so that nothing moves under the reader. */
export function useHomeFeed(kind: HomeKind) {
  const [client, userId, isLatest] = [useApolloClient(), useUserId(), kind === "LATEST"];
  const query = usePageQuery(Home, { kind: kind === "FOLLOWING" ? kind : "RECOMMENDED", isLatest });
  const page = query.data?.feed ?? query.data?.paginateTweets;
  const [arrived, setArrived] = useState<{ kind: HomeKind; id: string }[]>([]);
  const shown = new Set(page?.nodes.map(({ id }) => id));
  const ids = arrived.filter((arrival) => arrival.kind === kind && !shown.has(arrival.id)).map(({ id }) => id);

  useSubscription(Arrivals, {
    variables: { following: kind === "FOLLOWING" },
    fetchPolicy: "no-cache",
    ignoreResults: true,
    onData({ data: { data } }) {
      if (!data) return;
      const { id, parentTweetId, author } = data.tweetAdded;
      const belongs = isLatest || (!parentTweetId && !author.viewerMutes);
      if (belongs && author.id !== userId) setArrived((earlier) => [{ kind, id }, ...earlier].slice(0, 999));
    },
  });

  function prepend(tweets: TweetFragment[]) {
    client.cache.updateQuery({ query: Home, variables: query.variables }, (data) => {
      const old = data?.feed ?? data?.paginateTweets;
      if (!old) return undefined;
      const rest = old.nodes.filter((node) => !tweets.some(({ id }) => id === node.id));
      const nodes = [...tweets.map((tweet) => ({ ...tweet, feedReason: null })), ...rest];
      return { [isLatest ? "paginateTweets" : "feed"]: { ...old, nodes } };
    });
  }

  // Only ids were kept, so a tweet that has been hidden since is never shown.
  async function showWaiting() {
    if (ids.length > maxPrepended) {
      await query.refetch();
    } else {
      const { data } = await client.query({ query: Arrived, variables: { ids }, fetchPolicy: "no-cache" });
      prepend(data?.tweets.filter((tweet) => tweet !== null) ?? []);
    }
    setArrived((all) => all.filter(({ id }) => !ids.includes(id)));
    window.scrollTo(0, 0);
  }

  return { query, page, waiting: ids.length, showWaiting, prepend };
}
