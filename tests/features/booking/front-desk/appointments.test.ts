import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { createFrontDeskContext } from "@/lib/features/booking/booking-context";
import { listConflicts } from "@/lib/features/booking/conflicts/list-conflicts";
import { loadConflictDetails } from "@/lib/features/booking/conflicts/load-conflict-details";
import { addTimeOff, removeTimeOff } from "@/lib/features/booking/front-desk/change-time-off";
import { chargeAppointment } from "@/lib/features/booking/checkout/charge-appointment";
import { isPostgresServer } from "@/tests/support/database";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import {
  addRooms,
  bookCheckup,
  configureBusiness,
  fetchAvailableTimes,
  TUESDAY,
} from "../fixtures";
import { insertTestAccount, MONDAY, test } from "./fixtures";

test("the front desk is not bound by notice, horizon, step or cutoff", async ({
  frontDesk,
  clock,
}) => {
  clock.set(`${MONDAY}T10:10-05:00`);
  const walkIn = await frontDesk.book({ date: MONDAY, time: "10:05" });
  expect(walkIn).toMatchObject({ status: "booked", channel: "staff" });
  const rescheduled = await frontDesk.reschedule(walkIn, { date: "2028-03-01" });
  expect(rescheduled).toMatchObject({ revision: 1, startsAt: new Date("2028-03-01T15:00Z") });
});

