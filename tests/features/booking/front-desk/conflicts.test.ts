import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import {
  addTimeOff,
  archiveResource,
  findAvailabilityConflict,
  listConflicts,
  loadConflictDetails,
  loadScheduleExceptions,
  loadWorkingHours,
  removeTimeOff,
  rescheduleAppointmentAsStaff,
  resolveConflicts,
} from "@/lib/features/booking";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { addRooms, buildDailyHours, TUESDAY } from "../fixtures";
import { test, toInstant } from "./fixtures";

const WEDNESDAY = "2027-03-03";

async function listConflictPairs(frontDesk, filter = {}) {
  const conflicts = await listConflicts(frontDesk.getContext(), filter);
  return conflicts.map(({ reference, conflict }) => [reference, conflict]);
}

async function addTuesdayOff(frontDesk, { providerId }, times = {}) {
  const input = { nonce: randomUUID(), providerId, firstDate: TUESDAY, ...times };
  return (await addTimeOff(frontDesk.getContext(), input)).data.id;
}

/** The selections that the review page submits. */
async function loadSelections(frontDesk) {
  const context = frontDesk.getContext();
  const rows = await loadConflictDetails(context, await listConflicts(context));
  return rows.map(({ appointment: { reference, revision, status }, substitute }) => ({
    ...{ reference, revision, status },
    providerId: substitute?.provider.id,
    roomId: substitute?.room?.id,
  }));
}

async function resolveAll(frontDesk, operation, selections?, staffMessage?) {
  selections ??= await loadSelections(frontDesk);
  return resolveConflicts(
    frontDesk.getContext(),
    { nonce: "first", operation, staffMessage },
    selections,
  );
}

async function bookWithEmail(frontDesk, email, options = {}) {
  const { id } = await frontDesk.addPerson({ name: "Robin Vale", email });
  return frontDesk.book({ personId: id, ...options });
}

test("time off lists a checked-in appointment, but not a finished or canceled one", async ({
  frontDesk,
  clock,
}) => {
  const arrived = await frontDesk.book({ time: "14:30" });
  await frontDesk.cancel(await frontDesk.book({ time: "15:30" }));
  const done = await frontDesk.book({ time: "16:15" });
  clock.set(new Date(toInstant("13:00")).toISOString());
  await frontDesk.setStatus(arrived, "arrived");
  await frontDesk.setStatus(done, "done");
  await addTuesdayOff(frontDesk, arrived, { startTime: "13:30" });
  expect(await listConflictPairs(frontDesk)).toEqual([[arrived.reference, "time_off"]]);
  clock.set(arrived.endsAt.toISOString());
  expect(await listConflictPairs(frontDesk)).toEqual([]);
});

test("shorter hours, an override, a holiday and archiving each list their appointments", async ({
  frontDesk,
  db,
}) => {
  const tuesday = await frontDesk.book();
  const wednesday = await frontDesk.book({ date: WEDNESDAY, time: "14:00" });
  const { providerId } = tuesday;
  const setHours = (weeklyHours) =>
    db.provider.update({ where: { id: providerId }, data: { weeklyHours } });
  expect(await listConflictPairs(frontDesk)).toEqual([]);
  await setHours(buildDailyHours(9 * 60, 14 * 60 + 10));
  expect(await listConflictPairs(frontDesk, { providerId })).toEqual([
    [wednesday.reference, "outside_hours"],
  ]);

  await db.holiday.create({ data: { date: TUESDAY, name: "Town Day" } });
  expect(await listConflictPairs(frontDesk, { date: TUESDAY })).toEqual([
    [tuesday.reference, "holiday"],
  ]);
  expect((await loadScheduleExceptions(frontDesk.getContext())).exceptions).toMatchObject([
    { conflictCount: 1 },
  ]);
  const hours = [{ startMinute: 9 * 60, endMinute: 12 * 60 }];
  await db.dateOverride.create({ data: { providerId, date: TUESDAY, hours } });
  expect(await listConflictPairs(frontDesk, { date: TUESDAY })).toEqual([]);

  await archiveResource(frontDesk.getContext(), {
    kind: "provider",
    id: providerId,
    isArchived: true,
  });
  expect(await listConflictPairs(frontDesk)).toEqual([
    [tuesday.reference, "provider_archived"],
    [wednesday.reference, "provider_archived"],
  ]);
});

