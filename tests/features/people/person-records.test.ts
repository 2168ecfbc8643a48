import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { loadPersonOverview } from "@/lib/features/booking/front-desk/load-person-overview";
import { mergePeople } from "@/lib/features/booking/front-desk/merge-people";
import { updatePerson } from "@/lib/features/people/save-person";
import { searchPeople } from "@/lib/features/people/search-people";
import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { getResultCode } from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { bookCheckup, CHECKUP_INPUT } from "../booking/fixtures";
import { insertTestAccount, test } from "../booking/front-desk/fixtures";

const submitMerge = (frontDesk, keptId, duplicateId) =>
  mergePeople(frontDesk.getContext(), keptId, {
    nonce: randomUUID(),
    version: 0,
    duplicateId,
    duplicateVersion: 0,
  });
const submitPersonUpdate = (frontDesk, id, version, details) =>
  updatePerson(frontDesk.getContext(), id, { nonce: randomUUID(), version, ...details });

test("a person is found by name, phone, email, chart number or account number", async ({
  frontDesk,
  db,
}) => {
  await insertTestAccount(db, "00042");
  await insertTestAccount(db, "00043", { phone: "+16175550123" });
  await frontDesk.addPerson({
    name: "María O'Neil López",
    phone: "617-555-0123",
    email: "mlo@example.com",
    accountNumber: "00042",
    chartNumber: "CH-7",
    otherPhones: [{ phone: "415-555-0188", label: "work" }],
  });
  await frontDesk.addPerson({ name: "Mario Rossi", phone: "+44 20 7946 0000" });
  const searchNames = async (q) =>
    (await searchPeople(frontDesk.getContext(), q)).people.map(({ name }) => name);
  for (const q of [
    "maria",
    "LOP",
    "oneil",
    "lopez, mar",
    "mar lópez",
    "MLO@",
    "(617) 555",
    "0123",
    "+1 617",
    "00042",
    "ch-7",
    "415 555",
    "0188",
  ]) {
    expect(await searchNames(q), q).toEqual(["María O'Neil López"]);
  }
  expect(await searchNames("mari")).toHaveLength(2);
  for (const q of ["", "%", "_", "-", "\\", "42", "00043"])
    expect(await searchNames(q), q).toEqual([]);
});

test("two children with a parent's email are two people on that login", async ({
  frontDesk,
  db,
  customer,
}) => {
  const parent = await customer("Jordan Lee");
  const { email, id: userId } = parent.actor;
  const mia = await frontDesk.addPerson({ name: "Mia Lee", email });
  await frontDesk.book({ personId: mia.id });
  expect((await parent.invoke("my_appointments", {})).data.appointments).toMatchObject([
    { person: "Mia Lee" },
  ]);
  await db.person.create({ data: { name: "Noa Lee", email } });
  await linkPeopleByEmail(db, email);
  expect(await db.person.count({ where: { userId } })).toBe(3);

  await submitPersonUpdate(frontDesk, mia.id, 0, { name: "Mia Lee" });
  expect((await parent.invoke("my_appointments", {})).data.appointments).toEqual([]);
});

test("an invalid or stale edit changes nothing", async ({ frontDesk, db }) => {
  const { id } = await frontDesk.addPerson({ name: "Ana" });
  const self = await db.person.findFirstOrThrow({ where: { isSelf: true } });
  await submitPersonUpdate(frontDesk, id, 0, { name: "Ana Diaz" });
  const before = await dumpBusinessRecords(db);
  expect(await submitPersonUpdate(frontDesk, id, 0, { name: "Anna" })).toMatchObject({
    error: { code: "CHANGED" },
  });
  for (const [field, value] of Object.entries({
    phone: "12",
    dateOfBirth: "2030-01-01",
    accountNumber: "9999",
  })) {
    expect(
      await submitPersonUpdate(frontDesk, id, 1, { name: "Ana", [field]: value }),
    ).toMatchObject({
      error: { fields: [{ field }] },
    });
  }
  expect(
    await submitPersonUpdate(frontDesk, self.id, 0, { name: "Sam", email: "new@example.com" }),
  ).toMatchObject({
    error: { fields: [{ field: "email" }] },
  });
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("a merge keeps the appointments, their reservations and the login", async ({
  frontDesk,
  db,
  customer,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  const duplicate = await db.person.findFirstOrThrow({ where: { userId: jordan.actor.id } });
  const kept = await frontDesk.addPerson({ name: "Jordan A. Lee", dateOfBirth: "1990-01-02" });
  const overlapping = await frontDesk.book({ personId: kept.id, provider: "Dr. Chen" });
  const before = await dumpBusinessRecords(db);
  expect((await submitMerge(frontDesk, kept.id, duplicate.id)).error.message).toContain(
    overlapping.reference,
  );
  expect(await dumpBusinessRecords(db)).toEqual(before);

  await frontDesk.cancel(overlapping);
  const oldPreview = await jordan.invoke("book", { ...CHECKUP_INPUT, time: "14:00" });
  expect(await submitMerge(frontDesk, kept.id, duplicate.id)).toMatchObject({ ok: true });
  expect(await db.person.findUnique({ where: kept })).toMatchObject({
    isSelf: true,
    email: jordan.actor.email,
    dateOfBirth: "1990-01-02",
  });
  expect(getResultCode(await jordan.confirm(oldPreview))).toBe("TOOL_REJECTED");
  expect((await jordan.invoke("my_appointments", {})).data.appointments).toMatchObject([
    { person: "Jordan A. Lee" },
  ]);
  expect(await frontDesk.book({ personId: kept.id, provider: "Dr. Chen" })).toMatchObject({
    error: { code: "SLOT_LOST" },
  });
});

test("overlapping past appointments do not prevent a merge, but two logins do", async ({
  frontDesk,
  db,
  clock,
  customer,
}) => {
  const [one, other] = [await frontDesk.book(), await frontDesk.book({ provider: "Dr. Chen" })];
  clock.set("2027-03-05T12:00Z");
  expect(await submitMerge(frontDesk, one.personId, other.personId)).toMatchObject({
    data: { id: one.personId },
  });
  await customer("Sam Patel");
  const [first, second] = await db.person.findMany({ where: { isSelf: true } });
  expect((await submitMerge(frontDesk, first.id, second.id)).error.message).toMatch(
    /different sign-ins/,
  );
});

test("a person without an address gets no email, and a failed delivery shows in the overview", async ({
  app,
  frontDesk,
  db,
  smtp,
}) => {
  await frontDesk.book();
  expect(await db.job.count()).toBe(0);
  const { id } = await frontDesk.addPerson({ name: "Ana", email: "ana@example.com" });
  const { reference } = await frontDesk.book({ personId: id, time: "11:00" });
  await smtp.stop();
  await runDueJobs(app.jobs);
  expect((await loadPersonOverview(frontDesk.getContext(), id)).failedJobs).toMatchObject([
    { subject: reference, state: "queued" },
  ]);
});

test("a queued email goes to the corrected address", async ({ app, frontDesk, smtp }) => {
  for (const [time, email] of Object.entries({ "10:00": "ana@example.com", "11:00": undefined })) {
    const { id } = await frontDesk.addPerson({ name: "Ana", email: "stranger@example.com" });
    await frontDesk.book({ personId: id, time });
    await submitPersonUpdate(frontDesk, id, 0, { name: "Ana", email });
  }
  await runDueJobs(app.jobs);
  expect(smtp.messages.map(({ recipients }) => recipients)).toEqual([["ana@example.com"]]);
});
