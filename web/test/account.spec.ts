import { readFile } from "node:fs/promises";
import { button, choose, expect, people, test, tweet } from "./fixtures";

test("someone signs up, confirms their address, resets their password, downloads their data and leaves", async ({
  visit,
  demo,
}) => {
  const page = await visit(null, "/sign-up");
  const openLink = async (name: string) => {
    await expect.poll(() => demo.mailedLink("wren@example.org", name)).not.toBe("");
    await page.goto(await demo.mailedLink("wren@example.org", name));
  };
  await page.getByLabel("User name").fill("ADA");
  await page.getByLabel("E-mail address").fill("wren@example.org");
  await page.getByLabel("Password").fill("a first password");
  await button(page, "Sign up").click();
  await expect(page.getByLabel("User name")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("User name").fill("wren");
  await button(page, "Sign up").click();
  await page.getByLabel("What is on your mind?").fill("First words");
  await button(page, "Post").click();
  await expect(tweet(page, "First words")).toBeVisible();

  await openLink("verify-email");
  await button(page, "Confirm").click();
  await expect(page.getByText("Your address is confirmed.")).toBeVisible();
  await button(page, "Account of wren").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.getByRole("link", { name: "Sign in" }).click();
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await page.getByLabel("E-mail address", { exact: true }).fill("wren@example.org");
  await button(page, "Send the link").click();
  await openLink("reset-password");
  await page.getByLabel("New password").fill("a second password");
  await button(page, "Set the password").click();
  await expect(button(page, "Account of wren")).toBeVisible();

  await page.goto("/settings/account");
  await page.getByLabel("Present password").fill("a second password");
  await page.getByLabel("New password").fill("a third password");
  await button(page, "Change the password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await page.getByRole("link", { name: "E-mail" }).click();
  await page.getByLabel("Someone follows me").uncheck();
  await button(page, "Save").click();
  await expect(page.getByText("Your choices are saved.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Someone follows me")).not.toBeChecked();

  await page.getByRole("link", { name: "Your data" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("First words");
  await button(page, "Delete…").click();
  await page.getByLabel("Your password").fill("a third password");
  await expect(page.getByRole("dialog")).toContainText("Other people’s replies stay, with the audience that they have");
  await button(page, "Delete for good").click();
  await expect(page.getByRole("link", { name: "Sign in" })).toBeVisible();
  await page.goto("/people/wren");
  await expect(page.getByText("This profile is not available")).toBeVisible();
});

test("signing in leads on to the page that was asked for", async ({ visit }) => {
  const page = await visit(null, "/groups");
  await page.getByLabel("User name or e-mail address").fill("Chen");
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Password").fill("pharos-demo");
  await button(page, "Sign in").click();
  await expect(page.getByRole("link", { name: "Spring cohort" })).toBeVisible();
});

test("one click switches person, and nothing of the last one stays", async ({ visit }) => {
  const page = await visit(null, "/search?q=epoxy");
  await button(page, "farah").click();
  await expect(tweet(page, "Note to self")).toContainText("Only you");
  await button(page, "ada").click();
  await expect(button(page, "Account of Ada Example")).toBeVisible();
  await expect(page.getByText("Nothing was found")).toBeVisible();
});

test("a refused token is refreshed, and an ended sign-in signs out", async ({ visit, demo }) => {
  const gita = await visit("gita", "/trends");
  await gita.evaluate(() => {
    const session = JSON.parse(localStorage.getItem("pharos.session")!) as object;
    localStorage.setItem("pharos.session", JSON.stringify({ ...session, token: "expired" }));
  });
  await gita.goto("/settings");
  await expect(gita.getByLabel("User name")).toHaveValue("gita");
  await demo.call(people.gita, "mutation { logout(everywhere: true) }");
  await expect(gita.getByRole("heading", { name: "Sign in" })).toBeVisible();

  for (const damaged of ["{", "{}"]) {
    await gita.evaluate((text) => localStorage.setItem("pharos.session", text), damaged);
    await gita.reload();
    await expect(gita.getByRole("heading", { name: "Sign in" })).toBeVisible();
  }
});

test("a block hides someone's tweets until it is lifted", async ({ visit }) => {
  const hugo = await visit("hugo", "/people/dara");
  await expect(tweet(hugo, "bilge pump")).toBeVisible();
  await choose(hugo.locator(".profile"), "Block");
  await button(hugo, "Block").click();
  await expect(hugo.getByText("No tweets to show")).toBeVisible();
  await hugo.goto("/settings/blocks");
  await button(hugo, "Unblock").click();
  await expect(hugo.getByText("Dara Instance")).toHaveCount(0);
  await hugo.goto("/people/dara");
  await button(hugo, "Follow Dara Instance").click();
  await hugo.getByRole("link", { name: "Followers" }).click();
  await expect(hugo.getByRole("main").getByRole("link", { name: "Hugo Sample" })).toBeVisible();
});

test("a report reaches the administrators, who remove the tweet and say why", async ({ visit, demo }) => {
  const permissions = {
    inheritViewPermissions: false,
    inheritEditPermissions: true,
    viewPermissionsUserIds: [people.farah],
  };
  const id = await demo.post(people.emil, { content: "Buy my oars", permissions });
  const farah = await visit("farah", `/tweet/${id}`);
  await choose(tweet(farah, "Buy my oars"), "Report");
  await button(farah, "Report").click();
  await expect(farah.getByText("The administrators have your report")).toBeVisible();

  const ada = await visit("ada", "/admin");
  await button(tweet(ada, "Buy my oars"), "Remove the tweet…").click();
  await ada.getByLabel("Reason").fill("No selling here");
  await button(ada, "Remove").click();
  await expect(ada.getByText("Buy my oars")).toHaveCount(0);
  await expect(farah.getByText("This tweet is not available")).toBeVisible();
  await expect((await visit("emil", "/notifications")).getByText("No selling here")).toBeVisible();
});

test("a reported picture whose address has expired gets a new one", async ({ visit, demo }) => {
  const emil = await visit("emil");
  const composer = emil.getByRole("form", { name: "New tweet" });
  const buffer = await composer.screenshot();
  await composer.locator("input[type=file]").setInputFiles({ name: "oar.png", mimeType: "image/png", buffer });
  await composer.getByLabel("Description of picture 1").fill("An oar");
  await button(composer, "Post").click();
  await expect(emil.getByRole("article").getByRole("img", { name: "An oar" })).toBeVisible();
  const latest = "{ paginateTweets(limit: 1) { nodes { id } } }";
  const { paginateTweets } = await demo.call<{ paginateTweets: { nodes: object[] } }>(people.farah, latest);
  await demo.call(people.farah, "mutation($id: ID!) { reportTweet(id: $id) }", paginateTweets.nodes[0]);

  const ada = await visit("ada", "/trends");
  await ada.route("/graphql", async (route) => {
    if (!route.request().postData()?.includes("query Queue")) return route.continue();
    const body = await (await route.fetch()).text();
    expect(body).toContain("?pass=");
    await route.fulfill({ contentType: "application/json", body: body.replaceAll("?pass=", "?pass=x") });
  });
  await ada.goto("/admin");
  const picture = ada.getByRole("img", { name: "An oar" });
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
});

test("the app asks again who is signed in, after an outage", async ({ visit }) => {
  const ada = await visit("ada", "/trends");
  await expect(button(ada, "Account of Ada Example")).toBeVisible();
  let failures = 0;
  await ada.route("/graphql", (route) =>
    route.request().postData()?.includes("query Me ") && failures++ < 2 ? route.abort() : route.continue(),
  );
  await ada.reload();
  await expect(button(ada, "Account of Ada Example")).toBeVisible();
  await expect(ada.getByRole("link", { name: "Moderation" })).toBeVisible();
  expect(failures).toBeGreaterThan(2);
});
