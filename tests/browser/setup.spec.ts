import { expect, type Page } from "@playwright/test";
import ICAL from "ical.js";
import { startSmtpServer } from "../support/smtp-server";
import { chooseDay, chooseTime } from "./support/booking";
import { answerAsOfDate, uploadCsv, waitForScreen } from "./support/imports";
import { test as base } from "./support/new-installation";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";

const test = base.extend<{ smtp: Awaited<ReturnType<typeof startSmtpServer>> }>({
  async smtp({}, use) {
    const smtp = await startSmtpServer();
    await use(smtp);
    await smtp.stop();
  },
});

async function submitForm(page: Page, fields: Record<string, string>, button: string) {
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
  await clickButton(page, button);
}

async function openNextStep(page: Page, title: string) {
  await clickButton(page, "Continue");
  await expectScreen(page, title);
}

async function clickMenuItem(page: Page, name: string) {
  await page.getByRole("button", { name: "Menu" }).click();
  await clickButton(page, name);
}

/** Those that the checklist does not lead through. */
const OTHER_PAGES = {
  settings: "Settings",
  "settings/look": "Logo and color",
  "settings/staff": "Staff",
  "settings/providers": "Providers",
  "settings/holidays": "Holidays",
  "settings/limits": "Booking limits",
  "settings/embed": "Booking on your website",
  "settings/rules": "Reminders and plans",
  "settings/address": "Web address",
  "settings/sign-on": "Single sign-on",
  studio: "Phone agent",
  calls: "Calls",
  "status?test=all": "Status",
};

// Runs with JavaScript, because no other test runs axe on the setup and settings pages.
test("an empty installation is set up, and takes its first booking", async ({
  page,
  site,
  smtp,
}) => {
  test.slow();
  await test.step("the owner follows the checklist", async () => {
    await page.goto(await site.waitForOutput(/http\S+first-owner\S+/));
    await submitForm(page, { "Your email address": "owner@example.com" }, "Make me the owner");
    await submitForm(
      page,
      { "Your full name": "Ada Stone", "Phone number": "617-555-0101" },
      "Continue",
    );
    await expectScreen(page, "Get started");

    await openNextStep(page, "Business details");
    await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
    await submitForm(page, { "Business name": "Elm Clinic" }, "Save details");

    await openNextStep(page, "Email");
    await submitForm(
      page,
      { "SMTP server": "127.0.0.1", Port: String(smtp.port) },
      "Test and save",
    );

    await openNextStep(page, "Add a provider");
    await submitForm(page, { Name: "Dr. Ito", Saturday: "9-1" }, "Save provider");
    await expect(page.getByRole("link", { name: /Saturday: write times/ })).toBeVisible();
    await submitForm(page, { Saturday: "9am to 1pm" }, "Save provider");

    await openNextStep(page, "Add a service");
    await submitForm(page, { Name: "First visit", "Price (USD)": "85" }, "Save service");
    await expectTitle(page, "You are ready for bookings");
  });

  await test.step("the owner imports what is owed, and sees it on the dashboard", async () => {
    await page.getByRole("link", { name: "Import your records" }).click();
    await uploadCsv(page, "Account,Name,ZIP,Balance\n70011234,Ida Berg,02134,120.50");
    await answerAsOfDate(page);
    await waitForScreen(page, "Check and import");
    await clickButton(page, "Import 1 account");
    await waitForScreen(page, "Imported");
    await clickMenuItem(page, "Dashboard");
    await expectScreen(page, "Dashboard");
    await expect(getSummaryValue(page, "Owed now")).toHaveText("$120.50");
  });

  await test.step("the owner looks at the other settings, and picks a pale color", async () => {
    await page.goto(`${site.url}/staff/settings/look`);
    await submitForm(page, { "Accent color": "#ff99cc" }, "Save color");
    await expect(page.getByRole("button", { name: "Upload logo" })).toHaveCSS(
      "background-color",
      /^rgb\(1\d\d, /,
    );
    for (const [path, title] of Object.entries(OTHER_PAGES)) {
      await page.goto(`${site.url}/staff/${path}`);
      await expectScreen(page, title);
    }
    await expect(page.getByText("Working", { exact: true })).toHaveCount(5);
    await clickMenuItem(page, "Sign out");
  });

  await test.step("a new customer books and is sent an invitation", async () => {
    const email = "robin@example.com";
    await page.getByRole("link", { name: "First visit" }).click();
    const { date } = await chooseDay(page);
    expect(await chooseTime(page)).toBe("9:00 AM");
    await submitForm(
      page,
      { "Email address": email, "Your full name": "Robin Lee", "Phone number": "617-555-0102" },
      "Email me a code",
    );
    const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(email));
    await submitForm(page, { "8-digit code": /\d{8}/.exec(text!)![0] }, "Sign in with this code");
    await clickButton(page, "Book this appointment");
    await expectTitle(page, "Your appointment is booked");

    const mail = await smtp.waitFor(
      ({ subject }) => subject === "Your appointment is booked: Elm Clinic",
    );
    const calendar = new ICAL.Component(ICAL.parse(mail.attachments[0].content.toString()));
    const event = new ICAL.Event(calendar.getFirstSubcomponent("vevent")!);
    expect(mail.recipients).toEqual([email]);
    expect(calendar.getFirstPropertyValue("method")).toBe("REQUEST");
    expect(event.startDate.toJSDate()).toEqual(new Date(`${date}T09:00+09:00`));
  });
});
