import { expect, test } from "@playwright/test";
import { findAxeViolations } from "./support/axe";

test("the accessibility scan reports a violation", async ({ page }) => {
  await page.setContent(
    `<!doctype html><html lang="en"><title>Page</title><main><h1>Page</h1><button></button></main>`,
  );
  expect(await findAxeViolations(page)).toContain("button-name: <button></button>");
});