test("the front desk is bound by hours, the past, buffers and the person's own appointments", async ({
  frontDesk,
  db,
}) => {
  await configureBusiness(db, { durationMinutes: 60, bufferAfterMinutes: 30 });
  const { personId, reference } = await frontDesk.book({ time: "12:00" });
  const other = await frontDesk.addPerson({ name: "Other" });
  const before = await dumpBusinessRecords(db);
  for (const slotOptions of [
    { time: "16:30" },
    { date: "2027-02-26" },
    { time: "13:10" },
    { time: "12:00", personId, provider: "Dr. Chen", overbooks: [reference] },
  ]) {
    expect(await frontDesk.book({ personId: other.id, ...slotOptions })).toMatchObject({
      error: { code: "SLOT_LOST" },
    });
  }
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("staff on the customer site are customers", async ({ app, frontDesk, customer }) => {
  const { reference: appointment } = await frontDesk.book();
  const result = await createRuntimeClient(app.runtime, frontDesk.actor).invoke(
    "cancel_appointment",
    {
      appointment,
    },
  );
  expect(getResultCode(result)).toBe("TOOL_REJECTED");
  const { actor } = await customer("Jordan Lee");
  expect(() => createFrontDeskContext({ ...frontDesk.getContext(), actor })).toThrow();
});

test("overbooking must name all that it overlaps, and is logged", async ({
  frontDesk,
  db,
  customer,
}) => {
  const first = await frontDesk.book();
  expect(await frontDesk.book({ time: "10:15" })).toMatchObject({ error: { code: "SLOT_LOST" } });
  const second = await frontDesk.book({ time: "10:15", overbooks: [first.reference] });
  expect(
    await db.domainEvent.findMany({ where: { type: "appointment.overbooked" } }),
  ).toMatchObject([
    {
      subject: second.reference,
      actor: `user:${frontDesk.actor.id}`,
      payload: { overlaps: first.reference },
    },
  ]);
  expect(await frontDesk.book({ overbooks: [first.reference] })).toMatchObject({
    error: { code: "SLOT_LOST" },
  });
  expect(await fetchAvailableTimes(await customer("Jordan Lee"))).not.toContain("10:30");
});

test("overbooking a room leaves the provider under the constraint", async ({ frontDesk, db }) => {
  await addRooms(db, 1);
  const { reference, roomId } = await frontDesk.book();
  await frontDesk.book({ provider: "Dr. Chen", overbooks: [reference] });
  expect(await db.reservation.findMany({ where: { overbooked: true } })).toMatchObject([
    { resourceId: roomId },
  ]);
});

test.runIf(isPostgresServer)(
  "of an overbooking and a booking that race for the rest of its time, one happens",
  async ({ frontDesk, db }) => {
    for (const hour of [10, 11, 12, 13, 14, 15]) {
      const { reference } = await frontDesk.book({ time: `${hour}:00` });
      const results = await Promise.all([
        frontDesk.book({ time: `${hour}:15`, overbooks: [reference] }),
        frontDesk.book({ time: `${hour}:30` }),
      ]);
      expect(results.filter(({ error }) => error)).toHaveLength(1);
    }
    expect(await db.appointment.count()).toBe(12);
  },
);

test.runIf(isPostgresServer)(
  "a double click books once, and both clicks get the reference",
  async ({ frontDesk, db }) => {
    const form = {
      personId: (await frontDesk.addPerson({ name: "Ana" })).id,
      provider: "any",
      nonce: "one",
    };
    const results = await Promise.all([
      frontDesk.book(form),
      frontDesk.book(form),
      frontDesk.book(form),
    ]);
    const [{ reference }, ...others] = await db.appointment.findMany();
    expect(others).toEqual([]);
    expect(results.map((each) => each.reference)).toEqual([reference, reference, reference]);
  },
);

test.for(["reschedule", "cancel"])(
  "%s with a stale revision changes nothing, and succeeds with the current one",
  async (command, { frontDesk, db }) => {
    const original = await frontDesk.book();
    const current = await frontDesk.reschedule(original, { time: "11:00" });
    const before = await dumpBusinessRecords(db);
    expect(await frontDesk[command](original, { time: "12:00" })).toMatchObject({
      error: { code: "CHANGED" },
    });
    expect(await dumpBusinessRecords(db)).toEqual(before);
    expect(await frontDesk[command](current, { time: "12:00" })).toMatchObject({ revision: 2 });
  },
);

test("a stale tab changes nothing", async ({ frontDesk, db }) => {
  const original = await frontDesk.book({ date: MONDAY });
  const rescheduled = await frontDesk.reschedule(original, { date: MONDAY, time: "11:00" });
  await frontDesk.setStatus(rescheduled, "arrived");
  const before = await dumpBusinessRecords(db);
  expect(await frontDesk.setStatus(original, "done")).toMatchObject({ error: { code: "CHANGED" } });
  expect(await frontDesk.setStatus(rescheduled, "done")).toMatchObject({
    error: { code: "CHANGED" },
  });
  expect(await frontDesk.reschedule(rescheduled, {})).toMatchObject({
    error: { code: "TOO_LATE" },
  });
  expect(await frontDesk.cancel(rescheduled)).toMatchObject({
    error: { code: "TOO_LATE" },
  });
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("an appointment changes attendance status only once due, and its customer sees the current status", async ({
  frontDesk,
  customer,
  clock,
}) => {
  const jordan = await customer("Jordan Lee");
  const booked = await bookCheckup(jordan);
  expect(await frontDesk.setStatus(booked, "arrived")).toMatchObject({
    error: { code: "UNCHANGED" },
  });
  clock.set(`${TUESDAY}T08:00-05:00`);
  expect(await frontDesk.setStatus(booked, "no_show")).toMatchObject({
    error: { code: "UNCHANGED" },
  });
  const arrived = await frontDesk.setStatus(booked, "arrived");
  const listAppointments = async () =>
    (await jordan.invoke("my_appointments", {})).data.appointments;
  expect(await listAppointments()).toMatchObject([{ status: "arrived" }]);
  expect(
    (await jordan.invoke("cancel_appointment", { appointment: booked.reference })).message,
  ).toMatch(/checked in/);
  await frontDesk.setStatus(arrived, "done");
  expect(await listAppointments()).toEqual([]);
});

test("a finished appointment is charged once by account number, which links nobody, and then stays done", async ({
  frontDesk,
  db,
}) => {
  const account = await insertTestAccount(db, "00042");
  const booked = await frontDesk.book({ date: MONDAY });
  const postCharge = (accountNumber = "00042") =>
    chargeAppointment(frontDesk.getContext(), booked.reference, {
      nonce: randomUUID(),
      accountNumber,
    });
  const before = await dumpBusinessRecords(db);
  expect(await postCharge()).toMatchObject({ error: { code: "CHANGED" } });
  expect(await dumpBusinessRecords(db)).toEqual(before);
  const done = await frontDesk.setStatus(booked, "done");
  expect(await postCharge("42")).toMatchObject({ error: { fields: [{ field: "accountNumber" }] } });
  const results = await Promise.all([postCharge(), postCharge(), postCharge()]);
  expect(results.filter(({ ok }) => ok)).toHaveLength(1);
  expect(await db.account.findMany({ include: { people: true } })).toMatchObject([
    { id: account.id, balanceMinor: 85_00, people: [] },
  ]);
  expect(await frontDesk.setStatus(done, "booked")).toMatchObject({ error: { code: "TOO_LATE" } });
});

test("time off lists conflicting appointments, each with a substitute provider", async ({
  frontDesk,
}) => {
  const affected = await frontDesk.book();
  await frontDesk.book({ time: "12:00" });
  await frontDesk.book({ provider: "Dr. Chen" });
  const input = {
    nonce: "add",
    providerId: affected.providerId,
    firstDate: TUESDAY,
    startTime: "09:00",
    endTime: "12:00",
  };
  const { id } = (await addTimeOff(frontDesk.getContext(), input)).data;
  const conflicts = await listConflicts(frontDesk.getContext());
  expect(await loadConflictDetails(frontDesk.getContext(), conflicts)).toMatchObject([
    { appointment: { id: affected.id }, substitute: { provider: { name: "Dr. Okafor" } } },
  ]);
  expect(await frontDesk.book({ overbooks: [affected.reference] })).toMatchObject({
    error: { code: "SLOT_LOST" },
  });
  await frontDesk.reschedule(affected, { provider: "Dr. Okafor" });
  expect(await listConflicts(frontDesk.getContext())).toEqual([]);
  const submitRemoval = (nonce) => removeTimeOff(frontDesk.getContext(), id, { nonce });
  expect([
    await submitRemoval("first"),
    await submitRemoval("first"),
    await submitRemoval("second"),
  ]).toMatchObject([{ ok: true }, { ok: true }, { error: { code: "NOT_FOUND" } }]);
});
