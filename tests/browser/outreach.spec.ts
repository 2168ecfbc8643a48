import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { clickButton, expectScreen } from "./support/screen";
import { signIn } from "./support/sign-in";

test("the owner edits the sequence, and turns reminders on after a preview @no-js", async ({
  page,
}) => {
  await signIn(page.request, "owner@example.com");
  await page.goto("/staff/outreach");
  await expectScreen(page, "Outreach");

  await clickButton(page, "Change the sequence and the grace period");
  await page.getByLabel("Most calls in 7 days").fill("8");
  await clickButton(page, "Save the sequence");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("from 1 to 7");
  await expectScreen(page, "The sequence");
  await page.getByLabel("Most calls in 7 days").fill("3");
  await clickButton(page, "Save the sequence");

  await clickButton(page, "Preview calls");
  await expect(page.getByRole("button", { name: /Turn on/ })).toHaveCount(0);
  await page.goBack();
  await clickButton(page, "Preview emails");
  await expectScreen(page, "Reminder emails: preview");
  await clickButton(page, "Turn on reminder emails");
  await clickButton(page, "Turn off emails");
  await expect(page.getByRole("heading", { name: "Reminder emails Off" })).toBeVisible();
});
