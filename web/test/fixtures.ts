import {
  type BrowserContext,
  type BrowserContextOptions,
  expect,
  type Locator,
  type Page,
  test as base,
} from "@playwright/test";
import { type Demo, password, startDemo } from "./demo";

export const people = { ada: 1, ben: 2, chen: 3, dara: 4, emil: 5, farah: 6, gita: 7, hugo: 8 };

/** Opens a path in a browser of its own, signed in as a sample person or signed out. */
type Visit = (who: keyof typeof people | null, path?: string, options?: BrowserContextOptions) => Promise<Page>;

export const test = base.extend<{ visit: Visit }, { demo: Demo }>({
  demo: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for the fixture's needs
    async ({}, use) => {
      const demo = await startDemo();
      await use(demo);
      await demo.stop();
    },
    { scope: "worker" },
  ],

  // A script error, or anything that the content security policy stops, fails the test.
  async visit({ browser, demo }, use) {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (who, path = "/", options = {}) => {
      const signIn = `mutation($who: String!) { login(login: $who, password: "${password}") { token refreshToken user { id } } }`;
      const session = who && (await demo.call<{ login: object }>(people[who], signIn, { who })).login;
      const origins = [
        { origin: demo.url, localStorage: [{ name: "pharos.session", value: JSON.stringify(session) }] },
      ];
      const context = await browser.newContext({
        baseURL: demo.url,
        storageState: { cookies: [], origins },
        ...options,
      });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(String(error.stack)));
      page.on("console", (message) => {
        if (message.type() === "error" && !/Failed to load resource|WebSocket connection/.test(message.text()))
          faults.push(message.text());
      });
      await (path.startsWith("/tweet/") ? subscribed(page, "Changes", () => page.goto(path)) : page.goto(path));
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export const tweet = (page: Page, text: string) => page.getByRole("article").filter({ hasText: text });

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

export async function choose(card: Locator, item: string) {
  await card.getByRole("button", { name: /^More/ }).click();
  await card.page().getByRole("menuitem", { name: item }).click();
}

/** Types a name into a box of people and groups, and takes the suggestion. */
export async function pick(box: Locator, name: string) {
  await box.fill(name);
  await box.page().getByRole("option", { name }).first().click();
  await expect(box.page().getByRole("listbox")).toBeHidden();
}

/** Does something, and waits until the server has begun the subscription that it leads to. */
export async function subscribed(page: Page, operation: string, act: () => Promise<unknown>) {
  let isAsked = false;
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => (isAsked ||= payload.includes(operation))));
  await act();
  await expect.poll(() => isAsked).toBe(true);
  await page.evaluate(() => fetch("/readyz")); // a round trip, by which the server has read the frame
}

export { expect };
