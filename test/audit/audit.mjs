// Runs every GraphQL over HTTP audit against a server, and fails unless all are ok, the optional ones too.
import console from "node:console";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { serverAudits } from "graphql-http";

const [url] = process.argv.slice(2);
if (!url) {
  console.error("usage: node audit.mjs <URL of the GraphQL endpoint>");
  process.exit(2);
}

const maxAttempts = 5;

// The audits come faster than the server's rate limit allows, so wait as a good client would.
async function patientFetch(...request) {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(...request);
    if (response.status !== 429) {
      return response;
    }
    // Some audits accept any 4xx, and must not pass on this one.
    if (attempt === maxAttempts) {
      throw new Error(`still rate-limited after ${maxAttempts} attempts`);
    }
    await response.body?.cancel();
    await sleep(1000 * Number(response.headers.get("retry-after") ?? 1));
  }
}

const audits = serverAudits({ url, fetchFn: patientFetch });
let passed = 0;
for (const audit of audits) {
  const result = await audit.fn();
  if (result.status === "ok") {
    passed++;
  } else {
    console.error(`${result.status} ${result.id} ${result.name}: ${result.reason}`);
  }
}

console.log(`${passed} of ${audits.length} audits ok`);
process.exitCode = passed === audits.length ? 0 : 1;
