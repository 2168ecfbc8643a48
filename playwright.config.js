import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

// See tests/support/fast-start.ts.
process.env.TEST_FAST_START = "1";

const onPath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
  .find(existsSync);

// 320 px is the narrowest screen that WCAG asks a page to fit.
const phone = { width: 320, height: 640 };
const desktop = { width: 1280, height: 800 };

const project = (name, viewport, javaScriptEnabled, grep) => ({
  name,
  grep,
  use: { viewport, javaScriptEnabled },
});

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.ts",
  tsconfig: "tests/tsconfig.json",
  globalSetup: "./tests/support/start-browser-demo.ts",
  // The tests share one sample business, and would take each other's slots.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  reporter: "list",
  // A test runs in the first, and a tag adds others, each of which costs time. A tag that ends in
  // "-only" selects one project instead.
  projects: [
    { ...project("phone", phone, true), grepInvert: /@[\w-]+-only/ },
    project("desktop-no-js", desktop, false, /@no-js|@everywhere/),
    project("desktop", desktop, true, /@desktop-only|@everywhere/),
    project("phone-no-js", phone, false, /@phone-no-js-only|@everywhere/),
  ],
  use: {
    // Set by the global setup, before each worker reads this file again.
    baseURL: process.env.DEMO_URL,
    // Recording a trace slows every test: ask for one with `-- --trace on`.
    screenshot: "only-on-failure",
    actionTimeout: 10_000,
    // With neither, Playwright uses the browser from `npx playwright install chromium`.
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || onPath },
  },
});
