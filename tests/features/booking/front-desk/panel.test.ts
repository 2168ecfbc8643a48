import { randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { coerceFormValue } from "@/app/_server/parse-form";
import { POST as moveRoute } from "@/app/api/staff/appointments/[reference]/move/route";
import { POST as seriesRoute } from "@/app/api/staff/appointments/series/route";
import {
  getShownValueHashes,
  mergeEditValues,
} from "@/app/staff/appointments/_shared/render-edit-form";
import { loadBookingDraft } from "@/app/staff/calendar/_panel/load-booking-draft";
import { getPanelLocation, parseSlotParams } from "@/app/staff/calendar/_panel/panel-location";
import { resolveProviderId } from "@/app/staff/calendar/_panel/slot-controls";
import {
  bookAppointmentSeries,
  editAppointment,
  findNextAvailableSlots,
  getAppointmentVersion,
  getDurationMinutes,
  listFrontDeskServices,
  listWeeklyStartTimes,
  previewSlot,
  setAppointmentConfirmation,
} from "@/lib/features/booking";
import { listSubjectEvents } from "@/lib/features/reports";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { isPostgresServer } from "@/tests/support/database";
import { getResultCode } from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import {
  addRooms,
  bookCheckup,
  configureBusiness,
  fetchAvailableTimes,
  TUESDAY,
} from "../fixtures";
import { MONDAY, test, toInstant } from "./fixtures";

const TIME_ZONE = "America/New_York";
const toDate = (time) => new Date(toInstant(time));
const toFailureShape = (code) => ({ error: { code } });

async function editRow(frontDesk, row, changes) {
  const context = frontDesk.getContext();
  const result = await editAppointment(context, row.reference, {
    nonce: randomUUID(),
    version: getAppointmentVersion(row),
    serviceId: row.serviceId,
    durationMinutes: getDurationMinutes(row),
    staffNotes: row.staffNotes,
    ...changes,
  });
  return result.ok ? context.db.appointment.findUniqueOrThrow({ where: result.data }) : result;
}

async function loadDraft(frontDesk, query) {
  const context = frontDesk.getContext();
  return loadBookingDraft({ context, query, business: await getSettings(context) });
}

describe("rescheduling keeps the length", () => {
  test("for staff, with its reservations and buffers", async ({ frontDesk, db }) => {
    await configureBusiness(db, { bufferAfterMinutes: 15 });
    const extended = await editRow(frontDesk, await frontDesk.book(), { durationMinutes: 120 });
    const moved = await frontDesk.reschedule(extended, { time: "13:00" });
    expect(moved.endsAt).toEqual(toDate("15:00"));
    expect(await db.reservation.findMany({ orderBy: { endsAt: "asc" } })).toMatchObject([
      { resourceId: moved.personId, endsAt: toDate("15:00") },
      { resourceId: moved.providerId, endsAt: toDate("15:15") },
    ]);
  });

  test("for a customer, after the service's length changed", async ({ customer, db }) => {
    await configureBusiness(db, { durationMinutes: 120 });
    const jordan = await customer("Jordan Lee");
    const { reference } = await bookCheckup(jordan);
    await configureBusiness(db, { durationMinutes: 30 });
    const { data } = await jordan.invoke("availability", { date: TUESDAY, appointment: reference });
    expect(data.slots.at(-1)).toMatchObject({ time: "15:00", durationMinutes: 120 });
    await jordan.complete("reschedule", { date: TUESDAY, time: "13:00" });
    expect((await db.appointment.findFirstOrThrow()).endsAt).toEqual(toDate("15:00"));
    expect(await fetchAvailableTimes(jordan)).not.toContain("14:30");
  });

  test("when staff change it after the customer's slots were listed", async ({
    customer,
    frontDesk,
    db,
  }) => {
    const jordan = await customer("Jordan Lee");
    await bookCheckup(jordan);
    const preview = await jordan.invoke("reschedule", { date: TUESDAY, time: "13:00" });
    const extended = await editRow(frontDesk, await db.appointment.findFirstOrThrow(), {
      durationMinutes: 90,
    });
    expect(getResultCode(await jordan.confirm(preview))).not.toBe("completed");
    expect(await db.appointment.findMany()).toEqual([extended]);
  });
});

test("a customer of an archived provider is offered the other providers", async ({
  customer,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await db.provider.update({ where: { name: "Dr. Rivera" }, data: { archivedAt: new Date() } });
  const { appointment } = await jordan.complete("reschedule", { date: TUESDAY, time: "13:00" });
  expect(["Dr. Chen", "Dr. Okafor"]).toContain(appointment.provider);
});

test("staff reschedule from an archived provider to another provider", async ({
  frontDesk,
  db,
}) => {
  const appointment = await frontDesk.book();
  await db.provider.update({ where: { name: "Dr. Rivera" }, data: { archivedAt: new Date() } });
  const context = frontDesk.getContext();
  const service = (await listFrontDeskServices(context)).find(
    ({ id }) => id === appointment.serviceId,
  );
  const providerId = resolveProviderId(service, appointment.providerId);
  const request = {
    ...appointment,
    providerId,
    roomId: undefined,
    durationMinutes: getDurationMinutes(appointment),
    appointment,
  };
  const slots = await findNextAvailableSlots(context, request, TUESDAY);
  expect(slots[0].date).toBe(TUESDAY);
  expect(slots.flatMap(({ providerIds }) => providerIds)).not.toContain(appointment.providerId);
  expect(await frontDesk.reschedule(appointment, { time: "13:00" })).toMatchObject(
    toFailureShape("SLOT_LOST"),
  );
  await frontDesk.reschedule(appointment, { time: "13:00", provider: "Dr. Chen" });
  expect((await listSubjectEvents(context, appointment.reference))[0]).toMatchObject({
    title: "Appointment rescheduled",
    actorName: "Sam Patel",
    details: [expect.stringContaining("Dr. Chen"), "Changed: provider"],
  });
});

test("the move route accepts durationMinutes, which does not set the length", () => {
  // A client that follows the earlier API sends the service's length here.
  const body = { nonce: "n", revision: 0, startsAt: "2027-03-09T15:00:00Z", durationMinutes: 60 };
  expect(moveRoute.about.input.parse(body)).toEqual({
    nonce: "n",
    revision: 0,
    startsAt: Date.parse(body.startsAt),
    providerId: null,
    overbooks: [],
  });
});

test("a slot outside working hours or in time off needs the approval of that closure", async ({
  frontDesk,
  db,
}) => {
  const { id: personId } = await frontDesk.addPerson({ name: "Ana" });
  const { id: providerId } = await db.provider.findUniqueOrThrow({ where: { name: "Dr. Rivera" } });
  await db.timeOff.create({
    data: { providerId, startsAt: toDate("12:00"), endsAt: toDate("13:00") },
  });
  for (const [time, closure, otherClosure] of [
    ["23:45", "outside_hours", "time_off"],
    ["12:15", "time_off", "outside_hours"],
  ]) {
    const draft = await loadDraft(frontDesk, { day: TUESDAY, time, providerId });
    expect(draft.occurrences).toMatchObject([{ preview: { data: { closure } } }]);
    const before = await dumpBusinessRecords(db);
    for (const approvedClosure of [undefined, otherClosure])
      expect(await frontDesk.book({ personId, time, approvedClosure })).toMatchObject(
        toFailureShape("SLOT_LOST"),
      );
    expect(await dumpBusinessRecords(db)).toEqual(before);
    expect(await frontDesk.book({ personId, time, approvedClosure: closure })).toMatchObject({
      startsAt: toDate(time),
    });
  }
});

test("only a new time is emailed as rescheduled, and clears the confirmation", async ({
  frontDesk,
  app,
  smtp,
}) => {
  const { id: personId } = await frontDesk.addPerson({ name: "Ana", email: "ana@example.com" });
  let row = await frontDesk.book({ personId });
  const confirmRevision = (revision) =>
    setAppointmentConfirmation(frontDesk.getContext(), row.reference, {
      nonce: randomUUID(),
      revision,
      isConfirmed: true,
    });
  await confirmRevision(0);
  for (const applyChange of [
    () => frontDesk.reschedule(row, { provider: "Dr. Chen" }),
    () => editRow(frontDesk, row, { durationMinutes: 45 }),
    () => editRow(frontDesk, row, { staffNotes: "Nervous" }),
    () => frontDesk.reschedule(row, { time: "14:00" }),
  ]) {
    await runDueJobs(app.jobs);
    row = await applyChange();
    expect(row.confirmedAt === null).toBe(row.startsAt.getTime() === toInstant("14:00"));
  }
  await runDueJobs(app.jobs);
  expect(smtp.messages.map(({ subject }) => subject.split(":")[0])).toEqual([
    "Your appointment is booked",
    "Your appointment's details have changed",
    "Your appointment's details have changed",
    "Your appointment is rescheduled",
  ]);
  expect(smtp.messages[2].text).toContain("45 minutes");
  expect(await confirmRevision(0)).toMatchObject(toFailureShape("CHANGED"));
});

describe("editing", () => {
  test("a new length keeps the price and the room, and a new service sets the price", async ({
    frontDesk,
    db,
  }) => {
    await addRooms(db, 2);
    const other = await frontDesk.book({ provider: "Dr. Chen" });
    const booked = await frontDesk.book({ date: TUESDAY });
    await frontDesk.cancel(other);
    await configureBusiness(db, { priceMinor: 99_00 });
    const extended = await editRow(frontDesk, booked, { durationMinutes: 50 });
    expect(extended).toMatchObject({ priceMinor: 85_00, roomId: booked.roomId });
    const { id: serviceId, priceMinor } = await db.service.findUniqueOrThrow({
      where: { name: "Filling" },
    });
    expect(await editRow(frontDesk, extended, { serviceId })).toMatchObject({
      serviceId,
      priceMinor,
      roomId: null,
    });
  });

  test("a checked-in appointment overlaps the next only with approval", async ({
    frontDesk,
    db,
  }) => {
    const arrived = await frontDesk.setStatus(await frontDesk.book({ date: MONDAY }), "arrived");
    const { reference } = await frontDesk.book({ date: MONDAY, time: "11:00" });
    const before = await dumpBusinessRecords(db);
    const changes = { durationMinutes: 90 };
    expect(await editRow(frontDesk, arrived, changes)).toMatchObject(toFailureShape("SLOT_LOST"));
    expect(await dumpBusinessRecords(db)).toEqual(before);
    const preview = await previewSlot(
      frontDesk.getContext(),
      { ...arrived, ...changes, appointment: arrived },
      arrived.startsAt.getTime(),
    );
    expect(preview.data.overlaps).toMatchObject([{ reference }]);
    expect(await editRow(frontDesk, arrived, { ...changes, overbooks: [reference] })).toMatchObject(
      { status: "arrived", revision: 1 },
    );
  });

  test("a stale form changes nothing, and keeps only the fields that were edited", async ({
    frontDesk,
    db,
  }) => {
    const original = await frontDesk.book();
    const current = await editRow(frontDesk, original, { durationMinutes: 45 });
    const before = await dumpBusinessRecords(db);
    expect(await editRow(frontDesk, original, { staffNotes: "Typed" })).toMatchObject(
      toFailureShape("CHANGED"),
    );
    expect(await dumpBusinessRecords(db)).toEqual(before);
    const values = {
      ...mergeEditValues(original, null),
      ...getShownValueHashes(original),
      staffNotes: "Typed",
    };
    expect(mergeEditValues(current, { values, fields: [] })).toMatchObject({
      durationMinutes: "45",
      staffNotes: "Typed",
    });
  });

  test.runIf(isPostgresServer)(
    "of parallel edits from one version, one is saved",
    async ({ frontDesk }) => {
      const row = await frontDesk.book();
      const results = await Promise.all(
        [{ staffNotes: "A" }, { staffNotes: "B" }, { durationMinutes: 45 }].map((changes) =>
          editRow(frontDesk, row, changes),
        ),
      );
      expect(results.filter(({ error }) => error?.code === "CHANGED")).toHaveLength(2);
    },
  );
});

describe("a weekly series", () => {
  async function buildSeriesInput(db, weekCount) {
    const {
      id: serviceId,
      durationMinutes,
      priceMinor,
    } = await db.service.findUniqueOrThrow({ where: { name: "Check-up" } });
    const { id: providerId } = await db.provider.findUniqueOrThrow({
      where: { name: "Dr. Rivera" },
    });
    const slots = listWeeklyStartTimes(toInstant("10:00"), weekCount, TIME_ZONE).map(
      (startsAt) => ({ startsAt }),
    );
    const person = { name: "Ana Silva", email: "ana@example.com" };
    return { nonce: "series", serviceId, providerId, durationMinutes, priceMinor, person, slots };
  }

  test("keeps its local time across DST, is idempotent, and sends one email", async ({
    frontDesk,
    db,
    app,
    smtp,
  }) => {
    const input = await buildSeriesInput(db, 3);
    const [first, second] = await Promise.all(
      [1, 2].map(() => bookAppointmentSeries(frontDesk.getContext(), input)),
    );
    expect(second).toEqual(first);
    const rows = await db.appointment.findMany({ orderBy: { startsAt: "asc" } });
    expect(rows.map(({ startsAt }) => startsAt.toISOString().slice(0, 16))).toEqual([
      "2027-03-02T15:00",
      "2027-03-09T15:00",
      "2027-03-16T14:00",
    ]);
    expect(await db.person.count({ where: { name: "Ana Silva" } })).toBe(1);
    await runDueJobs(app.jobs);
    expect(smtp.messages).toHaveLength(1);
    for (const { reference } of rows) expect(smtp.messages[0].text).toContain(reference);
    const [calendarFile] = smtp.messages[0].attachments.map(({ content }) =>
      Buffer.from(content).toString(),
    );
    expect(calendarFile).toContain("METHOD:PUBLISH");
    expect(calendarFile.match(/(?<=^UID:)\S+/gm)).toEqual(rows.map(({ id }) => id));
  });

  test("shows a conflict, and books nothing until that date is skipped", async ({
    frontDesk,
    db,
  }) => {
    const { reference, providerId, serviceId } = await frontDesk.book({ date: "2027-03-09" });
    const draft = await loadDraft(frontDesk, {
      day: TUESDAY,
      time: "10:00",
      weeks: "3",
      providerId,
      service: serviceId,
    });
    expect(draft.occurrences.map(({ preview }) => preview.data.overlaps)).toMatchObject([
      [],
      [{ reference }],
      [],
    ]);
    const input = await buildSeriesInput(db, 3);
    const before = await dumpBusinessRecords(db);
    expect(await bookAppointmentSeries(frontDesk.getContext(), input)).toMatchObject({
      error: { code: "SLOT_LOST", message: expect.stringContaining("March 9") },
    });
    expect(await dumpBusinessRecords(db)).toEqual(before);
    const slots = input.slots.toSpliced(1, 1);
    expect(
      (await bookAppointmentSeries(frontDesk.getContext(), { ...input, slots })).data.references,
    ).toHaveLength(2);
  });

  test("is parsed from a form whose skipped date has no startsAt", () => {
    const slots = {
      0: { overbooks: "APT-1", approvedClosure: "" },
      1: { startsAt: "2027-03-09T15:00:00.000Z", overbooks: "", approvedClosure: "time_off" },
    };
    const fields = {
      nonce: "n",
      name: "Ana",
      email: "",
      phone: "",
      serviceId: "s",
      durationMinutes: "30",
      priceMinor: "0",
      slots,
    };
    expect(coerceFormValue(seriesRoute.about.input).parse(fields).slots).toEqual([
      { overbooks: ["APT-1"] },
      { startsAt: toInstant("10:00", "2027-03-09"), overbooks: [], approvedClosure: "time_off" },
    ]);
  });
});

test("a service that the selected provider does not offer is previewed with its own provider", async ({
  frontDesk,
  db,
}) => {
  const rivera = await db.provider.findUniqueOrThrow({ where: { name: "Dr. Rivera" } });
  const { id: service } = await db.service.update({
    where: { name: "Check-up" },
    data: { providers: { set: [{ name: "Dr. Chen" }] } },
  });
  const query = { day: TUESDAY, time: "10:00", providerId: rivera.id };
  expect((await loadDraft(frontDesk, query)).service.id).not.toBe(service);
  expect((await loadDraft(frontDesk, { ...query, service })).occurrences).toMatchObject([
    { preview: { data: { provider: { name: "Dr. Chen" } } } },
  ]);
});

test("the panel's URL keeps the schedule's state and a repeated local time, and ignores invalid values", () => {
  const query = { date: TUESDAY, by: "room", appointment: "APT-1", minutes: "-5", form: "x" };
  expect(getPanelLocation(query).returnPath).toBe(`/staff/calendar?date=${TUESDAY}&by=room`);
  expect(getPanelLocation({ next: "//example.com" }).returnPath).toBe("/");
  expect(parseSlotParams(query, "soon", TIME_ZONE)).toEqual({});
  for (const instant of ["2027-11-07T05:30:00Z", "2027-11-07T06:30:00Z"])
    expect(parseSlotParams({ day: "2027-11-07", time: "01:30" }, instant, TIME_ZONE).startsAt).toBe(
      Date.parse(instant),
    );
});
