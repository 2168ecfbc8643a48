import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { overrideBusinessSettings } from "./support/long-text-fixtures";
import { listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, signIn } from "./support/sign-in";

test("a customer books from the embed on another origin", async ({ page, context, db }) => {
  let snippet = "";
  await using server = createServer((_request, response) => {
    response.writeHead(200, { "content-type": "text/html", connection: "close" });
    response.end(`<!doctype html><html lang="en"><title>Clinic</title>${snippet}</html>`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const restoreSettings = await overrideBusinessSettings(db, { embedOrigins: [origin] });
  try {
    await signIn(context.request, "owner@example.com");
    await page.goto("/staff/settings/embed");
    await expectScreen(page, "Booking on your website");
    snippet = await page.getByLabel("Behind a button").inputValue();

    // axe checks the main frame only.
    await page.goto("/embed");
    await expectScreen(page, "Book an appointment");
    await page.getByRole("link", { name: "Check-up" }).click();
    await expectScreen(page, "Check-up");

    const customer = generateEmailAddress();
    await signIn(context.request, customer);
    await page.goto(origin);
    await page.getByRole("button", { name: "Book an appointment" }).click();
    const frame = page.frameLocator("iframe");
    await frame.getByRole("link", { name: "Consultation" }).click();
    await frame.getByRole("button", { name: "Dr. Okafor" }).click();
    await expect(frame.getByRole("button", { name: "Dr. Okafor", pressed: true })).toBeVisible();
    await frame.getByRole("link", { name: "Next month" }).click();
    await expect(frame.getByRole("link", { name: "Previous month" })).toBeVisible();
    await frame.getByRole("button", { name: "4:30 PM" }).click();

    await page.waitForURL(`${process.env.DEMO_URL}/book?*`);
    await clickButton(page, "Continue");
    await expect(getSummaryValue(page, "When")).toContainText("4:30 PM");
    expect(await listCustomerAppointments(db, customer)).toEqual([]);
    await clickButton(page, "Book this appointment");
    await expectTitle(page, "Your appointment is booked");
    await expect(getSummaryValue(page, "With")).toHaveText("Dr. Okafor");
    expect(await listCustomerAppointments(db, customer)).toHaveLength(1);
  } finally {
    await restoreSettings();
    server.closeAllConnections();
  }
});
