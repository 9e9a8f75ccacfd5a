import type { Request } from "@playwright/test";
import { button, expect, people, test, tweet } from "./fixtures";

const isUpload = (request: Request) => request.headers()["content-type"]?.startsWith("multipart") ?? false;

test("what is typed keeps its audience across pages and a slow post, and goes with the person", async ({ visit }) => {
  const page = await visit("chen");
  const composer = page.getByRole("form", { name: "New tweet" });
  const text = composer.getByLabel("What is on your mind?");
  await text.fill("A first thought");
  await button(composer, "Audience").click();
  await composer.getByRole("group", { name: "Who can see it" }).getByLabel("Only me").check();
  await button(composer, "Details").click();
  await composer.getByLabel("Title").fill("Thinking");
  for (const key of ["Enter", "Enter"]) await button(composer, "Details").press(key);
  await page.getByRole("link", { name: "Following" }).click();
  await expect(composer.getByLabel("Title")).toHaveValue("Thinking");
  await page.getByRole("link", { name: "Groups" }).click();
  await expect(composer).toBeHidden();
  await page.goBack();
  await expect(composer).toContainText("Only you can see this.");

  await page.route("/graphql", async (route) => {
    if (route.request().postData()?.includes("createTweet")) await text.pressSequentially(" A second");
    await route.continue();
  });
  await text.press("End");
  await text.press("Control+Enter");
  await expect(tweet(page, "A first thought")).toContainText("Only you");
  await expect(text).toHaveValue("A second");
  await button(page, "ben").click();
  await expect(text).toHaveValue("");
});

test("pictures and details wait too, even for an upload that ends on another page", async ({ visit }) => {
  const page = await visit("hugo");
  const composer = page.getByRole("form", { name: "New tweet" });
  const file = { name: "form.png", mimeType: "image/png", buffer: await composer.screenshot() };
  await composer.locator("input[type=file]").setInputFiles(file);
  await composer.getByLabel("Description of picture 1").fill("A form");
  await button(composer, "Details").click();
  await composer.getByLabel("Title").fill("Kept for later");
  await composer.getByLabel("Category").selectOption("Tech");
  await composer.getByLabel("More hashtags").pressSequentially("one two");

  await page.route("/graphql", async (route) => {
    if (isUpload(route.request())) await expect(composer).toBeHidden();
    await route.continue();
  });
  await composer.locator("input[type=file]").setInputFiles(file);
  const uploaded = page.waitForResponse((response) => isUpload(response.request()));
  await page.getByRole("link", { name: "Groups" }).click();
  await uploaded;
  await page.goBack();
  await expect(composer.getByLabel("Description of picture 1")).toHaveValue("A form");
  await expect(composer.getByLabel("Category")).toHaveValue("Tech");
  await expect(composer.getByLabel("More hashtags")).toHaveValue("one two");
  await button(composer, "Post").click();
  await expect(tweet(page, "Kept for later").locator(".pictures img")).toHaveCount(2);
  await expect(tweet(page, "Kept for later").getByRole("img", { name: "A form" })).toBeVisible();

  await button(composer, "Details").click();
  await expect(composer.getByLabel("Title")).toHaveValue("");
  await expect(composer.getByLabel("Category")).toHaveValue("");
  await expect(composer.getByRole("img", { name: /^Picture/ })).toHaveCount(0);
});

test("a long thread keeps its pages and a half-written reply while others come and go", async ({ visit, demo }) => {
  const root = await demo.post(people.dara, { content: "Roll call" });
  const ids: string[] = [];
  for (let n = 1; n <= 52; n++) ids.push(await demo.post(1 + (n % 8), { content: `Here ${n}.`, parentTweetId: root }));
  await demo.post(people.ada, { content: "Below the last", parentTweetId: ids[51] });
  const gita = await visit("gita", `/tweet/${ids[50]}`);
  const text = gita.getByRole("form", { name: "Reply" }).getByRole("textbox");
  await text.fill("Half a");
  await gita.getByRole("article").last().scrollIntoViewIfNeeded();
  await expect(gita.getByRole("article")).toHaveCount(54);
  await expect(text).toHaveValue("Half a");

  const rereads: string[] = [];
  gita.on("request", (request) => rereads.push(...(request.postData()?.match(/query Thread/) ?? [])));
  await text.focus();
  await demo.post(people.ben, { content: "Late", parentTweetId: ids[50] });
  await expect(gita.getByRole("article").nth(52)).toContainText("Late");
  await demo.call(people.emil, "mutation($id: ID!) { removeTweet(id: $id) }", { id: ids[51] });
  await expect(gita.getByRole("article")).toHaveCount(53);
  await expect(text).toBeFocused();
  expect(rereads).toEqual([]);
});

test("a draft that changes elsewhere can still be saved, but not once it is published", async ({ visit, demo }) => {
  const begin = `mutation { createFootprint(input: { title: "Moved house", occurAt: 1000000000 }) { id } }`;
  const { id } = (await demo.call<{ createFootprint: { id: string } }>(people.gita, begin)).createFootprint;
  const elsewhere = (field: string) => demo.call(people.gita, `mutation($id: ID!) { ${field} { id } }`, { id });
  const gita = await visit("gita", `/footprints/${id}`);
  await gita.getByLabel("The story").fill("For my eyes");
  await elsewhere(`updateTweet(id: $id, input: { content: "Other words" })`);
  await button(gita, "Save as a draft").click();
  await expect(gita.getByRole("alert")).toContainText("It was edited meanwhile");
  await button(gita, "Save as a draft").click();
  await expect(gita.getByText("It is saved among your drafts.")).toBeVisible();

  await gita.goto(`/footprints/${id}`);
  await button(gita, "Audience").click();
  await elsewhere("publishFootprint(id: $id)");
  await button(gita, "Save as a draft").click();
  await expect(gita.getByRole("alert")).toContainText("It has been published meanwhile");
});
