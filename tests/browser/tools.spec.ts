import { expect } from "@playwright/test";
import { createWorkingDayGenerator } from "../support/working-days";
import { chooseDay, chooseTime, getSlotButtons, openConfirmationPage } from "./support/booking";
import { test } from "./support/fixtures";
import { invokeByForm } from "./support/invoke-by-form";
import { listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { signIn } from "./support/sign-in";

test("each read has a page, and a free time starts a booking", async ({ page, customer }) => {
  await invokeByForm(page, "business_info");
  await expectScreen(page, "Alder Street Dental");
  await invokeByForm(page, "search_services", { q: "polish" });
  await expectScreen(page, "Services");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/^Cleaning/]);
  await invokeByForm(page, "search_services", { q: "haircut" });
  await expect(page.getByRole("link", { name: "See all services" })).toBeVisible();
  await invokeByForm(page, "my_appointments");
  await expect(page.getByRole("link", { name: "Book an appointment" })).toBeVisible();

  await invokeByForm(page, "availability");
  await expectScreen(page, "Free times");
  await page.getByLabel("Date").fill("2020-01-06");
  await clickButton(page, "Continue");
  await expectScreen(page, "Check your details");
  await page.getByLabel("Date").fill(createWorkingDayGenerator()());
  await clickButton(page, "Continue");
  await expectScreen(page, /^Free times on /);
  await getSlotButtons(page).first().click();
  await expectTitle(page, "Check and confirm");
  await expect(page.getByText(`Signed in as ${customer}`)).toBeVisible();
});

test("a booking with no service asks for one, and an unknown tool leaves it pending", async ({
  page,
  customer,
  db,
}) => {
  await invokeByForm(page, "book");
  await chooseDay(page);
  await expectScreen(page, "Book an appointment");
  await invokeByForm(page, "haircut");
  await expect(page.getByText("That isn't something we offer here")).toBeVisible();
  await clickButton(page, "Filling (1 hour, $210.00)");
  await chooseTime(page);
  await clickButton(page, "Book this appointment");
  await expect(getSummaryValue(page, "Service")).toHaveText("Filling");
  expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
});

test("an answer in mid-booking has a way back to it", async ({ page, customer, db }) => {
  await openConfirmationPage(page);
  await invokeByForm(page, "book", { date: "2027-02-30" });
  await expectScreen(page, "Check your details");
  await clickButton(page, "Back to what you had in progress");
  await clickButton(page, "Book this appointment");
  expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
});

test("someone else's receipt looks like any missing page", async ({
  page,
  context,
  customer,
  db,
}) => {
  await openConfirmationPage(page);
  await clickButton(page, "Book this appointment");
  const [{ reference }] = await listCustomerAppointments(db, customer);
  await signIn(context.request);
  await page.reload();
  await expectTitle(page, "Page not found");
  await expect(page.getByText(reference)).toBeHidden();

  expect((await page.goto("/no-such-page"))?.status()).toBe(404);
  await expectScreen(page, "Page not found");
});
