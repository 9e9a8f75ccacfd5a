import { button, choose, expect, people, pick, test, tweet } from "./fixtures";

test("a thread vanishes for someone who is shut out of it", async ({ visit, demo }) => {
  const id = await demo.post(people.ada, { content: "Plans for the slipway" });
  await demo.post(people.ben, { content: "It needs new rails", parentTweetId: id });
  const [ada, farah, elsewhere] = [
    await visit("ada", `/tweet/${id}`),
    await visit("farah", "/latest"),
    await visit("farah", `/tweet/${id}`),
  ];
  for (const page of [farah, elsewhere]) await expect(tweet(page, "It needs new rails")).toBeVisible();

  await choose(tweet(ada, "Plans for the slipway"), "Change the audience");
  const dialog = ada.getByRole("dialog");
  await dialog.getByRole("group", { name: "Who can see it" }).getByLabel("People I choose").check();
  await pick(dialog.getByRole("combobox"), "Staff");
  await expect(dialog).toContainText("Only you and the members of Staff can see this. Only you can edit it.");
  await button(dialog, "Save").click();
  await expect(tweet(ada, "Plans for the slipway")).toContainText("Seen by: Staff");

  for (const page of [farah, elsewhere]) await expect(page.getByText(/slipway|new rails/)).toHaveCount(0);
  await expect(elsewhere.getByText("This tweet is not available")).toBeVisible();
  await farah.reload();
  await expect(farah.getByRole("article").first()).toBeVisible();
  await expect(farah.getByText(/slipway|new rails/)).toHaveCount(0);

  await choose(tweet(ada, "It needs new rails"), "Check who can see it");
  await pick(dialog.getByRole("combobox"), "Chen");
  await expect(dialog).toContainText(
    "Chen Specimen can see it. They are a member of Staff, which is on the view list of your tweet above.",
  );
  await pick(dialog.getByRole("combobox"), "Farah");
  await expect(dialog).toContainText("Farah Model cannot see it.");
});

test("the picker says what it will do, and does it, by keyboard alone", async ({ visit, demo }) => {
  const ada = await visit("ada");
  const composer = ada.getByRole("form", { name: "New tweet" });
  await expect(composer).toContainText("Everyone can see this, even without signing in. Only you can edit it.");
  await composer.getByRole("textbox").fill("Rota for the loft");
  const press = async (...keys: string[]) => {
    for (const key of keys) await ada.keyboard.press(key);
  };
  const name = async (typed: string) => {
    await ada.keyboard.type(typed);
    await expect(ada.getByRole("option").first()).toContainText(typed);
    await press("Enter");
    await expect(ada.getByRole("listbox")).toBeHidden();
  };
  await press("Tab", "Enter");
  await expect(composer.getByLabel("Everyone")).toBeChecked();
  await press("Tab", "ArrowRight", "Tab");
  await name("Mentors");
  await press("Enter", "Escape", "Tab", "Tab", "ArrowRight", "Tab"); // neither posts it, nor empties the list
  await name("Ben");
  await expect(composer).toContainText(
    "Only you and the members of Mentors can see this. You and Ben Sample can edit it, if they can see it.",
  );
  await press("Tab", "Enter");
  await expect(composer).toContainText(
    "Only you, Ben Sample and the members of Mentors can see this. You and Ben Sample can edit it.",
  );
  await button(composer, "Post").press("Enter");

  const link = await tweet(ada, "Rota for the loft").getByRole("link", { name: "just now" }).getAttribute("href");
  const rights = (userId: number) =>
    demo.call(userId, "query($id: ID!) { view: canViewTweet(tweetId: $id) edit: canEditTweet(tweetId: $id) }", {
      id: link?.split("/").pop(),
    });
  expect(await rights(people.ben)).toEqual({ view: true, edit: true });
  expect(await rights(people.chen)).toEqual({ view: true, edit: false });
  expect(await rights(people.emil)).toEqual({ view: false, edit: false });
});

test("a reply to someone else inherits their audience but not their editors", async ({ visit, demo }) => {
  const permissions = {
    inheritViewPermissions: true,
    inheritEditPermissions: false,
    editPermissionsUserIds: [people.ben],
  };
  const id = await demo.post(people.ada, { content: "Draft of the newsletter", permissions });
  const emil = await visit("emil", `/tweet/${id}`);
  const composer = emil.getByRole("form", { name: "Reply" });
  await expect(composer).toContainText("for as long as Ada Example’s tweet is public. Only you can edit it.");
  await composer.getByRole("textbox").fill("My own words");
  await button(composer, "Reply").click();
  await expect(tweet(emil, "My own words")).toBeVisible();
  const replies = await demo.call(
    people.ben,
    "query($id: ID!) { tweet(id: $id) { viewerCanEdit replies { nodes { viewerCanEdit } } } }",
    { id },
  );
  expect(replies).toEqual({ tweet: { viewerCanEdit: true, replies: { nodes: [{ viewerCanEdit: false }] } } });
});

test("two editors do not undo each other, and the author can restore a version", async ({ visit, demo }) => {
  const permissions = {
    inheritViewPermissions: true,
    inheritEditPermissions: false,
    editPermissionsUserIds: [people.ben],
  };
  const id = await demo.post(people.ada, { content: "Supper at six", permissions });
  const [ada, ben] = [await visit("ada", `/tweet/${id}`), await visit("ben", `/tweet/${id}`)];
  await choose(tweet(ben, "Supper"), "Edit");
  await ben.getByLabel("Text").fill("Supper at eight");
  await demo.call(
    people.ada,
    `mutation($id: ID!) { updateTweet(id: $id, input: { content: "Supper at seven" }) { id } }`,
    { id },
  );
  await button(ben, "Save").click();
  await expect(ben.getByRole("dialog")).toContainText(/Supper at seven.*Someone edited it meanwhile/s);
  await button(ben, "Save").click();

  await expect(tweet(ada, "Supper at eight")).toContainText("Edited by Ben Sample");
  await choose(tweet(ada, "Supper"), "Earlier versions");
  await button(ada, "Restore").last().click();
  await expect(tweet(ben, "Supper at six")).toBeVisible();
});

test("a group inside a group gives access, until its member is taken out", async ({ visit, demo }) => {
  const dara = await visit("dara", "/groups");
  const dialog = dara.getByRole("dialog");
  await button(dara, "New group").click();
  await dialog.getByLabel("Name").fill("Radio club");
  await button(dialog, "Make the group").click();
  await expect(dara.getByRole("heading", { name: "Radio club" })).toBeVisible();
  const lists = { viewPermissionsGroupIds: [dara.url().split("/").pop()] };
  const id = await demo.post(people.dara, {
    content: "Aerial day",
    permissions: { inheritViewPermissions: false, inheritEditPermissions: true, ...lists },
  });

  await button(dara, "New group inside").click();
  await dialog.getByLabel("Name").fill("Juniors");
  await pick(dialog.getByRole("combobox"), "Farah");
  await button(dialog, "Make the group").click();
  await expect(dara.getByText("It is inside Radio club")).toBeVisible();
  const farah = await visit("farah", `/tweet/${id}`);
  await expect(tweet(farah, "Aerial day")).toContainText("Seen by: Set by Dara Instance · Radio club");

  await button(dara, "Take out Farah Model").click();
  await button(dialog, "Take out").click();
  await expect(dara.getByRole("main").getByText("Farah Model")).toHaveCount(0);
  await expect(farah.getByText("This tweet is not available")).toBeVisible();
});
