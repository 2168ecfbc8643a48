import { expect } from "@playwright/test";
import { createWorkingDayGenerator } from "../support/working-days";
import { test } from "./support/fixtures";
import { clickButton, expectScreen } from "./support/screen";
import { signIn } from "./support/sign-in";

async function orderKit(page) {
  await page.getByLabel("Strength").selectOption("Gentle");
  await page.getByLabel("How many").fill("2");
  await clickButton(page, "Continue");
}

test("support settles a lost reply, and the customer's page changes @no-js", async ({
  page,
  customer,
  browser,
}) => {
  const [second, staffPage] = [await browser.newPage(), await browser.newPage()];
  await page.goto("/demo");
  await expectScreen(page, "Try a lost reply");
  await page.getByRole("button", { name: "Lose the reply" }).last().click();
  await expectScreen(page, "Order a whitening kit");
  await orderKit(page);
  await expectScreen(page, "Check and confirm");
  await clickButton(page, "Order a whitening kit");
  await expectScreen(page, "We are checking on this");
  const reference = page.url().split("/").at(-1);

  await signIn(second.request, customer);
  await second.goto("/tools/demo_order_whitening_kit");
  await orderKit(second);
  await expect(second).toHaveURL(`/checks/${reference}`);

  await signIn(staffPage.request, "support@example.com");
  await staffPage.goto(`/staff/inbox?q=${reference}`);
  await staffPage.getByRole("link", { name: reference }).click();
  await staffPage.getByLabel("It happened").check();
  await staffPage.getByLabel("How do you know?").fill("The shop lists it.");
  await staffPage.getByLabel("For the receipt").fill("Order 1001");
  await clickButton(staffPage, "Settle this case");
  await staffPage.getByRole("link", { name: "View it" }).click();
  await expect(staffPage.getByRole("button", { name: "Reopen this case" })).toBeVisible();

  await expect(page.getByRole("heading", { name: "It went through" })).toBeVisible({
    timeout: 10_000,
  });
  await expect(page.getByText("Order 1001")).toBeVisible();
  await page.goto("/demo");
  await expect(page.getByText(`For ${customer}`)).toHaveCount(1);
  await Promise.all([second.close(), staffPage.close()]);
});

test("a lost request settles itself, and can be asked for again", async ({ page, customer }) => {
  await page.goto("/demo");
  await page.getByRole("button", { name: "Lose the request" }).first().click();
  await page.getByLabel("Day you are coming").fill(createWorkingDayGenerator()());
  await clickButton(page, "Continue");
  await page.getByRole("button", { name: "Space 2" }).click();
  await clickButton(page, "Reserve parking");
  await expectScreen(page, "We are checking on this");
  await expect(page.getByRole("heading", { name: "It did not go through" })).toBeVisible({
    timeout: 15_000,
  });
  await expectScreen(page, "It did not go through");
  await clickButton(page, "Ask again");
  await expectScreen(page, "Reserve parking");
  await page.goto("/demo");
  await expect(page.getByText(`For ${customer}`)).toHaveCount(0);
});

test("a stale case form keeps its input and names the other resolver, and the audit log shows it", async ({
  page,
  customer,
}) => {
  await page.goto("/demo");
  await page.getByRole("button", { name: "Lose the reply" }).last().click();
  await orderKit(page);
  await clickButton(page, "Order a whitening kit");
  await signIn(page.request, "owner@example.com");
  await page.goto(`/staff/inbox?q=${customer}`);
  await expectScreen(page, "Inbox");
  await page.getByRole("link", { name: "Order a whitening kit" }).click();
  await expectScreen(page, /^Order a whitening kit for/);

  await page.keyboard.press("a");
  await expect(page.getByLabel("Assigned to")).not.toHaveValue("");
  // A key does nothing until the reloaded page has hydrated.
  await expect(async () => {
    await page.keyboard.press("c");
    await expect(page.getByLabel("It happened")).toBeFocused({ timeout: 200 });
  }).toPass();
  await page.keyboard.press("Space");
  await page.getByLabel("How do you know?").pressSequentially("I saw Jack.");

  const id = new URL(page.url()).pathname.split("/").at(-1);
  const data = { outcome: "did_not_happen", note: "Not in the shop.", version: 1 };
  await page.request.post(`/api/staff/cases/${id}/resolve`, { data });
  await expect(page.getByText("Nothing here matches that")).toBeAttached();
  await clickButton(page, "Settle this case");
  await expect(page.getByText("Alex Morgan got there first")).toBeVisible();
  await expect(page.getByLabel("Why reopen it?")).toHaveValue("I saw Jack.");
  await page.goto("/staff/audit");
  await expectScreen(page, "Audit log");
  await expect(page.getByText("Not in the shop.")).toBeVisible();
});
