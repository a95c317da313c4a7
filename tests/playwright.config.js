import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "browser",
  outputDir: "../test-results",
  timeout: 60_000,
  workers: 1,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 10_000 },
});
