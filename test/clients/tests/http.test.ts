import assert from "node:assert/strict";
import { test } from "node:test";
import { gql } from "@apollo/client";
import { createClient } from "../examples/apollo/client";
import { persistedLink } from "../examples/apollo/http";
import { postPicture } from "../examples/apollo/upload";
import { newPerson, post, spoilToken, whoAmI } from "../support/people";
import { startServer } from "../support/server";
import { recordTraffic } from "../support/traffic";

const url = await startServer();
const times = <T>(count: number, act: () => Promise<T>) => Promise.all(Array.from({ length: count }, act));

test("a full batch is one request, and an error stays with its operation", async (t) => {
  const { id, client } = await newPerson(url);
  const traffic = recordTraffic(t);
  const [ids] = await Promise.all([
    times(19, () => whoAmI(client)),
    assert.rejects(post(client, { content: "" }), { name: "CombinedGraphQLErrors" }),
  ]);
  assert.deepEqual(ids, Array(19).fill(id));
  assert.deepEqual(traffic.map(({ body }) => (JSON.parse(body) as unknown[]).length), [20]);
});

test("batches that outrun the rate limit wait, and each mutation runs once", async (t) => {
  const { client } = await newPerson(url);
  const traffic = recordTraffic(t);
  let posted = 0;
  while (!traffic.some(({ status }) => status === 429)) {
    assert(posted < 1000, "the rate limit is off");
    await Promise.all([times(19, () => whoAmI(client)), post(client, { content: `number ${++posted}` })]);
  }
  const { data } = await client.query({ query: gql`{ me { id tweetCount } }` });
  assert.equal((data as { me: { tweetCount: number } }).me.tweetCount, posted);
});

for (const method of ["POST", "GET"]) {
  test(`a persisted query by ${method} misses, is sent in full, and then hits`, async (t) => {
    const { id, session } = await newPerson(url);
    const client = createClient(session, persistedLink(session, method === "GET"));
    const query = gql(`query By${method} { me { id } }`);
    const traffic = recordTraffic(t);
    for (let i = 0; i < 2; i++) {
      const { data } = await client.query({ query, fetchPolicy: "no-cache" });
      assert.deepEqual(data, { me: { __typename: "User", id } });
    }
    const seen = traffic.map(({ method, url, body, answer }) => ({
      method,
      hasText: /"query"|[?&]query=/.test(url + body),
      missed: answer.includes("PersistedQueryNotFound"),
    }));
    assert.deepEqual(seen, [
      { method, hasText: false, missed: true },
      { method: "POST", hasText: true, missed: false },
      { method, hasText: false, missed: false },
    ]);
    assert((await post(client, { content: "a mutation by hash" })).data?.createTweet.id);
  });
}

test("an upload is sent again after a refresh, posted, and served", async () => {
  const { session, client } = await newPerson(url);
  const pixel = Buffer.from("R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==", "base64");
  spoilToken(session);
  const image = (await postPicture(client, new File([pixel], "pixel.gif"), "One pixel"))?.images[0];
  assert.equal(image?.alt, "One pixel");
  const response = await fetch(new URL(image.url, url));
  assert.match(response.headers.get("Content-Type") ?? "", /^image\//);
  await assert.rejects(postPicture(client, new File(["words"], "words.gif"), ""), { name: "CombinedGraphQLErrors" });
});

test("requests with a refused token share one refresh, and go again", async (t) => {
  const { id, session, client } = await newPerson(url);
  const other = createClient(session);
  spoilToken(session);
  const traffic = recordTraffic(t);
  assert.deepEqual(await Promise.all([whoAmI(client), whoAmI(other)]), [id, id]);
  assert.equal(traffic.filter(({ status }) => status === 401).length, 2);
  assert.equal(traffic.filter(({ body }) => body.includes("refreshSignIn")).length, 1);
});

test("once the sign-in has ended, a request fails and the session is signed out", async () => {
  const { session, client } = await newPerson(url);
  await client.mutate({ mutation: gql`mutation { logout }` });
  await assert.rejects(whoAmI(client), /sign in again/);
  assert.equal(session.tokens, undefined);
});
