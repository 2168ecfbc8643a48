import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Database } from "@/lib/platform/db/client";
import { createTestDatabase, type TestDatabase } from "@/tests/support/database";

let database: TestDatabase;
let db: Database;
beforeAll(async () => ({ db } = database = await createTestDatabase()));
afterAll(() => database.close());

const createTimeRange = (from: number, to: number) => ({
  startsAt: new Date(Date.UTC(2030, 0, 7, from)),
  endsAt: new Date(Date.UTC(2030, 0, 7, to)),
});
const buildProviderData = () => ({ name: randomUUID(), weeklyHours: {} });
const buildServiceData = () => ({
  name: randomUUID(),
  durationMinutes: 1,
  stepMinutes: 1,
  priceMinor: 0,
  noticeMinutes: 0,
  horizonDays: 0,
  changeCutoffMinutes: 0,
});
const createAppointment = (span = createTimeRange(9, 10)) =>
  db.appointment.create({
    data: {
      ...span,
      reference: randomUUID(),
      priceMinor: 0,
      channel: "web",
      person: { create: { name: "Sam" } },
      service: { create: buildServiceData() },
      provider: { create: buildProviderData() },
    },
  });
const createReservation = async (
  resourceId: string,
  span: ReturnType<typeof createTimeRange>,
  overbooked = false,
) =>
  db.reservation.create({
    data: { appointmentId: (await createAppointment()).id, resourceId, ...span, overbooked },
  });
const countReservations = (resourceId: string) => db.reservation.count({ where: { resourceId } });

describe("reservations", () => {
  test("cannot overlap on one resource", async () => {
    await createReservation("overlap", createTimeRange(9, 11));
    await expect(createReservation("overlap", createTimeRange(10, 12))).rejects.toThrow(
      "Reservation_no_overlap",
    );
    expect(await countReservations("overlap")).toBe(1);
  });

  test("can touch, or overlap on different resources", async () => {
    await createReservation("touch", createTimeRange(9, 10));
    await createReservation("touch", createTimeRange(10, 11));
    await createReservation("elsewhere", createTimeRange(9, 11));
    expect([await countReservations("touch"), await countReservations("elsewhere")]).toEqual([
      2, 1,
    ]);
  });

  test("can overlap when deliberately overbooked", async () => {
    await createReservation("overbooked", createTimeRange(9, 10));
    await createReservation("overbooked", createTimeRange(9, 10), true);
    expect(await countReservations("overbooked")).toBe(2);
  });
});

test.each([
  ["Reservation", () => createReservation("empty", createTimeRange(9, 9))],
  ["Appointment", () => createAppointment(createTimeRange(9, 9))],
  [
    "TimeOff",
    () =>
      db.timeOff.create({
        data: { ...createTimeRange(9, 9), provider: { create: buildProviderData() } },
      }),
  ],
])("%s must end after it starts", async (table, create) => {
  await expect(create()).rejects.toThrow(`${table}_ends_after_start`);
});

test("a lock key has one unsettled execution, and any number of settled ones", async () => {
  const createExecution = (
    state: "claimed" | "happened" | "did_not_happen",
    lockKey = "person:1",
  ) =>
    db.execution.create({
      data: {
        id: randomUUID(),
        approvalKey: randomUUID(),
        lockKey,
        state,
        toolId: "book",
        actor: "system",
        sessionId: "session",
        channel: "web",
        preview: {},
        createdAt: new Date(),
      },
    });
  await createExecution("happened");
  await createExecution("did_not_happen");
  await createExecution("claimed");
  await createExecution("claimed", "person:2");
  await expect(createExecution("claimed")).rejects.toMatchObject({ code: "P2002" });
  expect(await db.execution.count()).toBe(4);
});

test("a login is one person's own, and may book for several others", async () => {
  const { id: userId } = await db.user.create({ data: { email: "sam@example.com" } });
  const createPerson = (isSelf: boolean) =>
    db.person.create({ data: { name: "Sam", userId, isSelf } });
  await Promise.all([createPerson(true), createPerson(false), createPerson(false)]);
  await expect(createPerson(true)).rejects.toMatchObject({ code: "P2002" });
  expect(await db.person.count({ where: { userId } })).toBe(3);
});

test("there is one row of settings", async () => {
  await db.settings.create({ data: { value: {} } });
  await expect(db.settings.create({ data: { id: 2, value: {} } })).rejects.toThrow(
    "Settings_single_row",
  );
});

test.each([
  `UPDATE "DomainEvent" SET actor = 'x'`,
  `DELETE FROM "DomainEvent"`,
  `TRUNCATE "DomainEvent"`,
])("the audit log rejects %s", async (sql) => {
  const entry = await db.domainEvent.create({
    data: { actor: "system", type: "tested", subject: "log", payload: {} },
  });
  await expect(db.$executeRawUnsafe(sql)).rejects.toThrow("DomainEvent is append-only");
  expect(await db.domainEvent.findUnique({ where: { id: entry.id } })).toEqual(entry);
});

test.each([
  ["durationMinutes", 0, "Service_takes_time"],
  ["stepMinutes", 0, "Service_takes_time"],
  ["bufferBeforeMinutes", -1, "Service_nothing_negative"],
  ["bufferAfterMinutes", -1, "Service_nothing_negative"],
  ["priceMinor", -1, "Service_nothing_negative"],
  ["noticeMinutes", -1, "Service_nothing_negative"],
  ["horizonDays", -1, "Service_nothing_negative"],
  ["changeCutoffMinutes", -1, "Service_nothing_negative"],
])("a service's %s cannot be %d", async (column, value, constraint) => {
  await expect(
    db.service.create({ data: { ...buildServiceData(), [column]: value } }),
  ).rejects.toThrow(constraint);
});
