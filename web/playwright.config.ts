import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const find = "command -v chromium || command -v chromium-browser || command -v google-chrome || true";
  const path = process.env.PHAROS_TEST_CHROMIUM ?? execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
  if (!path) throw new Error("Put chromium on PATH, or set PHAROS_TEST_CHROMIUM to a browser of its family.");
  return path;
}

export default defineConfig({
  testDir: "test",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1280, height: 860 },
    launchOptions: { executablePath: findChromium() },
  },
});
