import { expect, test, type Page } from "@playwright/test";
import { findAxeViolations } from "./axe";

/** Clicks the button or link with `name`, and waits for the next page to load. */
export async function clickButton(page: Page, name: string) {
  const role = { name, exact: true };
  const control = page.getByRole("button", role).or(page.getByRole("link", role));
  await Promise.all([page.waitForEvent("load"), control.click()]);
}

export async function expectTitle(page: Page, title: string | RegExp) {
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
}

export function measureOverflowPx(page: Page) {
  return page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth);
}

/** Next appends its route announcer in an effect of the root component. */
export async function waitForHydration(page: Page) {
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
}

/** The keys of the screens in which axe found no violation, in this worker. */
const checkedScreenKeys = new Set<string>();

/**
 * Identifies a screen by its title and its distinct elements, so that an error message or an open
 * panel makes another screen, and other text or another row count does not.
 */
function getScreenKey(page: Page) {
  return page.evaluate(() => {
    const signatures = [...document.body.querySelectorAll(":not(script)")].map((element) =>
      [element.tagName, element.role, element.classList, element.getAttributeNames()].join(),
    );
    return [innerWidth, document.title, ...[...new Set(signatures)].sort()].join("\n");
  });
}

/** The page has this title and fits its window, and axe, which needs JavaScript, finds nothing. */
export async function expectScreen(page: Page, title: string | RegExp) {
  await expectTitle(page, title);
  expect(await measureOverflowPx(page), "horizontal overflow").toBe(0);
  if (!test.info().project.use.javaScriptEnabled) return;
  const screenKey = await getScreenKey(page);
  if (checkedScreenKeys.has(screenKey)) return;
  expect(await findAxeViolations(page), "axe violations").toEqual([]);
  checkedScreenKeys.add(screenKey);
}

/** The value beside a label on a check page or a receipt. */
export function getSummaryValue(page: Page, label: string) {
  return page.locator(`dt:text-is("${label}") + dd`);
}
