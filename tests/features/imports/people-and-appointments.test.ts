import { expect } from "vitest";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { runImport } from "@/lib/features/imports/run-import";
import { updatePerson } from "@/lib/features/people/save-person";
import { createTestUser } from "@/tests/support/sign-up";
import { buildWorkbook, test } from "./fixtures";

const PEOPLE_IMPORT = { kind: "people" };
const APPOINTMENT_IMPORT = { kind: "visits" };
const buildAppointmentsCsv = (...rows) =>
  ["Patient,Phone,Service,Provider,Date,Time,Status", ...rows].join("\n");
const ANA_ROW = "Ana Ruiz,617-555-0111,Check-up,Rivera,2027-03-15,9:00 AM,";

test("people are matched by name unless a detail contradicts, once", async ({ files, db }) => {
  await createTestUser(db, { name: "Ana Ruiz", email: "ruiz@example.com" });
  const file = `Name,Email,DOB
ANA RUIZ,ruiz@example.com,4/25/61\nBen Ruiz,ruiz@example.com,1/2/1990
Ben Ruiz,ruiz@example.com,1/2/2020\nAna Ruiz,,`;
  const preview = await files.preview(file, PEOPLE_IMPORT);
  expect(preview.effects).toMatchObject({ added: 2, changed: 1, unchanged: 1 });
  expect(await files.run(file, PEOPLE_IMPORT)).toEqual(preview);
  expect((await files.run(file, PEOPLE_IMPORT)).effects).toMatchObject({ added: 0, unchanged: 4 });
  expect(await db.person.count({ where: { isSelf: true, dateOfBirth: "1961-04-25" } })).toBe(1);
});

test("an edit form that predates an import cannot erase the imported values", async ({
  files,
  db,
  asOwner,
}) => {
  const details = { name: "Ana Ruiz", email: "ana@example.com" };
  const { id, version } = await db.person.create({ data: details });
  await files.run("Name,Email,DOB\nAna Ruiz,ana@example.com,1961-04-25", PEOPLE_IMPORT);
  const result = await updatePerson(asOwner(), id, { nonce: "a", version, ...details });
  expect(result).toMatchObject({ error: { code: "CHANGED" } });
  expect(await db.person.findUnique({ where: { id } })).toMatchObject({
    dateOfBirth: "1961-04-25",
  });
});

test("appointments reserve their person, provider and room, and send no email", async ({
  app: { db },
  files,
}) => {
  await db.room.create({ data: { name: "Chair", services: { connect: { name: "Check-up" } } } });
  const file = buildWorkbook([
    ["Patient", "Email", "Service", "Provider", "Start", "Status"],
    ["Ana Ruiz", "ana@example.com", "Check-up", "Dr. Rivera", new Date("2027-03-15T09:10Z"), ""],
    ["Ana Ruiz", "ana@example.com", "Check-up", "Dr. Rivera", "3/16/2027 2:00 PM", "Cancelled"],
  ]);
  expect((await files.run(file, APPOINTMENT_IMPORT)).effects).toMatchObject({
    added: 1,
    unchanged: 1,
  });
  const [appointment] = await db.appointment.findMany({ include: { reservations: true } });
  expect(appointment.startsAt.toISOString()).toBe("2027-03-15T13:10:00.000Z");
  expect(appointment.reservations.map(({ resourceId }) => resourceId).sort()).toEqual(
    [appointment.personId, appointment.providerId, appointment.roomId].sort(),
  );
  expect(await db.job.count()).toBe(0);
});

test("a repeat does not restore a cancelled appointment", async ({ app: { db }, files }) => {
  await files.run(buildAppointmentsCsv(ANA_ROW), APPOINTMENT_IMPORT);
  await db.reservation.deleteMany();
  await db.appointment.updateMany({ data: { status: "cancelled" } });
  expect(
    (await files.run(buildAppointmentsCsv(ANA_ROW), APPOINTMENT_IMPORT)).effects,
  ).toMatchObject({ added: 0, unchanged: 1 });
});

test("overlaps with stored appointments and with earlier rows are listed", async ({
  app: { db },
  files,
}) => {
  await files.run(buildAppointmentsCsv(ANA_ROW), APPOINTMENT_IMPORT);
  const { flagged } = await files.run(
    buildAppointmentsCsv(
      "Ben Ito,,Check-up,Rivera,2027-03-15,9:15,",
      "Cy Orr,,Check-up,Chen,2027-03-15,10:00,",
      "Cy Orr,,Check-up,Okafor,2027-03-15,10:15,",
    ),
    APPOINTMENT_IMPORT,
  );
  expect(flagged.find(({ reason }) => reason === "overlap").lines).toEqual([
    { row: 2, detail: "Dr. Rivera" },
    { row: 4, detail: "Cy Orr (line 3)" },
  ]);
  expect(await db.appointment.count()).toBe(1);
});

test("a time taken while the file is staged is overbooked", async ({
  app: { db },
  files,
  asOwner,
}) => {
  await files.run(buildAppointmentsCsv(ANA_ROW), APPOINTMENT_IMPORT);
  const later = { startsAt: new Date("2027-03-16T13:00Z"), endsAt: new Date("2027-03-16T14:00Z") };
  const result = await runImport(asOwner(), {
    kind: "visits",
    options: ImportOptions.parse({}),
    bytes: Buffer.from(buildAppointmentsCsv("Ben Ito,,Check-up,Rivera,2027-03-16,9:00,")),
    onProgress: async () => void (await db.reservation.updateMany({ data: later })),
  });
  expect(result.data.flagged).toContainEqual({
    reason: "overlap",
    count: 1,
    lines: [{ row: 2, detail: "" }],
  });
  const reservations = await db.reservation.findMany({
    where: { appointment: { person: { name: "Ben Ito" } } },
    orderBy: { overbooked: "asc" },
  });
  expect(reservations.map(({ overbooked }) => overbooked)).toEqual([false, true]);
});
