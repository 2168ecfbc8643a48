import { expect, type Page } from "@playwright/test";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { createWorkingDayGenerator } from "../support/working-days";
import { test } from "./support/fixtures";
import { listCustomerAppointments, seedAccount } from "./support/records";
import { clickButton, expectScreen, getSummaryValue } from "./support/screen";

async function sendMessage(page: Page, message: string, expectedReply: string | RegExp) {
  await page.getByLabel("Your message").fill(message);
  await page.getByRole("button", { name: "Send" }).click();
  await expect(
    page.locator("#latest ~ li").filter({ hasText: expectedReply }).first(),
  ).toBeVisible();
  await expect(page.getByLabel("Your message")).toBeEditable();
}

/** The newest message, `choiceName` and the input are all within the window. */
async function expectInView(page: Page, choiceName: string) {
  const newestMessage = page.locator("#latest ~ li:has(> bdi)").last();
  const choice = page.getByRole("button", { name: choiceName, exact: true });
  for (const locator of [newestMessage, choice, page.getByLabel("Your message")])
    await expect(locator).toBeInViewport({ ratio: 0.99 });
}

test("a parent who types badly on a phone ends with the appointments that she meant @no-js", async ({
  page,
  customer,
  db,
}) => {
  await page.setViewportSize({ width: 390, height: 664 });
  const nextWorkingDay = createWorkingDayGenerator();
  const [firstDay, secondDay] = [nextWorkingDay(), nextWorkingDay()].map(formatDateWithoutYear);
  await page.goto("/chat");
  await sendMessage(page, `i need a consultaton ${firstDay}`, "Choose a time");
  await expectInView(page, await page.locator("#times button").first().innerText());
  await sendMessage(page, "3:30", "Check and confirm");
  await sendMessage(page, "yes", "press its button");
  expect(await listCustomerAppointments(db, customer)).toEqual([]);
  await clickButton(page, "Book this appointment");

  await sendMessage(
    page,
    `my daugter Emma Vale needs a consultation ${firstDay} at 2:30`,
    "Emma Vale",
  );
  await expectInView(page, "Book this appointment");
  await expectScreen(page, "Chat");
  await clickButton(page, "Book this appointment");
  await sendMessage(page, `oh wait can we do ${secondDay} at 3:30 insted`, "Check the new time");
  await sendMessage(page, "do u take insurence?", /insurance/i);
  await expectInView(page, "Reschedule this appointment");
  await clickButton(page, "Reschedule this appointment");

  await sendMessage(page, "cancle my own appointmnet", "Cancel this appointment?");
  await clickButton(page, "Cancel this appointment");
  await expect(page.getByText("has since been canceled")).toHaveCount(1);
  await expect(page.getByText("has since changed")).toHaveCount(1);
  await expect(page.getByText("is booked")).toHaveCount(0);

  await sendMessage(page, "can i talk to a real persn", "our staff can reply here");
  await clickButton(page, "Chat with our staff");
  await expectScreen(page, "Chat with our staff");
  expect(await listCustomerAppointments(db, customer)).toMatchObject([
    { status: "cancelled" },
    { status: "booked", person: "Emma Vale", revision: 1 },
  ]);
  const [, { reference }] = await listCustomerAppointments(db, customer);
  await page.goto(`/appointments/${reference}`);
  await expect(getSummaryValue(page, "When")).toContainText(new RegExp(`${secondDay}.* 3:30 PM`));
  // Releases the slot for the next project's run.
  await clickButton(page, "Cancel appointment");
  await clickButton(page, "Cancel this appointment");
});

test("a plan is agreed by typing, with a detour and a correction", async ({
  page,
  customer,
  db,
}) => {
  const { id, zip } = await seedAccount(db, customer);
  await page.goto("/chat");
  await sendMessage(page, "Can I set up a payment plan?", "last four digits");
  await sendMessage(page, `4321, ${zip}`, "$1,240.50");
  await expect(page.getByRole("status")).toContainText("$1,240.50");
  await expect(page.getByText(zip)).toHaveCount(0);
  await sendMessage(page, "six payments", "$206.75");
  await sendMessage(page, "thanks", "You're welcome");
  await sendMessage(page, "actually, 3 payments", "$413.50");
  await expectScreen(page, "Chat");
  await clickButton(page, "Agree to pay $1,240.50");
  await expect(page.getByRole("heading", { name: "Your payment plan" })).toBeVisible();
  const { rows } = await db.query(`SELECT channel FROM "PaymentPlan" WHERE "accountId" = $1`, [id]);
  expect(rows).toEqual([{ channel: "chat" }]);
});
