import { useSubscription } from "@apollo/client/react";
import { use, useEffect, useRef } from "react";
import { NavigationType, useNavigationType, useParams } from "react-router";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { TweetFragment, TweetPageFragment } from "../generated/graphql";
import { Page } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Pending } from "../ui/states";
import { tell } from "../ui/toast";
import { MissingTweet } from "./MissingTweet";
import { MutedReply } from "./MutedReply";
import { ReplyBox } from "./ReplyBox";
import { ScreenContext } from "./screen";
import { TweetCard } from "./TweetCard";

const Thread = graphql(`
  query Thread($id: ID!, $after: String) {
    tweet(id: $id) {
      ...Tweet
    }
    thread(id: $id, limit: 50, after: $after) {
      ...TweetPage
    }
  }
`);

const Replies = graphql(`
  subscription Replies($id: ID!) {
    tweetAdded(filter: { parentTweetId: $id }) {
      ...Tweet
    }
  }
`);

export default function ThreadPage() {
  const { id = "" } = useParams();
  return (
    <Page title="Conversation">
      <Conversation key={id} id={id} />
    </Page>
  );
}

function Conversation({ id }: { id: string }) {
  const [query, screen] = [usePageQuery(Thread, { id }), use(ScreenContext)];
  const { tweet: focus, thread } = query.data ?? {};
  const add = (reply: TweetFragment) =>
    query.updateQuery((_, { complete, previousData: data }) =>
      complete && data.thread ? { ...data, thread: withReply(data.thread, reply) } : undefined,
    );
  useSubscription(Replies, {
    variables: { id },
    fetchPolicy: "no-cache",
    ignoreResults: true,
    onData: ({ data: { data } }) => data && add(data.tweetAdded),
  });
  useEffect(() => screen?.click(id), [screen, id]);
  useEffect(() => screen?.watch(id), [screen, id]);
  useTop(thread?.nodes[0]);

  if (focus === undefined) return <Pending query={query} />;
  if (!focus || !thread) return <MissingTweet id={id} />;
  const depths = new Map<string | null, number>();
  for (const tweet of thread.nodes) depths.set(tweet.id, (depths.get(tweet.parentTweetId) ?? -1) + 1);
  const replied = (reply: TweetFragment) => {
    add(reply);
    tell("Your reply is posted."); // its place may be far below
  };
  const opened = <Opened tweet={focus} onReplied={replied} />;
  return (
    <>
      {/* In a long thread it may be many pages down. */}
      {!depths.has(id) && <div className="list">{opened}</div>}
      <PagedList query={query} page={thread} empty={null} className="list thread">
        {(tweet, index, tweets) => (
          <div key={tweet.id} data-depth={Math.min(depths.get(tweet.id) ?? 0, 4)}>
            {tweet.id === id ? (
              opened
            ) : (
              <Other tweet={tweet} followsParent={tweets[index - 1]?.id === tweet.parentTweetId} />
            )}
          </div>
        )}
      </PagedList>
    </>
  );
}

/** Puts a new reply after all that is below its parent. If that place is on a later page, it comes with that page. */
function withReply(thread: TweetPageFragment, reply: TweetFragment) {
  const { nodes, hasNextPage } = thread;
  const branch = new Set([reply.parentTweetId]);
  for (const { id, parentTweetId } of nodes) if (branch.has(parentTweetId)) branch.add(id);
  const place = nodes.findLastIndex(({ id }) => branch.has(id)) + 1;
  if (branch.has(reply.id) || place === 0 || (place === nodes.length && hasNextPage)) return thread;
  return { ...thread, nodes: nodes.toSpliced(place, 0, reply) };
}

const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

function Opened({ tweet, onReplied }: { tweet: TweetFragment; onReplied: (reply: TweetFragment) => void }) {
  return (
    <div ref={reveal} className="opened">
      <TweetCard tweet={tweet} isFocus />
      <ReplyBox tweet={tweet} onPosted={onReplied} />
    </div>
  );
}

function Other({ tweet, followsParent }: { tweet: TweetFragment; followsParent: boolean }) {
  const card = <TweetCard tweet={tweet} followsParent={followsParent} />;
  return tweet.parentTweetId && tweet.author.viewerMutes ? <MutedReply tweet={tweet}>{card}</MutedReply> : card;
}

/** Watches the top of a thread however far off it is, and has the replies follow when it is closed or shared anew. */
function useTop(top: TweetFragment | undefined) {
  const screen = use(ScreenContext);
  const [id, state] = [top?.id, top && `${top.audience} ${top.conversationIsClosed}`];
  const known = useRef(state);
  useEffect(() => (id ? screen?.watch(id) : undefined), [screen, id]);
  // Back shows the thread from the cache, and a watch tells only of what changes from now on.
  const cameBack = useNavigationType() === NavigationType.Pop;
  useEffect(() => {
    if (cameBack && known.current) screen?.rereadConversations();
  }, [screen, cameBack]);
  useEffect(() => {
    if (known.current && known.current !== state) screen?.rereadConversations();
    known.current = state;
  }, [screen, state]);
}
