import { describe, expect } from "vitest";
import { test } from "@/tests/support/fixtures";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
  stripResultMetadata,
} from "@/tests/support/runtime-client";
import { withNewSession } from "@/tests/support/sign-up";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup, configureBusiness, fetchAvailableTimes, TUESDAY } from "./fixtures";

const AFTERNOON_SLOT = { date: TUESDAY, time: "14:00" };
const CHANGE_TOOL_CALLS = [
  ["reschedule", AFTERNOON_SLOT],
  ["cancel_appointment", {}],
];

test("10:00 to 11:00 can be rescheduled to 10:15, which frees the old time", async ({
  customer,
  db,
}) => {
  await configureBusiness(db, { durationMinutes: 60, stepMinutes: 15 });
  const jordan = await customer("Jordan Lee");
  const { reference } = await bookCheckup(jordan);
  expect(await fetchAvailableTimes(jordan)).not.toContain("09:15");

  const { appointment } = await jordan.complete("reschedule", { date: TUESDAY, time: "10:15" });
  expect(appointment).toMatchObject({
    reference,
    provider: "Dr. Rivera",
    startsAt: "2027-03-02T15:15:00.000Z",
  });
  expect(await fetchAvailableTimes(jordan)).toContain("09:15");
  expect(await db.appointment.count()).toBe(1);
});

test("a reschedule can change the provider, and keeps the agreed price", async ({
  customer,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await configureBusiness(db, { priceMinor: 99_00 });
  await jordan.complete("reschedule", { date: TUESDAY, time: "10:00", provider: "Chen" });
  expect(await db.appointment.findMany({ include: { provider: true } })).toMatchObject([
    { priceMinor: 85_00, provider: { name: "Dr. Chen" } },
  ]);
  expect(await fetchAvailableTimes(jordan)).toContain("10:00");
});

test("a reschedule whose slot is taken keeps the old time", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  const preview = await jordan.invoke("reschedule", AFTERNOON_SLOT);
  await bookCheckup(await customer("Other Customer"), AFTERNOON_SLOT);
  const before = await dumpBusinessRecords(db);
  expect(getOptionLabels(await jordan.confirm(preview))).not.toContain("2:00 PM");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("canceling frees the time, so that it can be booked again", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const first = await bookCheckup(jordan);
  await jordan.complete("cancel_appointment", {});
  expect((await jordan.invoke("my_appointments")).data.appointments).toEqual([]);
  expect((await bookCheckup(jordan)).reference).not.toBe(first.reference);
  expect(await db.domainEvent.count({ where: { type: "appointment.cancelled" } })).toBe(1);
});

test("with several appointments, the customer is asked which", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const remaining = await bookCheckup(jordan);
  await bookCheckup(jordan, { service: "Filling", time: "14:00" });
  await jordan.confirm(await jordan.choose(await jordan.invoke("cancel_appointment"), "Filling"));
  expect((await jordan.invoke("my_appointments")).data.appointments).toEqual([remaining]);
});

test("a reference is normalized before lookup", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const booked = await bookCheckup(jordan);
  const appointment = booked.reference.toLowerCase().replace("apt-", " ");
  const { data } = await jordan.invoke("my_appointments", { appointment });
  expect(data.appointments).toEqual([booked]);
});

describe.for(CHANGE_TOOL_CALLS)("%s", ([tool, input]) => {
  test("from a stale tab shows that it is canceled", async ({ app, customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const { reference: appointment } = await bookCheckup(jordan);
    const staleClient = createRuntimeClient(app.runtime, withNewSession(jordan.actor));
    const preview = await staleClient.invoke(tool, input);
    await jordan.complete("cancel_appointment", {});
    const before = await dumpBusinessRecords(db);

    expect((await staleClient.confirm(preview)).error.message).toContain("has been canceled");
    const retryResult = await staleClient.invoke(tool, { ...input, appointment });
    expect(retryResult.error.message).toContain("has been canceled");
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });

  test("is rejected if the appointment was rescheduled since the preview", async ({
    app,
    customer,
    db,
  }) => {
    const jordan = await customer("Jordan Lee");
    await bookCheckup(jordan);
    const staleClient = createRuntimeClient(app.runtime, withNewSession(jordan.actor));
    const preview = await staleClient.invoke(tool, input);
    await jordan.complete("reschedule", { date: TUESDAY, time: "11:00" });
    const before = await dumpBusinessRecords(db);
    expect((await staleClient.confirm(preview)).error.message).toContain("was changed after");
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });

  test("is rejected once the cutoff has passed", async ({ customer, db, clock }) => {
    const jordan = await customer("Jordan Lee");
    await bookCheckup(jordan);
    const before = await dumpBusinessRecords(db);
    clock.set(`${TUESDAY}T08:58-05:00`);
    const preview = await jordan.invoke(tool, input);
    clock.set(`${TUESDAY}T09:01-05:00`);
    expect((await jordan.confirm(preview)).error.message).toContain("until 1 hour before");
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });

  test("does not find someone else's appointment", async ({ customer, db }) => {
    const { reference } = await bookCheckup(await customer("Jordan Lee"));
    const stranger = await customer("Sam Stranger");
    const before = await dumpBusinessRecords(db);
    const unauthorizedResult = await stranger.invoke(tool, { ...input, appointment: reference });
    const unknownReferenceResult = await stranger.invoke(tool, {
      ...input,
      appointment: "APT-22222222",
    });
    expect(getResultCode(unauthorizedResult)).toBe("TOOL_REJECTED");
    expect(stripResultMetadata(unauthorizedResult)).toEqual(
      stripResultMetadata(unknownReferenceResult),
    );
    expect((await stranger.invoke(tool, input)).error.message).toContain("no upcoming");
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });
});
