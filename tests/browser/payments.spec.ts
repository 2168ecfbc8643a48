import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { seedAccount } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, postJson, signIn } from "./support/sign-in";

test("a customer pays, turns on autopay, and a lost reply charges once", async ({
  page,
  customer,
  db,
  request: anonymousRequest,
}) => {
  const { id, zip } = await seedAccount(db, customer);
  await postJson(page.request, "/api/runtime/invoke", {
    tool: "verify_identity",
    arguments: { account_last4: "4321", zip },
  });
  await page.goto("/billing");
  await page.getByLabel("3 monthly payments").check();
  await clickButton(page, "Review plan");
  await clickButton(page, "Agree to pay $1,240.50");
  await clickButton(page, "Make a payment");

  await expect(page.getByLabel("Also turn on autopay")).not.toBeChecked();
  await page.getByLabel("Also turn on autopay").check();
  await clickButton(page, "Pay $413.50");
  await expectScreen(page, "Check your payment");
  await expect(page.getByText("I authorize")).toBeVisible();
  await clickButton(page, "Agree and pay $413.50");
  await expectScreen(page, "Stand-in for Stripe");
  await clickButton(page, "Pretend to pay $413.50");
  await expectScreen(page, "You paid $413.50");

  const returned = await anonymousRequest.get(
    `/api/payments/${page.url().split("/").at(-1)}/return`,
  );
  expect(returned.url()).toMatch(/\/billing\/thanks$/);
  expect(await returned.text()).not.toContain("413.50");

  await clickButton(page, "Back to billing");
  await expectScreen(page, "Your next payment is $413.50");
  await expect(getSummaryValue(page, "Next charge")).toContainText("$413.50");

  await page.goto("/demo");
  const charges = page.getByRole("cell", { name: "$413.50" });
  const before = await charges.count();
  await clickButton(page, "Charge, and lose the reply");
  await expect(page).toHaveURL(/\/checks\//);
  await page.getByRole("link", { name: "See your receipt" }).click({ timeout: 15_000 });
  await expect(getSummaryValue(page, "Balance now")).toHaveText("$413.50");
  await page.goto("/demo");
  await expect(charges).toHaveCount(before + 1);

  await signIn(page.request, "owner@example.com");
  await page.goto(`/staff/accounts/${id}`);
  await expect(page.getByRole("link", { name: /^Void .*payment/ })).toHaveCount(0);
  await page
    .getByRole("link", { name: /^Refund / })
    .first()
    .click();
  await page.getByLabel("Amount to refund").fill("13.50");
  await page.getByLabel("Why?").fill("Asked for it back.");
  await clickButton(page, "Send the refund");
  await expectScreen(page, "Robin Vale");
  await expect(page.getByText("$427.00").first()).toBeVisible();
});

test("Pay in an older tab does not charge an account that another tab verified", async ({
  page,
  customer,
  db,
}) => {
  const accounts = [await seedAccount(db, customer), await seedAccount(db, customer)];
  const verifyAccount = ({ zip }) =>
    postJson(page.request, "/api/runtime/invoke", {
      tool: "verify_identity",
      arguments: { account_last4: "4321", zip },
    });
  await verifyAccount(accounts[0]);
  await page.goto("/billing");
  await verifyAccount(accounts[1]);

  await clickButton(page, "Pay $1,240.50");
  await expect(page.getByLabel("Last four digits")).toBeVisible();
  const session = await (await page.request.get("/api/runtime")).json();
  expect(session.status).not.toBe("needs_confirmation");
});

test("one press of Pay opens Checkout, and the receipt's link survives sign-in and verification @phone-no-js-only", async ({
  page,
  db,
}) => {
  const email = generateEmailAddress();
  const { id, zip } = await seedAccount(db, email);
  const verifyIdentity = async (zipCode) => {
    await page.getByLabel("Last four digits").fill("4321");
    await page.getByLabel("ZIP code").fill(zipCode);
    await clickButton(page, "Show my account");
  };
  await signIn(page.request, email);
  await page.goto("/");
  await clickButton(page, "Pay my bill");
  await verifyIdentity(zip);
  await expect(page.getByRole("button", { name: "Pay $1,240.50" })).toBeInViewport({ ratio: 1 });
  await clickButton(page, "Pay $1,240.50");
  await expectTitle(page, "Stand-in for Stripe");
  await page.goto("/billing");
  await clickButton(page, "Finish it");
  await clickButton(page, "Pay $1,240.50 with Stripe");
  await page.goto("/billing");
  await clickButton(page, "Pay $1,240.50");
  await clickButton(page, "Pretend to pay $1,240.50");
  await expectTitle(page, "You paid $1,240.50");
  const { rows } = await db.query(
    `SELECT state FROM "Payment" WHERE "accountId" = $1 AND state <> 'failed'`,
    [id],
  );
  expect(rows).toEqual([{ state: "moved" }]);

  const receiptUrl = page.url();
  await page.context().clearCookies();
  await page.goto(receiptUrl);
  await page.getByLabel("Email address").fill(email);
  await clickButton(page, "Email me a code");
  // The receipt email may be newer than the sign-in email.
  const mailbox = await page.context().newPage();
  await mailbox.goto("/demo/mail");
  const messages = mailbox.getByRole("article").filter({ hasText: email });
  const text = await messages.filter({ hasText: /code is \d{8}/i }).innerText();
  await mailbox.close();
  await page.getByLabel("8-digit code").fill(/code is (\d{8})/i.exec(text)[1]);
  await clickButton(page, "Sign in with this code");
  await verifyIdentity("99999");
  await verifyIdentity(zip);
  await expect(page).toHaveURL(receiptUrl);
  await expectTitle(page, "You paid $1,240.50");
});
