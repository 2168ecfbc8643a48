import { expect, type Page } from "@playwright/test";
import { generateReference } from "@/lib/shared/text/reference";
import { getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { HOUR_MS } from "@/lib/shared/time/units";
import { createKeyboard, createMouse, createPointerPressCounter } from "./support/input-devices";
import { test } from "./support/provider-fixture";
import { expectScreen, getSummaryValue, waitForHydration } from "./support/screen";
import { signIn } from "./support/sign-in";

const TIME_ZONE = "America/New_York";
const DATE_TITLE = /\d{4}/;

const DEVICES = [
  { deviceName: "mouse", createDevice: createMouse, bookingClickCount: 3 },
  { deviceName: "keyboard", createDevice: createKeyboard, bookingClickCount: 0 },
];

/** Runs `action`, which loads a document, and waits until that document handles input. */
async function loadDocument(page: Page, action: () => Promise<unknown>) {
  await Promise.all([page.waitForEvent("load"), action()]);
  await waitForHydration(page);
}

test.use({ viewport: { width: 1440, height: 900 } });

for (const { deviceName, createDevice, bookingClickCount } of DEVICES) {
  test(`a receptionist works a morning with the ${deviceName} @desktop-only`, async ({
    page,
    browser,
    db,
    providerId,
  }) => {
    test.slow();
    const device = createDevice(page);
    const getClickCount = await createPointerPressCounter(page);
    const name = `Ana ${providerId}`;
    const panel = page.locator("[data-panel]");
    const column = page.getByRole("group", { name: providerId });
    const card = column.getByRole("link", { name });
    const getSlot = (time: string) => column.getByRole("link", { name: `Book ${time}` });
    const submitForm = (label: string) =>
      loadDocument(page, () =>
        device.activate(page.getByRole("button", { name: label, exact: true })),
      );
    const openCard = async () => {
      await device.activate(card);
      await expect(panel.getByRole("heading", { name })).toBeVisible();
    };
    const listAppointments = async () => {
      const { rows } = await db.query(
        `SELECT reference, status, "staffNotes",
           extract(epoch FROM "startsAt")::float8 * 1000 AS "startsAt",
           extract(epoch FROM "endsAt" - "startsAt")::int / 60 AS minutes
         FROM "Appointment" WHERE "providerId" = $1`,
        [providerId],
      );
      return rows;
    };
    const startOfDay = getStartOfDay(getLocalDate(Date.now(), TIME_ZONE), TIME_ZONE);
    const requestReference = generateReference("REQ");
    await db.query(
      `INSERT INTO "CustomerRequest" (id, reference, kind, name, phone, details, channel, actor, "createdAt")
       VALUES ($1, $1, 'callback', $2, '+16175550188', 'Asks about parking.', 'phone', 'call:x', now())`,
      [requestReference, `Ben ${providerId}`],
    );
    await signIn(page.request, "support@example.com");
    await loadDocument(page, () => page.goto("/staff"));

    await test.step("book a caller from an empty slot", async () => {
      await device.activate(getSlot("9:00 AM"));
      await expect(panel.getByRole("combobox", { name: "Patient" })).toBeFocused();
      await page.keyboard.type(name);
      await device.selectOption(page.getByRole("option", { name: `Add “${name}” as new` }));
      await expect(panel.getByLabel("Full name")).toHaveValue(name);
      await expectScreen(page, DATE_TITLE);
      await submitForm("Book appointment");
      await expect(card).toContainText("9:00 AM");
      expect(getClickCount()).toBe(bookingClickCount);
    });

    await test.step("reschedule with one confirmation", async () => {
      await device.moveCard(card, getSlot("10:00 AM"), 4);
      await expect(getSummaryValue(page, "To")).toContainText("10:00");
      expect(await listAppointments()).toMatchObject([{ startsAt: startOfDay + 9 * HOUR_MS }]);
      await submitForm("Reschedule appointment");
      await expect(card).toContainText("10:00 AM");
    });

    await test.step("a colleague's edit appears, and the stale form is rejected", async () => {
      await openCard();
      await device.enterText(panel.getByLabel("Staff note"), "Bring X-rays");

      await using colleaguePage = await browser.newPage();
      const colleagueDevice = createDevice(colleaguePage);
      await signIn(colleaguePage.request, "owner@example.com");
      await loadDocument(colleaguePage, () => colleaguePage.goto(page.url()));
      await colleagueDevice.enterText(colleaguePage.getByLabel("Minutes"), "45");
      await loadDocument(colleaguePage, () =>
        colleagueDevice.activate(colleaguePage.getByRole("button", { name: "Save changes" })),
      );

      await expect(card).toContainText("45 min");
      // A reload would have discarded the text.
      await expect(panel.getByLabel("Staff note")).toHaveValue("Bring X-rays");
      await submitForm("Save changes");
      await expect(panel.getByText("Edited by Alex Morgan")).toBeVisible();
      expect(await listAppointments()).toMatchObject([{ minutes: 45, staffNotes: null }]);
      await expectScreen(page, DATE_TITLE);
      await submitForm("Save changes");
    });

    await test.step("check in, and check out with a payment", async () => {
      await openCard();
      await submitForm("Check in");
      await expect(card).toContainText("Checked in");
      await openCard();
      await device.activate(panel.getByRole("link", { name: "Check out" }));
      await device.enterText(panel.getByLabel("Cash", { exact: true }), "25");
      await expectScreen(page, DATE_TITLE);
      await submitForm("Check out");
    });

    await test.step("search for the caller", async () => {
      await device.runCommand(page.getByRole("link", { name: "Search" }), "/");
      const dialog = page.getByRole("dialog", { name: "Search" });
      await expect(dialog.getByRole("textbox").or(dialog.getByRole("searchbox"))).toBeFocused();
      await page.keyboard.type(name);
      const result = dialog
        .getByRole("group", { name: "Patients" })
        .getByRole("menuitem", { name });
      await loadDocument(page, () => device.selectOption(result));
      await expectScreen(page, name);
    });

    await test.step("take a callback from the inbox, and close it", async () => {
      await loadDocument(page, () =>
        device.runCommand(page.getByRole("link", { name: /^Inbox/ }), "gi"),
      );
      await device.activate(page.getByRole("link", { name: requestReference }));
      await expectScreen(page, new RegExp(`Ben ${providerId}`));
      await loadDocument(page, () =>
        device.runCommand(page.getByRole("button", { name: "Assign to me" }), "a"),
      );
      const outcome = page.getByRole("radio", { name: "Spoke to them" });
      await device.runCommand(outcome, "c");
      await expect(outcome).toBeFocused();
      await device.activate(outcome);
      await device.enterText(page.getByLabel("Note", { exact: true }), "Parking is free.");
      await submitForm("Close this request");
      await expect(page.getByRole("link", { name: requestReference })).toHaveCount(0);
    });

    expect(await listAppointments()).toMatchObject([
      {
        status: "done",
        startsAt: startOfDay + 10 * HOUR_MS,
        minutes: 45,
        staffNotes: "Bring X-rays",
      },
    ]);
    const { rows: entries } = await db.query(
      `SELECT e.type, abs(e."amountMinor")::int AS "amountMinor"
       FROM "LedgerEntry" e JOIN "Person" p USING ("accountId") WHERE p.name = $1 ORDER BY 2`,
      [name],
    );
    expect(entries).toEqual([
      { type: "payment", amountMinor: 25_00 },
      { type: "charge", amountMinor: 40_00 },
    ]);
    const { rows: requests } = await db.query(
      `SELECT r.outcome, r.note, u.email AS assignee
       FROM "CustomerRequest" r JOIN "User" u ON u.id = r."assigneeId" WHERE r.reference = $1`,
      [requestReference],
    );
    expect(requests).toEqual([
      { outcome: "reached", note: "Parking is free.", assignee: "support@example.com" },
    ]);
    if (deviceName === "keyboard") expect(getClickCount()).toBe(0);
  });
}
