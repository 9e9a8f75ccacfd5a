import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSchema, getNamedType, isObjectType } from "graphql";
import { filter, firstValueFrom, from } from "rxjs";
import { typePolicies } from "../examples/apollo/cache";
import { Tweets } from "../examples/apollo/operations";
import { printedSchema } from "../support/baseline";
import { newPerson, post } from "../support/people";
import { startServer } from "../support/server";

const url = await startServer();

test("fetchMore extends a list, a refetch starts it anew, and filters keep their own", async (t) => {
  const { client } = await newPerson(url);
  const contents = Array.from({ length: 25 }, (_, i) => `${i} #long`);
  for (const content of [...contents, "#short"]) await post(client, { content });
  contents.reverse();

  const list = client.watchQuery({ query: Tweets, variables: { filter: { hashtag: "long" } } });
  const watching = list.subscribe(() => undefined);
  t.after(() => watching.unsubscribe());
  await firstValueFrom(from(list).pipe(filter(({ loading }) => !loading)));
  const cached = (hashtag: string) => client.readQuery({ query: Tweets, variables: { filter: { hashtag } } })?.paginateTweets;
  const shown = (hashtag: string) => cached(hashtag)?.nodes.map(({ content }) => content);

  await client.query({ query: Tweets, variables: { filter: { hashtag: "short" } } });
  for (const length of [20, 25]) {
    const variables = { after: cached("long")?.endCursor };
    await list.fetchMore({ variables });
    await list.fetchMore({ variables });
    assert.deepEqual(shown("long"), contents.slice(0, length));
    assert.equal(cached("long")?.hasNextPage, length < 25);
  }
  assert.deepEqual(shown("short"), ["#short"]);
  await list.refetch();
  assert.deepEqual(shown("long"), contents.slice(0, 10));
});

test("the policies name exactly the schema's paged lists", () => {
  const lists = Object.values(buildSchema(printedSchema()).getTypeMap())
    .filter(isObjectType)
    .flatMap((type) =>
      Object.values(type.getFields())
        .filter((field) => getNamedType(field.type).name.startsWith("Paginated"))
        .map((field) => `${type.name}.${field.name}`),
    );
  const named = Object.entries(typePolicies).flatMap(([type, policy]) =>
    "fields" in policy ? Object.keys(policy.fields).map((field) => `${type}.${field}`) : [],
  );
  assert.deepEqual(named.sort(), lists.sort());
});
