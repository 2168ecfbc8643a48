import { expect } from "@playwright/test";
import {
  chooseDay,
  chooseTime,
  getSlotButtons,
  openCalendar,
  openConfirmationPage,
} from "./support/booking";
import { test } from "./support/fixtures";
import { advanceSessionAge, listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, postJson, signIn } from "./support/sign-in";

/** Longer than the TTL of a selection or a confirmation, and shorter than the session's. */
const STEP_EXPIRED_MINUTES = 16;
const SESSION_EXPIRED_MINUTES = 24 * 60;

test("a double click on confirm books once", { tag: "@no-js" }, async ({ page, customer, db }) => {
  await openConfirmationPage(page);
  const box = (await page
    .getByRole("button", { name: "Book this appointment" })
    .evaluate((button) => {
      button.scrollIntoView({ block: "center" });
      return button.getBoundingClientRect().toJSON();
    })) as DOMRect;

  // Withhold the first response, so that the second click occurs after the booking commits.
  const statuses: number[] = [];
  await page.route("/api/runtime/confirm", async (route) => {
    const response = await route.fetch({ maxRedirects: 0 });
    if (statuses.push(response.status()) > 1) await route.fulfill({ response });
  });
  for (const clicks of [1, 2]) {
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await expect.poll(() => statuses.length).toBe(clicks);
  }

  await expectTitle(page, "Your appointment is booked");
  expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
});

test("a stale tab shows the newer flow and does not harm it", async ({
  page,
  context,
  customer,
  db,
}) => {
  await openConfirmationPage(page);
  const newer = await context.newPage();
  const { day } = await openConfirmationPage(newer);

  await page.bringToFront();
  await clickButton(page, "Book this appointment");
  await expectScreen(page, "Check and confirm");
  await expect(page.getByText("That confirmation is out of date")).toBeVisible();
  await expect(getSummaryValue(page, "When")).toContainText(day.label);
  expect(await listCustomerAppointments(db, customer)).toEqual([]);

  await newer.bringToFront();
  await clickButton(newer, "Book this appointment");
  await expectTitle(newer, "Your appointment is booked");
  await clickButton(newer, "Cancel appointment");
  await clickButton(newer, "Cancel this appointment");

  await page.bringToFront();
  await clickButton(page, "Book this appointment");
  await expectTitle(page, "This appointment is canceled");
  expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
});

test("an old receipt cannot reschedule an appointment that has been canceled", async ({
  page,
  context,
  customer,
  db,
}) => {
  await openConfirmationPage(page);
  await clickButton(page, "Book this appointment");
  const [{ reference }] = await listCustomerAppointments(db, customer);
  const cancel = { tool: "cancel_appointment", arguments: { appointment: reference } };
  const { confirmation } = await postJson(context.request, "/api/runtime/invoke", cancel);
  await postJson(context.request, "/api/runtime/confirm", { confirmationId: confirmation.id });

  await clickButton(page, "Reschedule");
  await expectScreen(page, "We can't do that");
  await expect(page.getByRole("main")).toContainText("canceled");
});

test("a slot lost before confirm gives fresh times", async ({
  page,
  request: otherRequest,
  customer,
  db,
}) => {
  await openCalendar(page);
  await clickButton(page, "Dr. Chen");
  const { date } = await chooseDay(page);
  const time = await chooseTime(page);

  await signIn(otherRequest);
  const book = { tool: "book", arguments: { service: "Check-up", provider: "Dr. Chen", date } };
  const { selection } = await postJson(otherRequest, "/api/runtime/invoke", book);
  const choice = { selectionId: selection.id, choice: selection.options[0].id };
  const { confirmation } = await postJson(otherRequest, "/api/runtime/select", choice);
  await postJson(otherRequest, "/api/runtime/confirm", { confirmationId: confirmation.id });

  await clickButton(page, "Book this appointment");
  await expectScreen(page, "Choose a time");
  await expect(page.getByText("That time is no longer free")).toBeInViewport();
  expect(await getSlotButtons(page).allInnerTexts()).not.toContain(time);
  expect(await listCustomerAppointments(db, customer)).toEqual([]);

  await chooseTime(page);
  await clickButton(page, "Book this appointment");
  await expect(getSummaryValue(page, "With")).toHaveText("Dr. Chen");
  expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
});

test(
  "a choice, a confirmation and a session that expire each restart in one click",
  { tag: "@no-js" },
  async ({ page, customer, db }) => {
    await openCalendar(page);
    const day = await chooseDay(page);

    async function restartFrom(title: string) {
      await expectScreen(page, title);
      expect(await listCustomerAppointments(db, customer)).toEqual([]);
      await clickButton(page, "Show fresh choices");
      await expect(page.getByRole("heading", { name: day.label })).toBeVisible();
      await chooseTime(page);
    }

    await advanceSessionAge(db, customer, STEP_EXPIRED_MINUTES);
    await chooseTime(page);
    await restartFrom("That choice is out of date");

    await advanceSessionAge(db, customer, STEP_EXPIRED_MINUTES);
    await clickButton(page, "Book this appointment");
    await restartFrom("That confirmation is out of date");

    await advanceSessionAge(db, customer, SESSION_EXPIRED_MINUTES);
    await clickButton(page, "Book this appointment");
    await restartFrom("This page timed out");

    await clickButton(page, "Book this appointment");
    await expectTitle(page, "Your appointment is booked");
  },
);

test("another user cannot confirm the page that was left open", async ({
  page,
  context,
  customer,
  db,
}) => {
  const { day } = await openConfirmationPage(page);
  const other = generateEmailAddress();
  await signIn(context.request, other);

  await clickButton(page, "Book this appointment");
  await expectScreen(page, "That confirmation is out of date");
  await expect(page.getByText(`Signed in as ${other}`)).toBeVisible();
  expect(await page.content()).not.toContain(day.label);
  expect(await listCustomerAppointments(db, customer)).toEqual([]);
  expect(await listCustomerAppointments(db, other)).toEqual([]);
});

test("a confirm after signing out gets a plain, styled page", async ({
  page,
  context,
  customer,
  db,
}) => {
  await openConfirmationPage(page);
  await context.clearCookies();

  await clickButton(page, "Book this appointment");
  await expectScreen(page, "That didn't work");
  await expect(page.locator("body")).toHaveCSS("margin", "0px");
  expect(await listCustomerAppointments(db, customer)).toEqual([]);
  await clickButton(page, "Sign in");
  await expectTitle(page, "Sign in");
});
