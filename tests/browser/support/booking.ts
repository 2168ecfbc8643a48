import type { Page } from "@playwright/test";
import { clickButton } from "./screen";
import { postJson } from "./sign-in";

/** Any month has more working days than this. */
const BOOKABLE_DAY_COUNT = 15;
let usedDayCount = 0;

export async function openService(page: Page, service = "Check-up") {
  await page.goto("/");
  await page.getByRole("link", { name: service }).click();
}

/** Opens the calendar of a pending `book` flow, whose choices can expire. */
export async function openCalendar(page: Page) {
  const book = { tool: "book", arguments: { service: "Check-up" } };
  await postJson(page.request, "/api/runtime/invoke", book);
  await page.goto("/step");
}

/** A day of next month, so that today's date and time never matter. Days are taken in turn. */
export async function chooseDay(page: Page) {
  await clickButton(page, "Next month");
  const day = page
    .getByRole("table")
    .getByRole("button")
    .nth(usedDayCount++ % BOOKABLE_DAY_COUNT);
  const label = (await day.getAttribute("aria-label"))!;
  const date = (await day.getAttribute("value"))!;
  await clickButton(page, label);
  return { label, date };
}

export function getSlotButtons(page: Page) {
  return page.getByRole("button", { name: /^\d+:\d\d [AP]M$/ });
}

/** Returns its label, such as "9:00 AM". */
export async function chooseTime(page: Page, index = 0) {
  const label = await getSlotButtons(page).nth(index).innerText();
  await clickButton(page, label);
  return label;
}

export async function openConfirmationPage(page: Page) {
  await openService(page);
  const day = await chooseDay(page);
  return { day, time: await chooseTime(page) };
}
