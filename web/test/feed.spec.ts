import { button, expect, people, subscribed, test, tweet } from "./fixtures";

test("a picture is uploaded, described and shown to the tweet's audience alone", async ({ visit, request, demo }) => {
  const ada = await visit("ada");
  const composer = ada.getByRole("form", { name: "New tweet" });
  const buffer = await composer.screenshot();
  await composer
    .locator("input[type=file]")
    .setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await expect(ada.getByText(/^notes\.png: /)).toBeVisible();
  await composer.locator("input[type=file]").setInputFiles({ name: "form.png", mimeType: "image/png", buffer });
  await composer.getByLabel("Description of picture 1").fill("An empty form");
  await button(composer, "Audience").click();
  await composer.getByRole("group", { name: "Who can see it" }).getByLabel("Only me").check();
  await button(composer, "Post").click();

  const picture = ada.getByRole("article").getByRole("img", { name: "An empty form" });
  await picture.scrollIntoViewIfNeeded();
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(500);
  const unsigned = (await picture.getAttribute("src"))?.split("?")[0];
  expect((await request.get(demo.url + unsigned)).status()).toBe(404);

  // An address that has expired is replaced.
  await ada.route("/graphql", async (route) => {
    const body = await (await route.fetch()).text();
    const isFeed = route.request().postData()?.includes("query Home");
    await route.fulfill({
      contentType: "application/json",
      body: isFeed ? body.replaceAll(`${unsigned}?`, `${unsigned}?x`) : body,
    });
  });
  await ada.goto("/latest");
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(500);
});

test("new tweets and notifications arrive without a reload", async ({ visit, demo }) => {
  const ada = await visit("ada", "/trends");
  await subscribed(ada, "Arrivals", () => ada.goto("/following"));
  await expect(ada.getByRole("article").first()).toBeVisible();
  await demo.call(people.ada, "mutation { markAllNotificationsRead }");
  await demo.post(people.emil, { content: "Not from a followee" });
  await demo.post(people.ben, { content: "The kettle is on, @ada" });

  await expect(ada.getByRole("link", { name: /Notifications 1 unread/ })).toBeVisible();
  await button(ada, "Show 1 new tweet").click();
  await expect(ada.getByRole("article").first()).toContainText("The kettle is on");
  await ada.getByRole("link", { name: /Notifications/ }).click();
  await ada.getByRole("link", { name: "Ben Sample mentioned you" }).click();
  await expect(tweet(ada, "The kettle is on")).toBeVisible();
  await expect(ada.getByRole("link", { name: "Notifications", exact: true })).toBeVisible();
});

test("markup in a tweet stays text", async ({ visit, demo }) => {
  const markup = `<img src=x onerror="document.title='run'"><script>document.title='run'</script><b>bold</b> javascript:alert(1)`;
  const id = await demo.post(people.ben, {
    content: `${markup} https://example.org/a #safe`,
    title: "<i>title</i>",
    location: "<hr>",
  });
  const card = (await visit(null, `/tweet/${id}`)).getByRole("article");
  for (const text of [markup, "<i>title</i>", "<hr>"]) await expect(card).toContainText(text);
  await expect(card.locator("img, script, b, i, hr, a[href^=javascript]")).toHaveCount(0);
  await expect(card.getByRole("link", { name: "https://example.org/a" })).toHaveAttribute(
    "href",
    "https://example.org/a",
  );
  await card.getByRole("link", { name: "#safe" }).click();
  await expect(card.page()).toHaveURL(/hashtag=%23safe/);
  await expect(card).toContainText(markup);
});

test("a list grows as it scrolls, and reports in batches only what was on the screen", async ({ visit, demo }) => {
  const ids: string[] = [];
  for (let n = 1; n <= 25; n++) ids.unshift(await demo.post(people.hugo, { content: `Scale ${n} #scales` }));
  const farah = await visit("farah", "/trends");
  const batches: string[][] = [];
  farah.on("request", (request) => {
    const body = request.postDataJSON() as {
      operationName?: string;
      variables: { events: { tweetId: string }[] };
    } | null;
    if (body?.operationName === "Track") batches.push(body.variables.events.map(({ tweetId }) => tweetId));
  });
  await farah.goto("/search?hashtag=scales");
  await expect(farah.getByRole("article")).toHaveCount(20);
  await expect.poll(() => batches.length).toBe(1);
  expect(batches[0]).toEqual(expect.arrayContaining(ids.slice(0, 3)));
  expect(ids.slice(0, 9)).toEqual(expect.arrayContaining(batches[0]!));

  await farah.keyboard.press("End");
  await expect(farah.getByRole("article")).toHaveCount(25);
  await tweet(farah, "Scale 1 #").getByRole("link", { name: "just now" }).click();
  await expect(farah.getByRole("heading", { name: "Conversation" })).toBeVisible();
  await farah.goBack();
  await expect(tweet(farah, "Scale 1 #")).toBeInViewport();
});