test("the SQL prefilter omits no appointment that the predicate reports", async ({
  frontDesk,
  db,
}) => {
  const random = createSeededRandom(7);
  const pickInteger = (count) => Math.floor(random() * count);
  const pickInterval = (maxSteps) => {
    const startsAt = toInstant("00:00", "2027-03-10") + pickInteger(8 * 48) * 30 * MINUTE_MS;
    const endsAt = startsAt + (1 + pickInteger(maxSteps)) * 30 * MINUTE_MS;
    return { startsAt: new Date(startsAt), endsAt: new Date(endsAt) };
  };
  const { personId, serviceId, providerId } = await frontDesk.book();
  // The range contains a DST transition, and the hours are overnight in another zone.
  const weeklyHours = buildDailyHours(14 * 60, 30 * 60);
  await db.provider.update({
    where: { id: providerId },
    data: { weeklyHours, timeZone: "America/Los_Angeles" },
  });
  await db.holiday.create({ data: { date: "2027-03-12", name: "Town Day" } });
  await db.timeOff.createMany({
    data: Array.from({ length: 5 }, () => ({ providerId, ...pickInterval(12) })),
  });
  await db.appointment.createMany({
    data: Array.from({ length: 300 }, (_, index) => ({
      ...{
        reference: `APT-${index}`,
        personId,
        serviceId,
        providerId,
        priceMinor: 0,
        channel: "staff",
      },
      ...pickInterval(4),
    })),
  });
  const query = {
    providers: [{ id: providerId }],
    from: TUESDAY,
    to: "2027-03-20",
    timeZone: "America/New_York",
  };
  const [schedule] = (await loadWorkingHours(db, query)).schedules;
  const availability = { schedule, holidays: ["2027-03-12"], now: frontDesk.getContext().now };
  const appointments = await db.appointment.findMany({ include: { provider: true, room: true } });
  const expected = appointments
    .map((appointment) => [
      appointment.reference,
      findAvailabilityConflict(appointment, availability),
    ])
    .filter(([, conflict]) => conflict);
  expect(expected.length).toBeGreaterThan(50);
  expect(expected.length).toBeLessThan(250);
  expect(Object.fromEntries(await listConflictPairs(frontDesk))).toEqual(
    Object.fromEntries(expected),
  );
});

test("an approved emergency or a kept appointment is listed only after another change", async ({
  frontDesk,
  db,
}) => {
  const { reference, revision, providerId } = await frontDesk.book();
  const input = {
    nonce: "move",
    revision,
    providerId,
    startsAt: toInstant("20:00"),
    approvedClosure: "outside_hours" as const,
  };
  expect(
    await rescheduleAppointmentAsStaff(frontDesk.getContext(), reference, input),
  ).toMatchObject({ ok: true });
  expect(await listConflictPairs(frontDesk)).toEqual([]);
  await db.dateOverride.create({ data: { providerId, date: TUESDAY, hours: [] } });
  expect(await listConflictPairs(frontDesk)).toEqual([[reference, "outside_hours"]]);
  expect(await resolveAll(frontDesk, "keep")).toEqual({ [reference]: "kept" });
  expect(await listConflictPairs(frontDesk)).toEqual([]);
  await addTuesdayOff(frontDesk, { providerId });
  expect(await listConflictPairs(frontDesk)).toEqual([[reference, "time_off"]]);
});

test("reassigning keeps the time, offers a free provider once, and emails the message once", async ({
  app,
  frontDesk,
  db,
  smtp,
}) => {
  const first = await bookWithEmail(frontDesk, "robin@example.com");
  const second = await frontDesk.book({ overbooks: [first.reference] });
  await db.provider.updateMany({
    where: { name: { notIn: ["Dr. Rivera", "Dr. Okafor"] } },
    data: { weeklyHours: [] },
  });
  await db.appointment.update({
    where: { id: second.id },
    data: { reference: "APT-ZZZZZZZZZZZZ" },
  });
  await runDueJobs(app.jobs);
  await addTuesdayOff(frontDesk, first);
  const selections = await loadSelections(frontDesk);
  expect(selections.map(({ providerId }) => providerId)).toEqual([expect.any(String), undefined]);

  const message = "Dr. Rivera is <b>sick</b>.";
  const expected = { [first.reference]: "provider_changed", "APT-ZZZZZZZZZZZZ": "no_substitute" };
  expect(await resolveAll(frontDesk, "reassign", selections, message)).toEqual(expected);
  expect(await resolveAll(frontDesk, "reassign", selections, message)).toEqual(expected);
  expect(
    await db.appointment.findUnique({ where: { id: first.id }, include: { provider: true } }),
  ).toMatchObject({
    ...{ startsAt: first.startsAt, endsAt: first.endsAt, revision: first.revision + 1 },
    provider: { name: "Dr. Okafor" },
  });
  expect(await db.reservation.count({ where: { appointmentId: second.id } })).toBe(2);
  await runDueJobs(app.jobs);
  expect(smtp.messages).toHaveLength(2);
  expect(smtp.messages[1].text).toContain(message);
  expect(smtp.messages[1].html).not.toContain("<b>sick");
});

