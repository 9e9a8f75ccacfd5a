import assert from "node:assert/strict";
import { test } from "node:test";
import { serverAudits } from "graphql-http";
import { signedFetch } from "../examples/apollo/fetch";
import { Session } from "../examples/apollo/session";
import { startServer } from "../support/server";

const url = await startServer();

// The audits come faster than the rate limit allows, so wait as a good client would.
const patientFetch: typeof fetch = async (...request) => {
  const response = await signedFetch(new Session(url))(...request);
  assert.notEqual(response.status, 429, "some audits accept any 4xx, and must not pass on this one");
  return response;
};

test("all 61 audits of GraphQL over HTTP pass, the optional ones too", async () => {
  const audits = serverAudits({ url, fetchFn: patientFetch });
  const failures = [];
  for (const audit of audits) {
    const result = await audit.fn();
    if (result.status !== "ok") failures.push(`${result.id} ${result.name}: ${result.reason}`);
  }
  assert.deepEqual(failures, []);
  assert.equal(audits.length, 61);
});
