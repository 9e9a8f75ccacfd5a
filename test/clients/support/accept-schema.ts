// Makes the schema of bin/pharos the baseline.
import { parseArgs } from "node:util";
import { printedSchema, rewriteBaseline } from "./baseline";
import { baselineFile } from "./paths";

try {
  const { values } = parseArgs({ options: { breaking: { type: "boolean" } } });
  rewriteBaseline(baselineFile, printedSchema(), { mayBreak: values.breaking });
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
