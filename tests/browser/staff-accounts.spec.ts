import { randomInt, randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, signIn } from "./support/sign-in";

test("staff open an account, take a payment, record a plan and uphold a dispute @no-js", async ({
  page,
  db,
}) => {
  const number = String(randomInt(1e8, 1e9));
  const fill = (label, value) => page.getByLabel(label).fill(value);
  await signIn(page.request, "support@example.com");

  await page.goto("/staff/accounts/new");
  await fill("Account number", number);
  await fill("First name", "Noor");
  await fill("Last name", "Haddad");
  await fill("ZIP code", "021");
  await fill("Email", generateEmailAddress());
  await fill("Amount", "650");
  await clickButton(page, "Open the account");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("five digits");
  await fill("ZIP code", "02140");
  await clickButton(page, "Open the account");
  const path = new URL(page.url()).pathname;

  await clickButton(page, "Record a payment");
  await fill("Amount", "50");
  await page.getByRole("radio", { name: "Check", exact: true }).check();
  await fill("Description", "Check 1042");
  await clickButton(page, "Record the payment");
  await clickButton(page, "Record a plan");
  await fill("Number of payments", "8");
  await clickButton(page, "Preview the plan");
  await expectScreen(page, "Check the plan");
  await expect(getSummaryValue(page, "Total of payments")).toHaveText("$600.00");
  await fill("How did the patient agree?", "At the desk");
  await clickButton(page, "Record this plan");
  await expect(page.getByText("$600.00 as 8 monthly payments")).toBeVisible();

  const [id, accountId] = [randomUUID(), path.split("/").at(-1)];
  await db.query(
    `WITH task AS (
       INSERT INTO "CustomerRequest" (id, reference, kind, "accountId", name, details, channel, actor, "createdAt")
       VALUES ($1, $3, 'dispute', $2, 'Noor Haddad', 'I had no X-rays.', 'phone', 'call:x', now()))
     INSERT INTO "Hold" (id, "accountId", kind, reason, "amountMinor", "customerRequestId", "placedAt")
     VALUES ($1, $2, 'dispute', 'Asked by phone', 14000, $1, now())`,
    [id, accountId, `REQ-${number}`],
  );
  await page.goto(`/staff/accounts?q=${number}`);
  await page.getByRole("link", { name: /Noor Haddad/ }).click();
  await expectScreen(page, "Noor Haddad");
  await page.goto("/staff/requests?kind=dispute");
  await expectScreen(page, "Inbox");
  await page.getByRole("link", { name: `REQ-${number}` }).click();
  await expectScreen(page, "Dispute from Noor Haddad");
  await page.getByRole("radio", { name: "Upheld, with a credit" }).check();
  await fill("Note", "Billed in error");
  await clickButton(page, "Close this request");
  await page.getByRole("link", { name: "View it" }).click();
  await expect(getSummaryValue(page, "Closed by")).toHaveText("Sam Patel");

  await page.goto(`${path}/statement`);
  await expectTitle(page, "Statement");
  await expect(page.getByRole("row", { name: "Amount now" })).toContainText("$460.00");
});
