import type { Page } from "@playwright/test";
import type { Demo } from "./demo";
import { button, choose, expect, people, test } from "./fixtures";

async function makeGroup(demo: Demo, owner: number, input: object) {
  const query = "mutation($input: CreateGroupInput!) { createGroup(createGroupInput: $input) { id } }";
  return (await demo.call<{ createGroup: { id: string } }>(owner, query, { input })).createGroup.id;
}

async function keepPicture(page: Page, name: string) {
  const folder = process.env.PHAROS_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, animations: "disabled" });
}

test("a stranger's group is told apart from the real one of that name", async ({ visit, demo }) => {
  await makeGroup(demo, people.hugo, { name: "Cohort 2016", userIds: [people.gita, people.hugo] });
  await makeGroup(demo, people.ben, { name: "Cohort 2016", userIds: [people.gita, people.ben, people.dara] });
  const gita = await visit("gita", "/groups");
  const accepts = button(gita, /^Accept Cohort 2016/);
  await expect(accepts).toHaveCount(2);
  await button(gita, "Accept Cohort 2016, run by @ben · 3 members").click();
  await expect(accepts).toHaveCount(1);
  await expect(gita.getByRole("link", { name: "Cohort 2016" })).toHaveCount(2);
  await keepPicture(gita, "groups-added-to");

  await gita.goto("/");
  await gita.getByLabel("What is on your mind?").fill("Between us");
  await button(gita, "Audience").click();
  const viewers = gita.getByRole("group", { name: "Who can see it", exact: true });
  await viewers.getByLabel("People I choose").check();
  await viewers.getByRole("combobox").fill("Cohort 2016");
  const offered = (name: RegExp) => gita.getByRole("group", { name }).getByRole("option");
  await expect(offered(/^Your groups/)).toHaveText([/@ben · 3 members/]);
  await expect(offered(/you were added to/)).toHaveText([/@hugo · 2 members/]);
  await keepPicture(gita, "groups-picker");
  await gita.keyboard.press("Enter");
  await expect(gita.getByRole("listbox")).toBeHidden();
  await expect(viewers).toContainText("@ben · 3 members");
});

test("a blocked owner's group is out of sight, and can still be left", async ({ visit, demo }) => {
  await makeGroup(demo, people.hugo, { name: "Rude name", userIds: [people.emil] });
  await demo.call(people.emil, `mutation { blockUser(id: ${people.hugo}) { id } }`);
  const emil = await visit("emil", "/groups");
  await expect(emil.getByRole("link", { name: "Spring cohort" })).toBeVisible();
  await expect(emil.getByText("Rude name")).toHaveCount(0);
  await button(emil, "Show groups hidden by a block").click();
  await emil.getByRole("link", { name: "Rude name" }).click();
  await choose(emil.getByRole("main"), "Leave…");
  await expect(emil.getByRole("dialog")).toContainText("You will no longer see what is shared with it.");
  await button(emil.getByRole("dialog"), "Leave").click();
  await button(emil, "Show groups hidden by a block").click();
  await expect(emil.getByText("None.")).toBeVisible();
  await demo.call(people.emil, `mutation { unblockUser(id: ${people.hugo}) { id } }`);
});

test("taking out and leaving say who stays through a group inside", async ({ visit, demo }) => {
  const id = await makeGroup(demo, people.dara, { name: "Choir", userIds: [people.farah, people.emil] });
  await makeGroup(demo, people.dara, { name: "Altos", userIds: [people.farah], parentGroupId: id });
  const dara = await visit("dara", `/groups/${id}`);
  const dialog = dara.getByRole("dialog");
  for (const [name, outcome] of [
    [/^Take out Emil/, "They lose at once"],
    [/^Take out Altos/, "except any who are listed here"],
    [/^Take out Farah/, "They stay in Choir through Altos"],
  ] as const) {
    await button(dara, name).click();
    await expect(dialog).toContainText(outcome);
    await keepPicture(dara, "groups-take-out");
    await button(dialog, "Cancel").click();
  }
  const farah = await visit("farah", `/groups/${id}`);
  await choose(farah.getByRole("main"), "Leave…");
  await expect(farah.getByRole("dialog")).toContainText("You stay in Choir through Altos");
  await expect(farah.getByRole("dialog")).not.toContainText("no longer");
});

test("an administrator gives a group a new owner", async ({ visit, demo }) => {
  const { createUser } = await demo.call<{ createUser: { id: string } }>(
    people.ada,
    `mutation { createUser(createUserInput: { userName: "leaver" }) { id } }`,
  );
  await makeGroup(demo, Number(createUser.id), { name: "Night class", userIds: [people.chen, people.dara] });
  await demo.call(people.ada, `mutation($id: ID!) { suspendUser(id: $id, reason: "Gone") { id } }`, createUser);
  const ada = await visit("ada", "/admin/groups");
  await expect(ada.getByRole("main")).toContainText("Was run by @leaver · 2 members");
  await button(ada, "Choose an owner for Night class").click();
  await ada.getByRole("radio", { name: "Chen" }).check();
  await keepPicture(ada, "groups-assign");
  await button(ada, "Make them the owner").click();
  await expect(ada.getByText("Every group has an owner")).toBeVisible();
  await ada.getByRole("link", { name: "Audit log" }).click();
  await expect(ada.getByRole("main")).toContainText("handed a group to Chen");

  const dara = await visit("dara", "/notifications");
  await dara.getByRole("link", { name: "The administrators gave a group of yours a new owner" }).click();
  await expect(dara.getByRole("main")).toContainText("Run by @chen");
});
