import { expect } from "@playwright/test";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { test } from "./support/provider-fixture";
import { seedAccount } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { signIn } from "./support/sign-in";

test("staff book, overbook, reschedule and charge @no-js", async ({
  page,
  db,
  providerId: id,
  javaScriptEnabled,
}) => {
  await db.query(`INSERT INTO "Person" (id, name, "accountId") VALUES ($1, $2, $3)`, [
    `${id}-ben`,
    `Ben ${id}`,
    (await seedAccount(db, null)).id,
  ]);
  const today = getLocalDate(Date.now(), "America/New_York");
  const tomorrow = addDays(today, 1);
  // Scripts are delayed, so that the first name is entered before hydration.
  const scriptGate = Promise.withResolvers<void>();
  const panel = page.locator("[data-panel]");
  const getField = (label) => panel.getByLabel(label, { exact: true });
  const updateDraft = async () => {
    if (!javaScriptEnabled) await clickButton(page, "Update");
  };
  async function selectPerson(text, optionName) {
    await panel.locator("input[name=q]").fill(text);
    scriptGate.resolve();
    await updateDraft();
    const list = javaScriptEnabled ? page : panel;
    await list.getByRole(javaScriptEnabled ? "option" : "link", { name: optionName }).click();
    await expect(page).toHaveURL(/[?&]person=[^&]/);
  }
  async function openAppointment(name) {
    await page.getByRole("link", { name }).click();
    await expect(panel.getByRole("heading", { name })).toBeVisible();
  }

  await signIn(page.request, "support@example.com");
  if (javaScriptEnabled)
    await page.route("**/_next/**/*.js", (route) =>
      scriptGate.promise.then(() => route.continue()),
    );
  await page.goto(`/staff/appointments/new?provider=${id}&date=${tomorrow}`, {
    waitUntil: javaScriptEnabled ? "commit" : "load",
  });
  await selectPerson(`Ana ${id}`, "as new");
  await page.unrouteAll({ behavior: "wait" });
  await panel.getByRole("link", { name: "9:00 AM" }).first().click();
  await clickButton(page, "Book appointment");
  await expect(page.getByRole("link", { name: `Ana ${id}` })).toBeVisible();

  await page.goto(`/staff/calendar?date=${tomorrow}&provider=${id}`);
  await clickButton(page, "Book");
  await selectPerson(`ben ${id}`, new RegExp(`^Ben ${id}`));
  await getField("Time").fill("09:10");
  await updateDraft();
  await expect(panel.getByRole("alert").filter({ hasText: `Ana ${id}` })).toBeVisible();
  await expectScreen(page, /\d/);
  await clickButton(page, "Book anyway");

  await openAppointment(`Ben ${id}`);
  await expect(panel.getByText("Double-booked on purpose")).toBeVisible();
  await panel.getByRole("link", { name: "Reschedule" }).click();
  await getField("Date").fill(today);
  await getField("Time").fill("10:00");
  await updateDraft();
  await expect(getSummaryValue(page, "To")).toContainText("Today, 10:00 AM");
  await clickButton(page, "Reschedule appointment");

  await page.goto(`/staff/calendar?provider=${id}`);
  await openAppointment(`Ben ${id}`);
  await expectScreen(page, /\d/);
  await clickButton(page, "Check in");
  await openAppointment(`Ben ${id}`);
  await panel.getByRole("link", { name: "Check out" }).click();
  await expect(getField("Amount")).toBeVisible();
  await clickButton(page, "Check out");
  await openAppointment(`Ben ${id}`);
  await expect(getSummaryValue(page, "Balance")).toContainText("$1,280.50");
  await page.goto("/staff/calendar?view=week");
  await expectTitle(page, /^Week of/);
});
