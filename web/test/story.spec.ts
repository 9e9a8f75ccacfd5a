import { button, choose, expect, test, tweet } from "./fixtures";

test("a footprint goes from draft to timeline, gets a bowl, and heads a card with a preview", async ({
  visit,
  request,
  demo,
}) => {
  const dara = await visit("dara", "/settings");
  await dara.getByLabel("Birthday").fill("1990-01-01");
  await dara.getByLabel("What you do").fill(`Maker of "things" <b>`);
  await button(dara, "Save").click();
  await expect(dara.getByText("Your profile is saved.")).toBeVisible();
  await dara.goto("/footprints/new");
  await dara.getByLabel("Title").fill("Built a radio");
  await dara.getByLabel("When it happened").fill("2004-06-01");
  await button(dara, "Save as a draft").click();
  await dara.getByRole("radio", { name: "Drafts" }).check();
  await choose(tweet(dara, "Built a radio"), "Edit");
  await dara.getByLabel("The story").fill("It caught the shipping forecast.");
  await dara.getByLabel("It was a turning point").check();
  await button(dara, "Publish").click();
  await expect(tweet(dara, "Built a radio")).toContainText(/2004age 14.*Milestone.*shipping forecast/s);

  const ben = await visit("ben", "/people/dara/storybook");
  await button(ben, "Fire, 0").click();
  await expect(button(ben, "Fire, 1")).toBeVisible();
  await ben.getByRole("link", { name: "0 replies" }).click();
  await ben.getByLabel("Give a bowl of advice").check();
  await ben.getByLabel("What would you advise?").fill("Try a longer aerial.");
  await button(ben, "Give").click();
  await expect(tweet(ben, "longer aerial")).toBeVisible();
  await dara.getByRole("link", { name: "Bowls" }).click();
  await button(dara, "Accept").click();
  await expect(button(dara, "Accepted")).toBeVisible();

  await dara.goto("/settings/card");
  await dara.getByLabel("End of its address").fill("dara-makes");
  await button(dara, "Make my card").click();
  await expect(dara.getByRole("link", { name: /card\/dara-makes/ })).toBeVisible();
  await expect(tweet(await visit(null, "/card/dara-makes"), "Built a radio")).toBeVisible();
  const preview = async () => (await request.get(`${demo.url}/card/dara-makes`)).text();
  expect(await preview()).toContain(`og:title" content="Dara Instance · Maker of &#34;things&#34; &lt;b&gt;"`);
  expect(await preview()).toContain(`og:description" content="Built a radio"`);

  await dara.goto("/people/dara/storybook");
  await choose(tweet(dara, "Built a radio"), "Change the audience");
  await dara.getByRole("group", { name: "Who can see it" }).getByLabel("Only me").check();
  await button(dara, "Save").click();
  await expect(tweet(dara, "Built a radio")).toContainText("Only you");
  expect(await preview()).not.toContain("radio");
});

test("role models are drawn as a path from the present to the goal", async ({ visit }) => {
  test.setTimeout(600_000); // the first run downloads the model
  const ada = await visit("ada", "/questionnaire");
  await ada.getByRole("textbox").first().fill("Software");
  await button(ada, "Save").click();
  await ada.getByLabel("Your goal").fill("I want to become a software developer");
  await button(ada, "Find").click();
  const gita = tweet(ada, "Gita Example");
  await expect(async () => {
    await ada.reload();
    await expect(gita).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(gita.getByRole("listitem").first()).toContainText(/^Age \d+.*teach.*Where you are$/i);
  await expect(gita.getByRole("listitem").last()).toContainText(/^Age \d+.*develop.*Your goal$/i);
});
