import type { Page } from "@playwright/test";
import { password } from "./demo";
import { button, choose, expect, people, test, tweet } from "./fixtures";
import { inspect, looks } from "./inspect";

const replyBox = (page: Page) => page.getByRole("form", { name: "Reply" });

test("whoever began a conversation hides a reply, and only the two of them see it", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "Paint for the shed" });
  const reply = await demo.post(people.emil, { content: "Pink, obviously", parentTweetId: id });
  const [ben, emil, farah] = [
    await visit("ben", `/tweet/${id}`),
    await visit("emil", `/tweet/${reply}`, looks.phone),
    await visit("farah", `/tweet/${id}`),
  ];
  await tweet(farah, "Pink").getByRole("button", { name: "More" }).click();
  await expect(farah.getByRole("menuitem", { name: /conversation|reply/ })).toHaveText(["Mute the conversation"]);
  await farah.keyboard.press("Escape");

  await choose(tweet(ben, "Pink"), "Hide this reply");
  await expect(tweet(ben, "Pink")).toContainText("You hid this reply. Only you and its author see it.");
  await expect(tweet(emil, "Pink")).toContainText("hid this reply. Only you and they see it.");
  await expect(emil.getByText("A hidden reply cannot be answered.")).toBeVisible();
  await expect(tweet(farah, "Pink")).toHaveCount(0);
  await inspect(emil, "phone hidden");
  await inspect(ben, "desktop hidden");

  await choose(tweet(ben, "Pink"), "Unhide this reply");
  await expect(replyBox(emil)).toBeVisible();
  await expect(tweet(ben, "Pink")).not.toContainText("hid this reply");
});

test("closing a conversation takes away every reply box, and keeps what was typed", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "Names for the launch" });
  const reply = await demo.post(people.emil, { content: "Second Wind", parentTweetId: id });
  const [ben, farah] = [await visit("ben", `/tweet/${id}`), await visit("farah", `/tweet/${reply}`)];
  await replyBox(farah).getByRole("textbox").fill("Half a thought");

  await choose(tweet(ben, "Second Wind"), "Close the conversation");
  await expect(tweet(ben, "Names for")).toContainText("Closed to replies");
  await expect(ben.getByText("You closed this conversation to new replies.")).toBeVisible();
  for (const page of [farah, await visit(null, `/tweet/${id}`)]) {
    await expect(page.getByText("has closed it to new replies")).toBeVisible();
    await expect(replyBox(page).or(page.getByText("Sign in to reply"))).toHaveCount(0);
  }
  await inspect(ben, "desktop closed");

  await choose(tweet(ben, "Names for"), "Reopen the conversation");
  await expect(replyBox(farah).getByRole("textbox")).toHaveValue("Half a thought");
  await expect((await visit(null, `/tweet/${id}`)).getByRole("link", { name: "Sign in to reply" })).toBeVisible();
});

test("a conversation is muted and unmuted from any of its tweets", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "Whose mug is this" });
  await demo.post(people.emil, { content: "Not mine", parentTweetId: id });
  const farah = await visit("farah", `/tweet/${id}`);
  await choose(tweet(farah, "Not mine"), "Mute the conversation");
  await expect(tweet(farah, "Whose mug")).toContainText("Conversation muted");
  await choose(tweet(farah, "Whose mug"), "Unmute the conversation");
  await expect(tweet(farah, "Whose mug")).not.toContainText("Conversation muted");
});

test("removing a tweet leaves each reply with its author alone", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "How do I scarf a plank" });
  const reply = await demo.post(people.gita, { content: "Eight to one, and dry-fit it", parentTweetId: id });
  const [ada, ben] = [await visit("ada", `/tweet/${id}`), await visit("ben", `/tweet/${id}`)];
  await choose(tweet(ada, "scarf"), "Take down");
  await choose(tweet(ben, "scarf"), "Delete");
  for (const page of [ada, ben]) await expect(page.getByRole("dialog")).toContainText("Each stays with its own author");
  await button(ben, "Delete").click();
  await expect(ben.getByText("This tweet is not available")).toBeVisible();

  const gita = await visit("gita", "/notifications", looks.phone);
  await gita.getByRole("link", { name: "Your reply is now seen only by you" }).click();
  await expect(gita).toHaveURL(`/tweet/${reply}`);
  await expect(tweet(gita, "Eight to one")).toContainText(
    "Only you see this reply, because a tweet above it was removed.",
  );
  await expect(gita.getByText("no longer in a conversation")).toBeVisible();
  await inspect(gita, "phone detached");
  await button(gita, "More").click();
  await expect(gita.getByRole("menuitem")).toHaveText(["Copy the link", "Delete…"]);
});

