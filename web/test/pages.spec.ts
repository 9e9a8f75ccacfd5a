import { button, choose, expect, people, pick, test, tweet } from "./fixtures";
import { inspect, looks } from "./inspect";

const signedOut = [
  "/",
  "/sign-in",
  "/sign-up",
  "/forgot-password",
  "/reset-password",
  "/verify-email",
  "/card/hugo",
  "/nowhere",
];
const signedIn = [
  "/",
  "/tweet/0d9a1c52-7b1e-4a55-9c60-000000000011",
  "/tweet/0d9a1c52-7b1e-4a55-9c60-000000000051",
  "/tweet/0d9a1c52-7b1e-4a55-9c60-000000000061",
  "/notifications",
  "/search?q=tide",
  "/search?in=people&q=sample",
  "/search",
  "/trends",
  "/favourites",
  "/groups",
  "/groups/1",
  "/people/gita",
  "/people/gita/storybook",
  "/people/ada/followers",
  "/footprints/new",
  "/role-models?goal=I want to become a software developer",
  "/questionnaire",
  "/settings",
  "/settings/card",
  "/settings/account",
  "/settings/email",
  "/settings/blocks",
  "/settings/data",
  "/admin",
  "/admin/groups",
  "/admin/log",
  "/admin/announce",
];

test.beforeAll(async ({ demo }) => {
  await demo.call(people.hugo, `mutation { updateCard(input: { slug: "hugo" }) { id } followUser(id: 1) { id } }`);
  const id = await demo.post(people.emil, { content: "Has anyone seen the cat? Ask @ada, she feeds it. #workshop" });
  await demo.call(
    people.farah,
    `mutation($id: ID!) { reportTweet(id: $id, category: PRIVACY, comment: "The cat did not agree.") }`,
    { id },
  );
});

for (const [look, options] of Object.entries(looks)) {
  test(`every page fits and has no serious accessibility fault, on a ${look}`, async ({ visit }) => {
    test.setTimeout(300_000);
    for (const [who, paths] of [
      [null, signedOut],
      ["ada", signedIn],
    ] as const) {
      const page = await visit(who, "/", options);
      for (const path of paths) {
        await page.goto(path);
        await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
        await inspect(page, `${look} ${who ?? "out"} ${path}`);
      }
    }
  });

  test(`the audience picker and its dialogs have no serious accessibility fault, on a ${look}`, async ({ visit }) => {
    const ada = await visit("ada", "/latest", options);
    await ada.getByLabel("What is on your mind?").fill("Who can take Saturday’s class? #rota");
    await button(ada, "Audience").click();
    for (const [right, names] of [
      ["see", ["Mentors", "Emil"]],
      ["edit", ["Ben"]],
    ] as const) {
      const group = ada.getByRole("group", { name: `Who can ${right} it`, exact: true });
      await group.getByLabel("People I choose").check();
      for (const name of names) await pick(group.getByRole("combobox"), name);
    }
    await inspect(ada, `${look} picker`);
    await ada.goto("/tweet/0d9a1c52-7b1e-4a55-9c60-000000000010");
    await choose(tweet(ada, "The landlord"), "Check who can see it");
    await pick(ada.getByRole("combobox"), "Dara");
    await expect(ada.getByText("Dara Instance can see it.")).toBeVisible();
    await inspect(ada, `${look} explanation`);
  });
}

test("the first page takes under 250 KB of script, under a strict policy", async ({ visit }) => {
  const ada = await visit("ada");
  await expect(ada.getByRole("article").first()).toBeVisible();
  const bytes = await ada.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  console.log(`The first page took ${bytes} bytes of script.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);
  const policy = (await ada.reload())?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self'");
  expect(policy).not.toContain("unsafe");
});
