import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import * as graphql from "graphql";
import { checkBaseline, printedSchema, rewriteBaseline } from "../support/baseline";
import { baselineFile } from "../support/paths";
import { startServer } from "../support/server";

const url = await startServer();
const sdl = printedSchema();

function copyOfSchema(t: TestContext) {
  const directory = mkdtempSync(join(tmpdir(), "pharos-baseline-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const file = join(directory, "schema.graphql");
  writeFileSync(file, sdl);
  return file;
}

test("the schema breaks nothing in the committed one, which is up to date", () => checkBaseline(baselineFile, sdl));

test("the printed schema is the served one, merged and without built-ins", async () => {
  const body = JSON.stringify({ query: graphql.getIntrospectionQuery() });
  const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const { data } = (await response.json()) as { data: graphql.IntrospectionQuery };
  const types = (schema: graphql.GraphQLSchema) =>
    graphql.printSchema(new graphql.GraphQLSchema({ ...graphql.lexicographicSortSchema(schema).toConfig(), directives: [] }));
  assert.equal(types(graphql.buildSchema(sdl)), types(graphql.buildClientSchema(data)));
  assert.doesNotMatch(sdl, /^(extend|directive|scalar String)|__/m);
});

for (const [from, to, reason] of [
  ["replyCount: Int!", "answerCount: Int!", /Tweet.replyCount was removed/],
  ["replyCount: Int!", "replyCount: Int", /Tweet.replyCount changed type/],
  ["replyCount: Int!", "replyCount(deep: Boolean!): Int!", /required arg deep/],
] as const) {
  test(`${to} in place of ${from} fails the check, and is accepted only on request`, (t) => {
    const file = copyOfSchema(t);
    const changed = sdl.replace(from, to);
    assert.throws(() => checkBaseline(file, changed), reason);
    assert.throws(() => rewriteBaseline(file, changed), reason);
    assert.equal(readFileSync(file, "utf8"), sdl);
    rewriteBaseline(file, changed, { mayBreak: true });
    checkBaseline(file, changed);
  });
}

test("an addition fails the check until the baseline is rewritten", (t) => {
  const file = copyOfSchema(t);
  const changed = sdl.replace("replyCount: Int!", "replyCount: Int! quoteCount: Int!");
  assert.throws(() => checkBaseline(file, changed), /is stale/);
  rewriteBaseline(file, changed);
  checkBaseline(file, changed);
});
