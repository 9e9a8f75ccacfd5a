import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const looks = {
  desktop: { colorScheme: "light" },
  phone: { colorScheme: "dark", viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
} as const;

/** Checks a page as it stands. With PHAROS_TEST_SCREENSHOTS set, it also leaves a picture in that folder. */
export async function inspect(page: Page, name: string) {
  await expect(page.getByRole("status", { name: "Loading" }).and(page.locator(":not(.list ~ * *)"))).toHaveCount(0);
  const folder = process.env.PHAROS_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name.replace(/\W+/g, "-").slice(0, 40)}.png` });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
      name,
    )
    .toEqual([]);
  const overhang = await page.evaluate(() => document.documentElement.scrollWidth - visualViewport!.width);
  expect.soft(overhang, `${name} is wider than the window`).toBeLessThanOrEqual(0);
}
