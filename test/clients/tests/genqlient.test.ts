import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { gql } from "@apollo/client";
import { inRepository } from "../support/paths";
import { newPerson, password, post } from "../support/people";
import { startServer } from "../support/server";

const url = await startServer();
const cwd = inRepository("test/clients/examples/go");
const go = (args: string[], env = {}) => promisify(execFile)("go", args, { cwd, env: { ...process.env, ...env } });

test("genqlient generates the committed client, which passes go vet", async () => {
  const committed = readFileSync(`${cwd}/generated.go`, "utf8");
  await go(["generate"]);
  assert(readFileSync(`${cwd}/generated.go`, "utf8") === committed, "generated.go was stale. Commit the new one.");
  await go(["vet"]);
});

test("the Go example signs in, posts, edits and pages", async () => {
  const { userName, client } = await newPerson(url);
  const contents = Array.from({ length: 12 }, (_, i) => `number ${i}`);
  for (const content of contents) await post(client, { content });
  const { stdout } = await go(["run", "."], { API_URL: url, LOGIN: userName, PASSWORD: password });
  const listed = [...stdout.matchAll(/^2\d{3}-\d\d-\d\d (.*)$/gm)].map(([, content]) => content);
  assert.deepEqual(listed, ["Hello from Go", ...contents.reverse()]);
  const { data } = await client.query({ query: gql`{ paginateTweets(limit: 1) { nodes { id title } } }` });
  assert.match(JSON.stringify(data), /"title":"A greeting"/, "the edit cleared a field that it left out");
});
