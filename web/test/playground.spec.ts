import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";

/** Unpacks the npm package that a CDN address names. The page's own hashes check the file. */
function copyOf(url: string) {
  const [, name = "", file = ""] = /\/npm\/([^/]+)\/(.+)/.exec(url) ?? [];
  const folder = join(import.meta.dirname, "../node_modules/.cache/cdn", name);
  if (!existsSync(join(folder, "package"))) {
    mkdirSync(folder, { recursive: true });
    const archive = execFileSync("npm", ["pack", "--silent", name, "--pack-destination", folder], {
      encoding: "utf8",
    }).trim();
    execFileSync("tar", ["xzf", archive], { cwd: folder });
  }
  return join(folder, "package", file);
}

test("a query runs in the playground", async ({ visit }) => {
  const page = await visit(null, "/trends");
  await page.route("https://cdn.jsdelivr.net/**", (route) =>
    route.fulfill({ path: copyOf(route.request().url()), headers: { "Access-Control-Allow-Origin": "*" } }),
  );
  await page.goto("/playground");
  await page.getByRole("button", { name: /Execute query/ }).click();
  await expect(page.getByRole("region", { name: "Result Window" })).toContainText(/"paginateTweets".*"content"/s);
});
