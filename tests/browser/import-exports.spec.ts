import { expect, type Page } from "@playwright/test";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { test } from "./support/fixtures";
import { uploadCsv, waitForScreen } from "./support/imports";
import { clickButton, getSummaryValue } from "./support/screen";
import { signIn } from "./support/sign-in";

const formatDate = (date: string, options: Intl.DateTimeFormatOptions) =>
  new Date(date).toLocaleDateString("en-US", { ...options, timeZone: "UTC" });

/** Letters only, since it is part of names and column names. */
const generateSuffix = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => "bcdfghjklm"[byte % 10]).join("");

const getSection = (page: Page, name: string) =>
  page.locator("section").filter({ has: page.getByRole("heading", { name, exact: true }) });

test("an aging report and an appointment export reach a bill and the schedule @no-js", async ({
  page,
  db,
}) => {
  test.slow();
  const suffix = generateSuffix();
  const [patient, provider, service] = [
    `Jay Moss${suffix}`,
    `Dr. Vale${suffix}`,
    `Polish ${suffix}`,
  ];
  const today = getLocalDate(Date.now(), "America/New_York");
  const date = addDays(today, 3);
  // A provider and a service of its own, so that no other test loses a slot.
  const hours = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
    weekday,
    startMinute: 540,
    endMinute: 1020,
  }));
  await db.query(`INSERT INTO "Provider" (id, name, "weeklyHours") VALUES ($1, $2, $3)`, [
    suffix,
    provider,
    JSON.stringify(hours),
  ]);
  await db.query(
    `INSERT INTO "Service" (id, name, "durationMinutes", "stepMinutes", "priceMinor", "noticeMinutes", "horizonDays", "changeCutoffMinutes")
     VALUES ($1, $2, 30, 30, 4000, 0, 30, 0)`,
    [suffix, service],
  );
  await db.query(`INSERT INTO "_ProviderToService" VALUES ($1, $1)`, [suffix]);
  const buildAppointmentsCsv = (day: string) => {
    const [future, past] = [day, addDays(today, -30)].map((each) =>
      formatDate(each, { dateStyle: "long" }),
    );
    const buildRow = (on, start, end, name, status) =>
      `"${on} ${start}","${on} ${end}",${name.replace(" ", ",")},( ) -,Prophy,"Vale${suffix}, Ana DDS",${status},Web`;
    return [
      `Start Time,End Time,First Name,Last Name,Phone,Type,Calendar,Status,Source ${suffix}`,
      buildRow(past, "9:00 am", "9:30 am", patient, "Complete"),
      buildRow(future, "10:00 am", "11:30 am", patient, "Confirmed"),
      buildRow(future, "1:00 pm", "1:30 pm", `Lena Ortiz${suffix}`, "Pinned"),
      buildRow(future, "2:00 pm", "2:30 pm", `Omar Reed${suffix}`, "Late cancel"),
    ].join("\r\n");
  };

  try {
    await signIn(page.request, "owner@example.com");

    await test.step("the aging report is dated by its title", async () => {
      await page.goto("/staff/imports");
      await uploadCsv(
        page,
        `A/R Aging Summary\nAlder Street Dental\n"As of ${formatDate(today, { dateStyle: "long" })}"\n
,Current,1 - 30,31 - 60,61 - 90,91 and over,Total
${patient},100.00,,50.00,,,$150.00
TOTAL,$100.00,$0.00,$50.00,$0.00,$0.00,$150.00`,
      );
      await waitForScreen(page, "Check and import");
      await expect(getSummaryValue(page, "Total")).toHaveText("$150.00");
      await expect(getSummaryValue(page, "As of")).toContainText(
        formatDate(today, { dateStyle: "long" }),
      );
      await expect(getSection(page, "Skipped rows")).toContainText("Totals");
      await clickButton(page, "Import 1 account");
      await waitForScreen(page, "Imported");
    });

    await test.step("the owner maps the export's values", async () => {
      await page.goto("/staff/imports?kind=visits");
      await uploadCsv(page, buildAppointmentsCsv(date));
      await waitForScreen(page, "Match the file to Duebook");
      await expect(page.getByLabel(`Vale${suffix}, Ana DDS`)).toHaveValue(suffix);
      await expect(page.getByLabel("Pinned")).toHaveValue("");
      await page.getByLabel("Pinned").selectOption("Booked");
      await page.getByLabel("Prophy").selectOption(service);
      await clickButton(page, "Continue");

      await waitForScreen(page, "Check and import");
      await expect(getSection(page, "Skipped rows")).toContainText(/In the past.*Late cancel/s);
      await expect(getSection(page, "Worth a look")).toContainText(`Lena Ortiz${suffix}`);
      await expect(getSection(page, "Details left empty")).toContainText("( ) -");
      await expect(getSection(page, "Columns left out")).toContainText(`Source ${suffix}`);
      const download = await page.request.get(
        page.url().replace("/staff/imports/", "/api/staff/imports/uploads/") + "/rows",
      );
      expect(await download.text()).toContain('2,"Skipped rows","In the past"');
      await clickButton(page, "Import 2 appointments");
      await waitForScreen(page, "Imported");
    });

    await test.step("the schedule has the appointments, and the account its dated charges", async () => {
      await page.goto(`/staff/calendar?date=${date}&provider=${suffix}`);
      await expect(page.getByRole("link", { name: patient })).toBeVisible();
      await expect(page.getByRole("link", { name: `Lena Ortiz${suffix}` })).toBeVisible();
      await expect(page.getByText(`Omar Reed${suffix}`)).toHaveCount(0);

      await page.goto(`/staff/accounts?q=Moss${suffix}`);
      await page.getByRole("link", { name: `Moss${suffix}` }).click();
      await waitForScreen(page, patient);
      for (const amount of ["$150.00", "$100.00", "$50.00"])
        await expect(page.getByRole("main")).toContainText(amount);
    });

    await test.step("the next export has the mapping remembered", async () => {
      await page.goto("/staff/imports?kind=visits");
      await uploadCsv(page, buildAppointmentsCsv(addDays(date, 1)));
      await waitForScreen(page, "Match the file to Duebook");
      await expect(page.getByLabel("Prophy")).toHaveValue(suffix);
      await expect(page.getByRole("listitem").filter({ hasText: "Pinned" })).toContainText(
        "Remembered",
      );
      await clickButton(page, "Discard this file");
    });
  } finally {
    await db.query(`UPDATE "Service" SET "archivedAt" = now() WHERE id = $1`, [suffix]);
    await db.query(`UPDATE "Provider" SET "archivedAt" = now() WHERE id = $1`, [suffix]);
  }
});
