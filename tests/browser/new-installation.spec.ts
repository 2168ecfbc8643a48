import { expect } from "@playwright/test";
import { test } from "./support/new-installation";
import { clickButton, expectScreen } from "./support/screen";

test("a new installation says that it isn't open, and its link makes the owner", async ({
  page,
  site,
}) => {
  await page.goto(site.url);
  await expectScreen(page, "Book an appointment");
  await expect(page.getByText("Online booking isn't open yet")).toBeVisible();
  await clickButton(page, "Sign in");
  await page.getByText("I work here").click();
  await expectScreen(page, "Signing in isn't open yet");

  await page.goto(`${site.url}/first-owner?token=replaced`);
  await page.getByLabel("Your email address").fill("owner@example.com");
  await clickButton(page, "Make me the owner");
  await expectScreen(page, "Become the owner");
  await expect(page.getByText("This link has been used or replaced")).toBeVisible();

  await page.goto(await site.waitForOutput(/http\S+first-owner\S+/));
  await expectScreen(page, "Become the owner");
  await page.getByLabel("Your email address").fill("owner@example.com");
  await clickButton(page, "Make me the owner");
  await expectScreen(page, "Welcome");
});
