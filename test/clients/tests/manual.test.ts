import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { inRepository } from "../support/paths";

const page = readFileSync(inRepository("docs/clients.md"), "utf8");
const blocks = [...page.matchAll(/\]\(([^)]+)\):\n\n```\w+\n(.*?)^```$/gms)].map(([, link = "", code]) => ({
  file: inRepository("docs", link),
  code,
}));

test("every code block of the manual is the file that is linked above it", () => {
  assert.equal(page.match(/^\s*```/gm)?.length, 2 * blocks.length, "a block has no link above it");
  for (const { file, code } of blocks) assert.equal(code, readFileSync(file, "utf8"), file);
});

test("the manual shows every example", () => {
  const examples = inRepository("test/clients/examples");
  const files = readdirSync(examples, { recursive: true, encoding: "utf8" })
    .filter((name) => name.includes(".") && !/generated|^schema\.graphql$/.test(name))
    .map((name) => inRepository(examples, name));
  assert.deepEqual(blocks.map(({ file }) => file).sort(), files.sort());
});
