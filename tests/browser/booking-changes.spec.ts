import { expect } from "@playwright/test";
import { chooseDay, chooseTime, openService } from "./support/booking";
import { test } from "./support/fixtures";
import { listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";

test("a child's booking keeps its answers through Back, Keep and Book again", async ({
  page,
  customer,
  db,
}) => {
  await openService(page);
  await clickButton(page, "Book for someone else");
  await page.getByLabel("Their full name").fill("   ");
  await clickButton(page, "Choose a time");
  await expectTitle(page, "Check your details");
  await page.getByRole("textbox", { name: "Name" }).fill("Mia Lee");
  await clickButton(page, "Continue");
  await chooseDay(page);
  await chooseTime(page);
  await clickButton(page, "Back to the calendar");
  await chooseTime(page);
  await page.getByText("Add a note for us").click();
  await page.getByLabel("Anything we should know?").fill("Allergic to latex");
  await clickButton(page, "Book this appointment");
  expect(await listCustomerAppointments(db, customer)).toMatchObject([
    { person: "Mia Lee", notes: "Allergic to latex" },
  ]);

  for (const [startLabel, keepLabel] of [
    ["Reschedule", "Keep the current time"],
    ["Cancel appointment", "Keep it"],
  ]) {
    await clickButton(page, startLabel);
    await clickButton(page, keepLabel);
    await expectTitle(page, "Your appointment is booked");
    const current = await page.request.get("/api/runtime");
    expect(await current.json()).toMatchObject({ status: "completed" });
  }

  await clickButton(page, "Cancel appointment");
  await clickButton(page, "Cancel this appointment");
  await clickButton(page, "Book again");
  await clickButton(page, "Dr. Okafor");
  const day = await chooseDay(page);
  await chooseTime(page);
  await expect(getSummaryValue(page, "For")).toHaveText("Mia Lee");
  await clickButton(page, "Back to the calendar");
  await expect(page).toHaveURL(/\/services\//);
  for (const name of [day.label, "Dr. Okafor", "Mia Lee"])
    await expect(page.getByRole("button", { name, pressed: true })).toBeVisible();
});

test(
  "a customer corrects their name and stops reminders",
  { tag: "@no-js" },
  async ({ page, customer: _customer }) => {
    await page.goto("/");
    await clickButton(page, "Profile");
    await page.getByRole("link", { name: "Change details of" }).click();
    await expectScreen(page, "Change name or phone");
    await page.getByLabel("Your full name").fill("Jordan Park");
    await clickButton(page, "Save changes");
    await expectScreen(page, "Profile");
    await expect(page.getByRole("main")).toContainText("Jordan Park");

    await page.getByLabel("Bill reminders by email").uncheck();
    await clickButton(page, "Save choices");
    await expect(page.getByLabel("Bill reminders by email")).not.toBeChecked();
    await expect(page.getByLabel("Appointment reminders by email")).toBeChecked();
  },
);