test("liking, saving, opening and searching are remembered", async ({ visit }) => {
  const emil = await visit("emil", "/search");
  await emil.getByLabel("Search for").fill("mahogany");
  await emil.keyboard.press("Enter");
  const found = tweet(emil, "Forty winters");
  await button(found, "Like, 5 likes").click();
  await expect(button(found, "Like, 4 likes")).toHaveAttribute("aria-pressed", "false");
  await button(found, "Save to favourites").click();
  const tracked = emil.waitForResponse((response) => response.request().postData()?.includes("CLICKED") ?? false);
  await found.getByText("Forty winters").click({ position: { x: 5, y: 5 } });
  await tracked;

  await emil.getByRole("link", { name: "Saved" }).click();
  await expect(emil.getByRole("article").first()).toContainText("Forty winters");
  await emil.getByRole("link", { name: "History" }).click();
  await expect(emil.getByRole("article").first()).toContainText("Forty winters");
  await emil.getByRole("link", { name: "Search" }).click();
  await expect(button(emil, "mahogany")).toBeVisible();
});

test("a failed page says so, and can be tried again", async ({ visit }) => {
  const page = await visit(null, "/trends");
  await page.route("/graphql", (route) => route.abort());
  await page.getByRole("link", { name: "Home" }).click();
  await expect(page.getByRole("heading", { name: "Home" })).toBeAttached(); // the page before it may have failed too
  await expect(page.getByRole("main")).toContainText("The server cannot be reached");
  await page.unroute("/graphql");
  await button(page.getByRole("main"), "Try again").click();
  await expect(page.getByRole("article").first()).toBeVisible();
});

test("a feed that is chosen again is read again, and a revoked tweet does not come back with Back", async ({
  visit,
  demo,
}) => {
  const id = await demo.post(people.ben, { content: "Soon withdrawn" });
  const page = await visit("dara", "/latest");
  await expect(tweet(page, "Soon withdrawn")).toBeVisible();
  await page.getByRole("link", { name: "Groups" }).click();
  await expect(page.getByRole("heading", { name: "Groups" })).toBeVisible();
  await page.waitForTimeout(600); // until it is no longer watched
  await demo.call(people.ben, "mutation($id: ID!) { removeTweet(id: $id) }", { id });
  await page.goBack();
  await expect(page.getByRole("article").first()).not.toContainText("Soon withdrawn");

  await page.getByRole("link", { name: "Following" }).click();
  await demo.post(people.dara, { content: "Written elsewhere" });
  await page.getByRole("link", { name: "Latest" }).click();
  await expect(tweet(page, "Written elsewhere")).toBeVisible();
});

test("a new notification leaves the later pages in place", async ({ visit, demo }) => {
  for (let n = 1; n <= 22; n++) await demo.post(1 + (n % 4), { content: `Call ${n} for @emil` });
  const emil = await visit("emil", "/trends");
  await subscribed(emil, "NotificationAdded", () => emil.goto("/notifications"));
  await emil.getByText("Call 4 for").scrollIntoViewIfNeeded();
  await expect(emil.getByText("Call 1 for")).toBeAttached();
  await emil.keyboard.press("Home");
  await expect(emil.getByText("Call 22 for")).toBeInViewport();
  const oldest = await emil.getByText("Call 1 for").elementHandle();
  await demo.post(people.ada, { content: "Last call for @emil" });
  await expect(emil.getByText("Last call for")).toBeVisible();
  expect(await oldest?.evaluate((element) => element.isConnected)).toBe(true);
});

test("posting again after a lost answer makes one tweet", async ({ visit, demo }) => {
  const chen = await visit("chen");
  await chen.getByLabel("What is on your mind?").fill("Said once #once");
  await chen.route("/graphql", async (route) => {
    if (!route.request().postData()?.includes("Said once")) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await button(chen, "Post").click();
  await expect(chen.getByRole("alert")).toContainText("The server cannot be reached");
  await chen.unrouteAll({ behavior: "wait" });
  await button(chen, "Post").click();
  await expect(tweet(chen, "Said once")).toBeVisible();
  const found = await demo.call(people.chen, `{ paginateTweets(filter: { hashtag: "once" }) { nodes { content } } }`);
  expect(found).toEqual({ paginateTweets: { nodes: [{ content: "Said once #once" }] } });
});
