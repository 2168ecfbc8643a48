import { expect, type Locator } from "@playwright/test";
import { test } from "./support/fixtures";
import {
  EDGE_CASE_NAMES,
  overrideBusinessSettings,
  seedLongTextRecords,
} from "./support/long-text-fixtures";
import { measureOverflowPx } from "./support/screen";
import { postJson, signIn } from "./support/sign-in";

/** How far from the window's left edge a word is drawn. */
function measureWordLeftPx(line: Locator, word: string) {
  return line.evaluate((element, word) => {
    const range = document.createRange();
    const start = element.textContent.indexOf(word);
    range.setStart(element.firstChild!, start);
    range.setEnd(element.firstChild!, start + word.length);
    return range.getBoundingClientRect().left;
  }, word);
}

test("long and non-Latin names fit a phone, and read in order", async ({ page, customer, db }) => {
  const { unbroken, arabic, chinese, hindi, emoji } = EDGE_CASE_NAMES;
  const { id, account, appointmentReference, date } = await seedLongTextRecords(
    db,
    customer,
    unbroken,
  );
  const mixed = await seedLongTextRecords(db, customer, [emoji, chinese, hindi].join(" "));
  const rightToLeft = await seedLongTextRecords(db, customer, arabic);
  const restore = await overrideBusinessSettings(db, {
    name: unbroken,
    address: EDGE_CASE_NAMES.long,
    phone: "+1 (617) 555-0100, extension 1234 or 567",
  });
  const invoke = (tool: string, input: object) =>
    postJson(page.request, "/api/runtime/invoke", { tool, arguments: input });
  async function expectToFit(...paths: string[]) {
    for (const path of paths) {
      await page.goto(path);
      await expect.soft(page.getByRole("main"), path).toContainText(unbroken);
      expect.soft(await measureOverflowPx(page), `${path} overflows`).toBe(0);
    }
  }

  try {
    await invoke("verify_identity", { account_last4: "4321", zip: account.zip });
    await expectToFit(
      "/",
      `/services/${id}`,
      "/appointments",
      "/profile",
      `/appointments/${appointmentReference}`,
    );
    await expect(page.getByRole("link", { name: "extension" })).toHaveAttribute(
      "href",
      "tel:+16175550100",
    );
    await invoke("book", { service: id, date });
    await expectToFit("/billing", "/step");
    await invoke("book", { service: id, date, time: "09:00", notes: unbroken });
    await postJson(page.request, "/api/runtime/chat", { message: unbroken });
    await expectToFit("/step", "/chat");

    await signIn(page.request, "owner@example.com");
    await expectToFit(
      `/staff/calendar?date=${date}`,
      `/staff/appointments/${appointmentReference}`,
      `/staff/appointments/new?person=${id}&service=${id}`,
      `/staff/people/${id}`,
      "/staff/accounts",
      `/staff/accounts/${account.id}`,
      `/staff/accounts/${account.id}/statement`,
      "/staff/requests",
      `/staff/requests/${id}`,
      "/staff/calls",
      `/staff/settings/services/${id}`,
    );

    await page.setViewportSize({ width: 1280, height: 800 });
    await invoke("book", { service: rightToLeft.id });
    await page.goto("/step");
    const lead = page.getByText("30 minutes");
    const lefts = await Promise.all(
      [arabic, "30", "minutes"].map((word) => measureWordLeftPx(lead, word)),
    );
    expect(lefts).toEqual([...lefts].sort((one, other) => one - other));
  } finally {
    await restore();
    for (const table of ["Service", "Provider"]) {
      await db.query(`UPDATE "${table}" SET "archivedAt" = now() WHERE id = ANY($1)`, [
        [id, mixed.id, rightToLeft.id],
      ]);
    }
  }
});
