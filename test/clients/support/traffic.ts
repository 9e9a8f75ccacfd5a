import type { TestContext } from "node:test";

export type Exchange = { method: string; url: string; body: string; status: number; answer: string };

/** Records the requests that a test makes from now on. They still go to the server. */
export function recordTraffic(t: TestContext) {
  const exchanges: Exchange[] = [];
  const realFetch = fetch;
  t.mock.method(globalThis, "fetch", async (url: string, init?: RequestInit) => {
    const response = await realFetch(url, init);
    const body = typeof init?.body === "string" ? init.body : "";
    const answer = await response.clone().text();
    exchanges.push({ method: init?.method ?? "GET", url, body, status: response.status, answer });
    return response;
  });
  return exchanges;
}
