import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSchema, findBreakingChanges } from "graphql";
import { binary } from "./paths";

export const printedSchema = () => execFileSync(binary, ["schema"], { env: {}, encoding: "utf8" });

export function breakingChanges(before: string, after: string) {
  return findBreakingChanges(buildSchema(before), buildSchema(after)).map((change) => change.description);
}

function refuseBreakingChanges(before: string, after: string) {
  const changes = breakingChanges(before, after);
  if (changes.length > 0) {
    throw new Error(`This would break clients:\n${changes.join("\n")}\nIf you mean to, give accept-schema \`-- --breaking\`.`);
  }
}

export function checkBaseline(file: string, sdl: string) {
  const baseline = readFileSync(file, "utf8");
  refuseBreakingChanges(baseline, sdl);
  if (baseline !== sdl) throw new Error(`${file} is stale. Run \`npm --prefix test/clients run accept-schema\`.`);
}

export function rewriteBaseline(file: string, sdl: string, { mayBreak = false } = {}) {
  if (!mayBreak) refuseBreakingChanges(readFileSync(file, "utf8"), sdl);
  writeFileSync(file, sdl);
}
