import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { seedAccount } from "./support/records";
import { clickButton, expectScreen, getSummaryValue } from "./support/screen";

async function verifyIdentity(page, zip) {
  await page.getByLabel("Last four digits").fill("4321");
  await page.getByLabel("ZIP code").fill(zip);
  await clickButton(page, "Show my account");
}

test("a customer verifies, agrees a plan and keeps a copy @no-js", async ({
  page,
  customer,
  db,
}) => {
  const { id, zip } = await seedAccount(db, customer);
  await page.goto("/billing");
  await expectScreen(page, "Billing");
  await verifyIdentity(page, "99999");
  await expect(page.getByText("could not be confirmed")).toBeVisible();
  await verifyIdentity(page, zip);
  await expectScreen(page, "Your share is $1,240.50");

  await page.getByLabel("6 monthly payments").check();
  await page.getByText("Pay a different amount").click();
  await page.getByLabel("Amount of each payment").fill("50");
  await clickButton(page, "Review plan");
  await expect(page.getByRole("link", { name: "$206.75 does" })).toBeVisible();
  await expect(page.getByLabel("6 monthly payments")).toBeChecked();
  await page.getByLabel("Amount of each payment").fill("");
  await clickButton(page, "Review plan");
  await expectScreen(page, "Check your plan");
  await expect(getSummaryValue(page, "Annual percentage rate")).toHaveText("0%");
  await expect(page.getByRole("cell", { name: "$206.75" })).toHaveCount(6);

  await clickButton(page, "Agree to pay $1,240.50");
  await expectScreen(page, "Your payment plan");
  await page.goto("/billing");
  await expect(page.getByRole("heading", { name: "Your plan" })).toBeVisible();
  expect((await db.query(`SELECT FROM "PaymentPlan" WHERE "accountId" = $1`, [id])).rowCount).toBe(
    1,
  );
});

test("an account with no email is claimed by its code, and disputed", async ({
  page,
  customer,
  db,
}) => {
  const { zip, claimCode } = await seedAccount(db, null);
  await page.goto("/tools/record_dispute");
  await verifyIdentity(page, zip);
  await expect(page.getByText("could not be confirmed")).toBeVisible();
  await page.getByLabel("Statement code").fill(claimCode.toLowerCase());
  await clickButton(page, "Use this code");

  await expectScreen(page, "Dispute this bill");
  await page.getByLabel("What is wrong").fill(`${customer} had no X-rays.`);
  await page.getByLabel("Amount in dispute").fill("140.50");
  await clickButton(page, "Continue");
  await expectScreen(page, "Check and confirm");
  await clickButton(page, "Dispute this bill");
  await expectScreen(page, "We have your request");
  await page.goto("/billing");
  await expect(page.getByText("leaves out the $140.50 in dispute")).toBeVisible();
  await expect(page.getByRole("button", { name: "Pay $1,100.00" })).toBeVisible();
});