test("an appointment in an archived room moves to another room with its provider", async ({
  frontDesk,
  db,
}) => {
  await addRooms(db, 2);
  const { id, reference, providerId, roomId } = await frontDesk.book();
  await archiveResource(frontDesk.getContext(), { kind: "room", id: roomId, isArchived: true });
  expect(await listConflictPairs(frontDesk, { roomId })).toEqual([[reference, "room_archived"]]);
  expect(await resolveAll(frontDesk, "reassign")).toEqual({ [reference]: "room_changed" });
  expect(await db.appointment.findUnique({ where: { id }, include: { room: true } })).toMatchObject(
    { providerId, room: { name: "Room 2" } },
  );
});

test("canceling is never late, includes a checked-in appointment, and skips a changed one", async ({
  app,
  frontDesk,
  db,
  clock,
  smtp,
}) => {
  const arrived = await bookWithEmail(frontDesk, "robin@example.com");
  const moved = await frontDesk.book({ time: "11:00" });
  const checkedInLater = await frontDesk.book({ time: "14:00" });
  const unselected = await frontDesk.book({ time: "15:00" });
  await runDueJobs(app.jobs);
  clock.set(new Date(toInstant("09:50")).toISOString());
  await frontDesk.setStatus(arrived, "arrived");
  await addTuesdayOff(frontDesk, arrived);
  const selections = (await loadSelections(frontDesk)).slice(0, 3);
  await frontDesk.reschedule(moved, { date: WEDNESDAY });
  await frontDesk.setStatus(checkedInLater, "arrived");

  expect(await resolveAll(frontDesk, "cancel", selections, "We are sorry.")).toEqual({
    [arrived.reference]: "canceled",
    [moved.reference]: "stale",
    [checkedInLater.reference]: "stale",
  });
  expect(await db.appointment.findMany({ orderBy: { startsAt: "asc" } })).toMatchObject([
    { id: arrived.id, status: "cancelled", isLateCancellation: false },
    { id: checkedInLater.id, status: "arrived" },
    { id: unselected.id, status: "booked" },
    { id: moved.id, status: "booked" },
  ]);
  expect(await db.charge.count()).toBe(0);
  await runDueJobs(app.jobs);
  expect(smtp.messages.at(-1).text).toContain("We are sorry.");
});

test("nothing is canceled once the time off has been removed", async ({ frontDesk, db }) => {
  const appointment = await frontDesk.book();
  const id = await addTuesdayOff(frontDesk, appointment);
  const selections = await loadSelections(frontDesk);
  await removeTimeOff(frontDesk.getContext(), id, { nonce: "remove" });
  expect(await resolveAll(frontDesk, "cancel", selections)).toEqual({
    [appointment.reference]: "no_conflict",
  });
  expect(await db.appointment.findMany()).toEqual([appointment]);
});

test.runIf(isPostgresServer)(
  "parallel requests change each appointment once",
  async ({ frontDesk, db }) => {
    const appointments = [await frontDesk.book(), await frontDesk.book({ time: "11:00" })];
    await addTuesdayOff(frontDesk, appointments[0]);
    const selections = await loadSelections(frontDesk);
    const results = await Promise.all(
      ["cancel", "reassign", "cancel"].map((operation) =>
        resolveAll(frontDesk, operation, selections),
      ),
    );
    expect(results[2]).toEqual(results[0]);
    for (const { id, reference, revision } of appointments) {
      expect([results[0][reference], results[1][reference]]).toBeOneOf([
        ["canceled", "stale"],
        ["stale", "provider_changed"],
      ]);
      expect(await db.appointment.findUnique({ where: { id } })).toMatchObject({
        revision: revision + 1,
      });
    }
  },
);
