import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { seedAccount } from "./support/records";
import { renderReminderEmail } from "./support/reminder-email";
import { clickButton, expectScreen } from "./support/screen";
import { generateEmailAddress, signIn } from "./support/sign-in";

test("three taps lead from a reminder to Stripe @everywhere", async ({ page, db }) => {
  const { id } = await seedAccount(db, generateEmailAddress());
  await db.query(
    `INSERT INTO "Person" (id, name, "dateOfBirth") VALUES ($1, 'Robin Vale', '1980-02-29')`,
    [id],
  );
  await db.query(`UPDATE "Account" SET "holderId" = id WHERE id = $1`, [id]);
  const { html, action } = await renderReminderEmail(id);

  // A mail scanner's request.
  const scanned = await page.request.get(action.url);
  expect(await scanned.text()).not.toMatch(/Robin|1,240|1980-02/);
  expect(await page.context().cookies()).toEqual([]);

  let tapCount = 0;
  const tapButton = (name: string) => (tapCount++, clickButton(page, name));
  await page.setContent(html);
  await tapButton(action.label);
  await expectScreen(page, "Confirm it's you");
  await page.getByLabel("Date of birth").fill("1980-02-29");
  await tapButton("Continue");
  await expectScreen(page, /\$1,240\.50/);
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveCount(1);
  await expect(page.getByRole("link", { name: /my data|another account/ })).toHaveCount(0);
  await tapButton("Pay $1,240.50");
  await expectScreen(page, "Stand-in for Stripe");
  expect(tapCount).toBe(3);

  await clickButton(page, "Pretend to pay $1,240.50");
  await expectScreen(page, "You paid $1,240.50");
  await page.goto("/appointments");
  await expect(page).toHaveURL(/\/sign-in\?/);
});

test("three wrong answers lead to the ordinary sign-in", async ({ page, db }) => {
  const { id } = await seedAccount(db, generateEmailAddress());
  await page.goto((await renderReminderEmail(id)).action.url);
  for (const advice of ["2 more times", "1 more time", "this link is locked"]) {
    await page.getByLabel("ZIP code").fill("00501");
    await clickButton(page, "Continue");
    await expect(page.getByRole("main")).toContainText(advice);
  }
  await expectScreen(page, "Sign in to see your account");
  await clickButton(page, "Sign in with your email");
  await expect(page).toHaveURL(/\/sign-in\?next=%2Fbilling$/);

  await signIn(page.request, "owner@example.com");
  await page.goto(`/staff/accounts/${id}`);
  await expect(page.getByText("Its bill links and QR codes")).toContainText("Locked");
  await page.goto(`/staff/accounts/${id}/statement`);
  await expect(page.getByRole("img", { name: "QR code that opens this bill" })).toBeVisible();
});
