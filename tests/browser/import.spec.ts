import { randomInt } from "node:crypto";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { answerAsOfDate, uploadCsv, waitForScreen } from "./support/imports";
import { clickButton, expectScreen, getSummaryValue } from "./support/screen";
import { signIn } from "./support/sign-in";

test("the owner corrects a column, imports, and decides on a missing account @no-js", async ({
  page,
}) => {
  const [keptNumber, missingNumber] = [randomInt(1e8, 1e9), randomInt(1e8, 1e9)];
  await signIn(page.request, "owner@example.com");
  const first = `Account,Name,ZIP,Balance\n${keptNumber},Ida Berg,2134,10\n${missingNumber},Tom Fox,2134,20`;
  await expect(await page.request.post("/api/staff/imports/accounts", { data: first })).toBeOK();

  await page.goto("/staff/imports");
  await expectScreen(page, "Import");
  await uploadCsv(
    page,
    `Account;Name;ZIP;Figure${keptNumber}\n${keptNumber};Ida Berg;2134;1.234,50`,
  );
  await waitForScreen(page, "This file can't be imported yet");
  await page.getByLabel("Balance", { exact: true }).selectOption(`Figure${keptNumber}`);
  await clickButton(page, "Preview again");
  await answerAsOfDate(page);
  await waitForScreen(page, "Check and import");
  await expect(getSummaryValue(page, "Total")).toHaveText("$1,234.50");
  await expect(page.getByRole("region", { name: "Missing from the file" })).toContainText(
    `${missingNumber}`,
  );
  await clickButton(page, "Import 1 account");
  await waitForScreen(page, "Imported");

  await clickButton(page, "Decide now");
  await expectScreen(page, "Balances to decide");
  const row = page.getByRole("listitem").filter({ hasText: `${missingNumber}` });
  await row.getByLabel("Reason").fill("Paid at the old desk.");
  await row.getByRole("button", { name: "Change to $0.00" }).click();
  await expect(row).toHaveCount(0);
});
