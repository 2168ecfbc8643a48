import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { generateReference } from "@/lib/shared/text/reference";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { test } from "./support/fixtures";
import { clickButton, expectScreen, getSummaryValue } from "./support/screen";
import { generateEmailAddress, signIn } from "./support/sign-in";

test("a new patient pays $180 at checkout, insurance pays $600 of $720, and her bill shows $120 @no-js", async ({
  page,
  db,
}) => {
  const [id, email, reference] = [randomUUID(), generateEmailAddress(), generateReference("APT")];
  await db.query(
    `WITH person AS (
       INSERT INTO "Person" (id, name, email, "staffAlert") VALUES ($1, 'Ana Silva', $2, 'Latex allergy'))
     INSERT INTO "Appointment" (id, reference, "personId", "serviceId", "providerId", "startsAt", "endsAt", "priceMinor", channel)
     SELECT $1, $3, $1, s.id, p.id, now() - interval '1 day', now() - interval '23 hours', 8500, 'staff'
     FROM "Service" s, "Provider" p WHERE s.name = 'Filling' AND p.name = 'Dr. Rivera'`,
    [id, email, reference],
  );
  const fillField = (label, value) => page.getByLabel(label, { exact: true }).fill(value);
  const getRow = (name) => page.getByRole("row", { name });

  await signIn(page.request, "support@example.com");
  await page.goto(`/staff/appointments/${reference}`);
  await clickButton(page, "Check in");
  await clickButton(page, "Check out");
  await expectScreen(page, "Check out Ana Silva");
  await expect(page.getByText("Latex allergy")).toBeVisible();
  await expect(getSummaryValue(page, "Billed to")).toContainText("first charge opens this account");
  await fillField("Description", "Crown");
  await fillField("Amount", "900");
  await fillField("Expected from insurance", "720");
  await fillField("Check", "180");
  await clickButton(page, "Check out");
  await expect(page.getByRole("link", { name: "Enter the check's number." })).toBeVisible();
  await fillField("Check number", "1042");
  await clickButton(page, "Check out");

  await expectScreen(page, "Receipt");
  await expect(getRow("Check 1042")).toContainText("$180.00");
  await expect(getRow("Expected from insurance")).toContainText("$720.00");
  await expect(getRow("Left to pay")).toContainText("$0.00");
  const [, statementCode] = /statement code ([\w-]+)/.exec(
    await page.getByRole("article").innerText(),
  );
  await clickButton(page, `Email to ${email}`);
  await expect(page.getByText("The receipt is being emailed")).toBeVisible();

  await clickButton(page, "Open the account");
  await clickButton(page, "Post insurance Crown");
  await fillField("Insurance paid", "600");
  await clickButton(page, "Review");
  await clickButton(page, "Post $600.00");

  await page.context().clearCookies();
  await signIn(page.request, email);
  await page.goto("/billing");
  await fillField("Statement code", statementCode);
  await clickButton(page, "Use this code");
  const dueDate = addDays(getLocalDate(Date.now(), "America/New_York"), 30);
  await expect(page.getByRole("heading", { name: "$120.00 is due" })).toBeVisible();
  await expect(page.getByText(`Please pay by ${formatDate(dueDate)}.`)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/overdue/i);
});
