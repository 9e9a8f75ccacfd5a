import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type ApolloClient, gql } from "@apollo/client";
import { firstValueFrom, timeout } from "rxjs";
import { TweetAdded } from "../examples/apollo/operations";
import { newPerson, post, spoilToken } from "../support/people";
import { startServer } from "../support/server";

const url = await startServer();

const nextTweet = (client: ApolloClient) => firstValueFrom(client.subscribe({ query: TweetAdded }).pipe(timeout(20_000)));

/** Nothing is replayed, and the link does not say when it has connected, so this posts until the reader hears. */
async function heardBy(reader: { id: string; client: ApolloClient }) {
  const writer = await newPerson(url);
  const to = (...viewPermissionsUserIds: string[]) => ({
    inheritViewPermissions: false,
    inheritEditPermissions: true,
    viewPermissionsUserIds,
  });
  const next = nextTweet(reader.client);
  for (;;) {
    await post(writer.client, { content: "for nobody", permissions: to() });
    await post(writer.client, { content: "for the reader", permissions: to(reader.id) });
    const result = await Promise.race([next, sleep(200)]);
    if (result) return result.error?.message ?? result.data?.tweetAdded.content;
  }
}

test("a subscription brings what its caller may view", async () => {
  assert.equal(await heardBy(await newPerson(url)), "for the reader");
});

test("a socket whose token is refused refreshes it and connects again", async () => {
  const reader = await newPerson(url);
  spoilToken(reader.session);
  assert.equal(await heardBy(reader), "for the reader");
});

test("once the sign-in has ended, a subscription fails and does not go on signed out", async () => {
  const { session, client } = await newPerson(url);
  await client.mutate({ mutation: gql`mutation { logout }` });
  assert((await nextTweet(client)).error);
  assert.equal(session.tokens, undefined);
});