test("a mention follows its person, and a deleted account leaves a placeholder", async ({ visit, demo }) => {
  const register = `mutation { register(input: { userName: "ivo", email: "ivo@example.org", password: "${password}" }) { user { id } } }`;
  const ivo = Number((await demo.call<{ register: { user: { id: string } } }>(people.ada, register)).register.user.id);
  const id = await demo.post(ivo, { content: "Selling my oars" });
  const reply = await demo.post(people.ben, { content: "Ask @ivo or @nobody_yet", parentTweetId: id });
  await demo.call(ivo, `mutation { updateProfile(input: { userName: "ivor" }) { id } }`);
  const emil = await visit("emil", `/tweet/${id}`);
  const mentions = tweet(emil, "Ask @ivo").getByRole("link", { name: "@" });
  await expect(mentions).toHaveText(["@ivo"]);
  await expect(mentions).toHaveAttribute("href", "/people/ivor");

  await demo.call(ivo, `mutation { deleteAccount(password: "${password}") }`);
  await expect(async () => {
    await emil.reload();
    await expect(emil.getByText("A removed tweet cannot be answered.")).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(tweet(emil, "This tweet was removed")).toBeVisible();
  await expect(tweet(emil, "This tweet was removed").locator("a, button")).toHaveCount(0);
  await expect(tweet(emil, "Ask @ivo")).toBeVisible();
  await expect(mentions).toHaveCount(0);
  await emil.goto(`/tweet/${reply}`);
  await expect(emil.getByRole("link", { name: "Replying to a removed tweet" })).toBeVisible();
  await expect(replyBox(emil)).toBeVisible();
});

test("muting a person folds their replies and takes them out of Latest", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "Tea or coffee" });
  await demo.post(people.dara, { content: "Cocoa, you heathens", parentTweetId: id });
  const gita = await visit("gita", "/latest", looks.phone);
  await tweet(gita, "Tea or coffee").getByRole("link", { name: "1 reply" }).click();
  await expect(replyBox(gita)).toBeVisible();
  await choose(tweet(gita, "Cocoa"), "Mute @dara");
  await expect(gita.getByText("A reply from Dara Instance, whom you mute.")).toBeVisible();
  await expect(tweet(gita, "Cocoa")).toHaveCount(0);
  await inspect(gita, "phone folded");
  await gita.goBack();
  await expect(gita.getByRole("form", { name: "New tweet" })).toBeVisible();
  await expect(tweet(gita, "Tea or coffee")).toBeVisible();
  await expect(tweet(gita, "Cocoa")).toHaveCount(0);

  await gita.goForward();
  await button(gita, "Show").click();
  await choose(tweet(gita, "Cocoa"), "Unmute @dara");
  await expect(gita.getByText("whom you mute")).toHaveCount(0);
  await gita.goBack();
  await expect(gita.getByRole("form", { name: "New tweet" })).toBeVisible();
  await expect(tweet(gita, "Cocoa")).toBeVisible();
});

test("a tweet can be reported after its author is blocked", async ({ visit, demo }) => {
  const id = await demo.post(people.gita, { content: "My first varnish" });
  await demo.post(people.farah, { content: "What a mess", parentTweetId: id });
  const other = await demo.post(people.farah, { content: "Some people cannot varnish" });
  const aside = await demo.post(people.ben, { content: "It looks fine", parentTweetId: id });
  const gita = await visit("gita", `/tweet/${id}`);
  const dialog = gita.getByRole("dialog", { name: /Block|blocked|Report/ });
  await choose(tweet(gita, "What a mess"), "Block @farah");
  await expect(dialog).toContainText("Their replies in your conversations are hidden");
  await inspect(gita, "desktop block");
  await button(dialog, "Block").click();
  await expect(gita.getByText("What a mess")).toHaveCount(0);
  const report = async () => {
    await button(gita, "Report the tweet…").click();
    await button(dialog, "Report").click();
    await expect(gita.getByText("The administrators have your report.")).toBeVisible();
  };
  await report();
  await gita.goto(`/tweet/${other}`);
  await report();
  const { reports } = await demo.call<{ reports: { nodes: { id: string; snapshot: { content: string } | null }[] } }>(
    people.ada,
    "{ reports(status: OPEN) { nodes { id snapshot { content } } } }",
  );
  expect(reports.nodes.map(({ snapshot }) => snapshot?.content)).toEqual(
    expect.arrayContaining(["What a mess", "Some people cannot varnish"]),
  );

  const farah = await visit("farah", `/tweet/${aside}`);
  await expect(farah.getByText("You cannot reply: there is a block between you and whoever began")).toBeVisible();
  await demo.call(people.gita, `mutation { unblockUser(id: ${people.farah}) { id } }`);
  for (const { id } of reports.nodes)
    await demo.call(people.ada, "mutation($id: ID!) { dismissReport(id: $id) { id } }", { id });
});

test("going back to a conversation shows that it was reopened meanwhile", async ({ visit, demo }) => {
  const id = await demo.post(people.ben, { content: "Who has the long clamp" });
  const [ben, farah] = [await visit("ben", `/tweet/${id}`), await visit("farah", `/tweet/${id}`)];
  await choose(tweet(ben, "long clamp"), "Close the conversation");
  await expect(tweet(farah, "long clamp")).toContainText("Closed to replies");
  await farah.getByRole("link", { name: "Notifications" }).click();
  await expect(tweet(farah, "long clamp")).toHaveCount(0);
  await farah.waitForTimeout(1500); // a watch outlasts its page by a moment

  await choose(tweet(ben, "long clamp"), "Reopen the conversation");
  await expect(replyBox(ben)).toBeVisible();
  await farah.goBack();
  await expect(replyBox(farah)).toBeVisible();
});
