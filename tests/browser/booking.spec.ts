import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import {
  chooseDay,
  chooseTime,
  getSlotButtons,
  openConfirmationPage,
  openService,
} from "./support/booking";
import { test } from "./support/fixtures";
import { listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";

test(
  "a customer books, downloads, reschedules and cancels",
  { tag: "@everywhere" },
  async ({ page, customer, db }) => {
    await page.goto("/");
    await expectScreen(page, "Book an appointment");
    await openService(page);
    await expect(getSlotButtons(page).first()).toBeVisible();
    const day = await chooseDay(page);
    await expectScreen(page, "Check-up");
    const time = await chooseTime(page);
    await expectScreen(page, "Check and confirm");
    await expect(getSummaryValue(page, "When")).toHaveText(
      new RegExp(`${day.label}, \\d+ at ${time}`),
    );
    expect(await listCustomerAppointments(db, customer)).toEqual([]);

    await clickButton(page, "Book this appointment");
    await expectScreen(page, "Your appointment is booked");
    const [{ reference }] = await listCustomerAppointments(db, customer);
    await expect(page.getByText(`Reference ${reference}`)).toBeVisible();

    const downloading = page.waitForEvent("download");
    await page.getByRole("link", { name: "Add to calendar" }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(`${reference}.ics`);
    expect(await readFile(await download.path(), "utf8")).toContain(
      `DTSTART:${day.date.replaceAll("-", "")}T`,
    );

    await clickButton(page, "Reschedule");
    await clickButton(page, "Keep the current time");
    await clickButton(page, "Reschedule");
    await expectScreen(page, "Choose a new time");
    const newDay = await chooseDay(page);
    await chooseTime(page);
    await expectScreen(page, "Check the new time");
    await clickButton(page, "Reschedule this appointment");
    await expectTitle(page, "Your appointment is rescheduled");
    await expect(getSummaryValue(page, "When")).toContainText(newDay.label);

    await clickButton(page, "Cancel appointment");
    await expectScreen(page, "Cancel this appointment?");
    await clickButton(page, "Cancel this appointment");
    await expectScreen(page, "This appointment is canceled");
    expect(await listCustomerAppointments(db, customer)).toMatchObject([
      { reference, status: "cancelled" },
    ]);

    await page.goto("/appointments");
    await expectScreen(page, "My appointments");
    await expect(page.getByRole("link", { name: newDay.label })).toContainText("Canceled");
  },
);

test("a booking for someone else keeps a long name through a validation error and a change", async ({
  page,
  customer,
  db,
}) => {
  const name = `عبد الرحمن 山田 ${"Wolfeschlegelstein".repeat(4)}`;
  await openService(page);
  await clickButton(page, "Book for someone else");
  await expectScreen(page, "Check-up");
  await page.getByLabel("Their full name").fill(name);
  await page.getByLabel("Their phone number").fill("12");
  await clickButton(page, "Choose a time");

  await expectScreen(page, "Check your details");
  await expect(page.getByLabel("Phone number")).toHaveValue("12");
  await page.getByLabel("Phone number").fill("617 555 0142");
  await clickButton(page, "Continue");
  await chooseDay(page);
  await chooseTime(page);

  await clickButton(page, "Change who it is for");
  await expect(page.getByLabel("Their full name")).toHaveValue(name);
  await clickButton(page, "Continue");
  await expectScreen(page, "Check and confirm");
  await clickButton(page, "Book this appointment");
  expect(await listCustomerAppointments(db, customer)).toMatchObject([{ person: name }]);

  await openService(page);
  await expectScreen(page, "Check-up");
  await clickButton(page, name);
  await expect(page.getByRole("button", { name, pressed: true })).toBeVisible();
  await chooseTime(page);
  await expect(page.getByRole("main")).toContainText(name);
});

test(
  "a note and each Change link keep the other answers",
  { tag: "@no-js" },
  async ({ page, customer, db }) => {
    const notes = `歯が痛いです <b>& "quotes"</b> ${"x".repeat(200)}`;
    await openService(page);
    const day = await chooseDay(page);
    // Other tests book the first times of a day, and this one needs two providers free.
    const time = await chooseTime(page, 10);
    const firstProvider = await getSummaryValue(page, "With").innerText();
    const provider = firstProvider.includes("Dr. Okafor") ? "Dr. Chen" : "Dr. Okafor";
    await page.getByText("Add a note for us").click();
    await page.getByLabel("Anything we should know?").fill(notes);
    await expectScreen(page, "Check and confirm");

    await page.getByText("Change the provider").click();
    await clickButton(page, provider);
    await expect(getSummaryValue(page, "When")).toContainText(time);
    await clickButton(page, "Change the time");
    const newTime = await chooseTime(page, 1);

    await clickButton(page, "Change who it is for");
    await clickButton(page, "Book for someone else");
    await page.getByLabel("Their full name").fill("Mia Lee");
    await clickButton(page, "Continue");
    await clickButton(page, "Book this appointment");

    await expectScreen(page, "Your appointment is booked");
    await expect(getSummaryValue(page, "When")).toHaveText(
      new RegExp(`${day.label}, \\d+ at ${newTime}`),
    );
    await expect(getSummaryValue(page, "With")).toHaveText(provider);
    await expect(getSummaryValue(page, "Your note")).toHaveText(notes);
    expect(await listCustomerAppointments(db, customer)).toMatchObject([
      { person: "Mia Lee", notes },
    ]);
  },
);

test("starting over books nothing", async ({ page, customer, db }) => {
  await openConfirmationPage(page);
  await clickButton(page, "Start over");
  await expectScreen(page, "What would you like to do?");
  expect(await listCustomerAppointments(db, customer)).toEqual([]);
});
