import { button, expect, people, test, tweet } from "./fixtures";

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
