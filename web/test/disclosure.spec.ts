import type { Demo } from "./demo";
import { button, choose, expect, people, pick, test, tweet } from "./fixtures";
import { inspect, looks } from "./inspect";

const only = (lists: object) => ({ inheritViewPermissions: false, inheritEditPermissions: true, ...lists });

const share = (demo: Demo, userId: number, id: string, input: object) =>
  demo.call(
    userId,
    "mutation($id: ID!, $input: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $input) { id } }",
    { id, input },
  );

const rights = (demo: Demo, userId: number, id: string) =>
  demo.call(userId, "query($id: ID!) { view: canViewTweet(tweetId: $id) edit: canEditTweet(tweetId: $id) }", { id });

test("a replier learns who set the audience, and sees the list only if it is shown", async ({ visit, demo }) => {
  const permissions = only({ viewPermissionsGroupIds: [3], viewPermissionsUserIds: [people.hugo] });
  const id = await demo.post(people.chen, { content: "Marks for the dovetails", permissions });
  const [chen, emil] = [await visit("chen", `/tweet/${id}`), await visit("emil", `/tweet/${id}`, looks.phone)];
  await expect(emil.getByRole("form", { name: "Reply" })).toContainText(
    "Chen Specimen set that audience, which names your group Spring cohort.",
  );
  await inspect(emil, "phone replier");
  const [label, details] = [button(emil, "Seen by: Set by Chen Specimen · Spring cohort"), emil.getByRole("dialog")];
  await label.click();
  await expect(details).toContainText("The whole list is not shown to you.");
  await expect(details).not.toContainText("Hugo");
  await button(details, "Close").click();

  const dialog = chen.getByRole("dialog");
  await choose(tweet(chen, "Marks for"), "Change the audience");
  await dialog.getByLabel("Show this list to the people on it").check();
  await inspect(chen, "desktop show list");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  // A later change to the list leaves it shown.
  await choose(tweet(chen, "Marks for"), "Change the audience");
  await pick(dialog.getByRole("combobox"), "Gita");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();

  await label.click();
  for (const name of ["Spring cohort", "Hugo", "Gita"]) await expect(details).toContainText(name);
  await inspect(emil, "phone whole list");
});

test("someone who is taken off a list is told why they cannot reply", async ({ visit, demo }) => {
  const permissions = only({ viewPermissionsUserIds: [people.emil] });
  const id = await demo.post(people.chen, { content: "Keys to the store", permissions });
  const reply = await demo.post(people.emil, { content: "I have one", parentTweetId: id });
  await share(demo, people.chen, id, only({}));
  const emil = await visit("emil", `/tweet/${reply}`);
  await expect(emil.getByText("you are no longer in this audience")).toBeVisible();
  await expect(emil.getByRole("form", { name: "Reply" })).toHaveCount(0);
});

test("a private reply stays private until its own author publishes it", async ({ visit, demo }) => {
  const permissions = only({ viewPermissionsUserIds: [people.dara, people.ben] });
  const id = await demo.post(people.farah, { content: "Should I sell the boat", permissions });
  const reply = await demo.post(people.dara, { content: "In confidence: yes", parentTweetId: id });
  const [farah, dara] = [await visit("farah", `/tweet/${id}`), await visit("dara", `/tweet/${id}`, looks.phone)];
  await choose(tweet(farah, "Should I sell"), "Change the audience");
  const warning = farah.getByText("Other people’s private replies will stay private.");
  await expect(farah.getByLabel("Everyone")).toBeVisible();
  await expect(warning).toHaveCount(0);
  await farah.getByLabel("Everyone").check();
  await expect(warning).toBeVisible();
  await inspect(farah, "desktop making public");
  await button(farah, "Save").click();
  await expect(tweet(farah, "In confidence")).toContainText("Kept private, set by you");
  await expect(tweet(dara, "In confidence")).toContainText("Your reply kept its audience");
  await inspect(dara, "phone kept");

  const dialog = dara.getByRole("dialog");
  await choose(tweet(dara, "In confidence"), "Change the audience");
  await expect(dialog.getByLabel("As it was")).toBeChecked();
  await dialog.getByRole("group", { name: "Who can edit it" }).getByLabel("People I choose").check();
  await pick(dialog.getByRole("combobox"), "Ben");
  await inspect(dara, "phone kept editors");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  expect(await rights(demo, people.ben, reply)).toEqual({ view: true, edit: true });
  expect(await rights(demo, people.emil, reply)).toEqual({ view: false, edit: false });

  await dara.goto("/notifications");
  await dara.getByRole("link", { name: "Your reply stays private" }).click();
  await button(dara, "Let it inherit again…").click();
  await expect(dialog).toContainText("Everyone will see it, even without signing in.");
  await inspect(dara, "phone inherit");
  await button(dialog, "Make it public").click();
  await expect(tweet(dara, "In confidence")).toContainText("Seen by: Everyone");
  expect(await rights(demo, people.ben, reply)).toEqual({ view: true, edit: true });
  expect(await rights(demo, people.emil, reply)).toEqual({ view: true, edit: false });
});

test("a replier is told of a new editor, who is named wherever their words are quoted", async ({ visit, demo }) => {
  const editable = {
    inheritViewPermissions: true,
    inheritEditPermissions: false,
    editPermissionsUserIds: [people.ben],
  };
  const edit = (id: string, content: string) =>
    demo.call(
      people.ben,
      "mutation($id: ID!, $content: String) { updateTweet(id: $id, input: { content: $content }) { id } }",
      { id, content },
    );
  const id = await demo.post(people.chen, { content: "List of tools" });
  const reply = await demo.post(people.farah, { content: "One mallet", parentTweetId: id });
  await share(demo, people.chen, id, editable);
  const farah = await visit("farah", "/notifications");
  const line = farah.locator(".notification", { hasText: "Chen Specimen added to those who can edit your reply" });
  await expect(line).toContainText("One mallet");
  await expect(line).not.toContainText("Edited by");
  await edit(reply, "Two mallets");
  await farah.reload();
  await expect(line).toContainText(/Two mallets\s*Edited by Ben Sample/);
  await inspect(farah, "desktop notifications");

  const { createFootprint: footprint } = await demo.call<{ createFootprint: { id: string } }>(
    people.farah,
    "mutation($input: FootprintInput!) { createFootprint(input: $input) { id } }",
    { input: { content: "Bought a boat", occurAt: 1_600_000_000, permissions: editable } },
  );
  await demo.call(
    people.farah,
    `mutation($id: ID!) { publishFootprint(id: $id) { id } updateCard(input: { slug: "farah", pinnedFootprintId: $id }) { id } }`,
    footprint,
  );
  await edit(footprint.id, "Bought a sieve");
  await farah.goto("/card/farah");
  await expect(farah.getByRole("blockquote")).toContainText(/Bought a sieve.*Edited by Ben Sample/);
  const preview = await (await farah.request.get("/card/farah")).text();
  expect(preview).toContain(`og:description" content="Edited by Ben Sample: Bought a sieve"`);
});
