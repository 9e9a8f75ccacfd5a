import type { ApolloClient } from "@apollo/client";
import { createContext } from "react";
import {
  auditTime,
  bufferWhen,
  debounceTime,
  EMPTY,
  filter,
  fromEvent,
  map,
  merge,
  mergeMap,
  Subject,
  switchMap,
  take,
  timer,
} from "rxjs";
import { forget } from "../api/cache";
import { graphql } from "../generated";
import type { TrackEvent } from "../generated/graphql";

const Changes = graphql(`
  subscription Changes($ids: [ID!]!) {
    tweetChanged(ids: $ids) {
      id
      tweet {
        ...Tweet
      }
    }
  }
`);
const Conversations = graphql(`
  query Conversations($ids: [ID!]!) {
    tweets(ids: $ids) {
      ...Conversation
    }
  }
`);
const Track = graphql(`
  mutation Track($events: [TrackEvent!]!) {
    trackTweets(events: $events)
  }
`);

const maxIds = 200;
const rewatchMs = 400;
const batchMs = 2000;

/** What is on the screen. It keeps those tweets true to the server, and tells the server which were seen. */
export class Screen {
  /** How many cards show each tweet. */
  private readonly near = new Map<string, number>();
  private readonly moves = new Subject<void>();
  private readonly events = new Subject<TrackEvent>();
  private readonly exposed = new Set<string>();

  constructor(
    private readonly client: ApolloClient,
    isSignedIn: boolean,
  ) {
    this.moves
      .pipe(
        auditTime(rewatchMs),
        map(() => this.ids()),
        switchMap((ids) => (ids.length ? client.subscribe({ query: Changes, variables: { ids } }) : EMPTY)),
      )
      .subscribe(({ data }) => {
        if (data?.tweetChanged.tweet === null) forget(client.cache, "Tweet", data.tweetChanged.id);
      });
    if (!isSignedIn) return;

    const batchIsDue = merge(
      this.events.pipe(
        take(1),
        mergeMap(() => timer(batchMs)),
      ),
      this.events.pipe(
        filter(({ state }, index) => state === "CLICKED" || index + 1 === maxIds),
        debounceTime(0),
      ),
      fromEvent(document, "visibilitychange"),
    );
    this.events
      .pipe(
        bufferWhen(() => batchIsDue),
        filter((events) => events.length > 0),
      )
      .subscribe((events) => {
        const context = { fetchOptions: { keepalive: true } }; // so that it outlives the tab
        // A lost batch is not worth the reader's attention.
        client.mutate({ mutation: Track, variables: { events }, context }).catch(() => undefined);
      });
  }

  /** Follows a tweet's edits and its going, until the returned function is called. */
  watch(id: string) {
    this.count(id, +1);
    return () => this.count(id, -1);
  }

  /** Reads again what a change to one tweet does to the others of its conversation, of which the server sends no word. */
  rereadConversations() {
    const variables = { ids: this.ids() };
    // If this fails, the server still refuses what it must, and says why.
    this.client.query({ query: Conversations, variables, fetchPolicy: "network-only" }).catch(() => undefined);
  }

  expose(tweetId: string) {
    if (!this.exposed.has(tweetId)) this.events.next({ tweetId, state: "EXPOSED" });
    this.exposed.add(tweetId);
  }

  click(tweetId: string) {
    this.events.next({ tweetId, state: "CLICKED" });
  }

  private ids() {
    return [...this.near.keys()].slice(-maxIds);
  }

  private count(id: string, change: number) {
    const cards = (this.near.get(id) ?? 0) + change;
    if (cards > 0) this.near.set(id, cards);
    else this.near.delete(id);
    this.moves.next();
  }
}

export const ScreenContext = createContext<Screen | undefined>(undefined);
