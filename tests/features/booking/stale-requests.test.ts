// Requests from stale tabs, expired sessions and invalid input.
import { expect } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { test } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { bookCheckup, CHECKUP_INPUT, TUESDAY } from "./fixtures";

test("an old Reschedule button, which sends no date, says that it is canceled", async ({
  customer,
}) => {
  const jordan = await customer("Jordan Lee");
  const { reference } = await bookCheckup(jordan);
  await jordan.complete("cancel_appointment", {});
  const result = await jordan.invoke("reschedule", { appointment: reference });
  expect(result.message).toContain("has been canceled");
});

test.for([
  ["reschedule", { appointment: "APT-22222222" }, "TOOL_REJECTED"],
  ["book", { name: "Sam Lee", phone: "12" }, "INPUT_SCHEMA_VIOLATION"],
  ["book", { phone: "617-555-0101" }, "INPUT_SCHEMA_VIOLATION"],
  ["book", { person: "???" }, "INPUT_SCHEMA_VIOLATION"],
])("%s %j is rejected before the date is asked", async ([tool, input, code], { customer }) => {
  const jordan = await customer("Jordan Lee");
  const preview = await jordan.invoke("book", CHECKUP_INPUT);
  expect(getResultCode(await jordan.invoke(tool, input))).toBe(code);
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
});

test("the preview's label for any provider is valid input", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const { confirmation } = await jordan.invoke("book", {
    ...CHECKUP_INPUT,
    provider: "Any provider",
  });
  expect(confirmation.preview.provider).toBe("Any provider");
});

test("a double click on a page that timed out keeps the input", async ({ customer, clock }) => {
  const jordan = await customer("Jordan Lee");
  const preview = await jordan.invoke("book", CHECKUP_INPUT);
  clock.advance(31 * MINUTE_MS);
  await jordan.confirm(preview);
  expect((await jordan.confirm(preview)).error.details.retry.arguments).toEqual(CHECKUP_INPUT);
});

test("retrying an expired slot selection keeps the service", async ({ customer, clock }) => {
  const jordan = await customer("Jordan Lee");
  const times = await jordan.choose(await jordan.invoke("book", { date: TUESDAY }), "Filling");
  clock.advance(16 * MINUTE_MS);
  const { retry } = (await jordan.choose(times, "10:00")).error.details;
  const preview = await jordan.choose(await jordan.invoke(retry.tool, retry.arguments), "10:00");
  expect(preview.confirmation.preview.service).toBe("Filling");
});

test("rescheduling to the same time is rejected", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  const result = await jordan.invoke("reschedule", { date: TUESDAY, time: "10:00" });
  expect(result.message).toContain("already your time");
  expect((await db.appointment.findFirst()).revision).toBe(0);
});
