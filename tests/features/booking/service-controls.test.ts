import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { completeProfile } from "@/lib/features/people";
import { exportOwnData } from "@/lib/features/reports";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { createChatClient } from "@/tests/channels/chat/fixtures";
import { test } from "@/tests/channels/studio/fixtures";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
} from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { bookCheckup, CHECKUP_INPUT, configureBusiness, TUESDAY } from "./fixtures";

const BUSINESS_PHONE = "(617) 555-0100";
const CALLER = { name: "Ada Byron", phone: "+16175550177" };
const QUESTIONS = [
  { key: "date_of_birth", isRequired: true },
  { key: "insurance", isRequired: false },
  { key: "question_1", text: "Any allergies?", isRequired: true },
];
const ANSWERS = { date_of_birth: "1985-12-10", question_1: "Latex" };
const STORED_ANSWERS = [
  { key: "date_of_birth", answer: "1985-12-10" },
  { key: "question_1", text: "Any allergies?", answer: "Latex" },
];

test("existing_patients depends on the attendee, who qualifies by a past appointment", async ({
  customer,
  db,
}) => {
  await saveSettings(db, { phone: BUSINESS_PHONE });
  const ada = await customer("Ada Byron");
  await db.person.updateMany({ data: { isSelfRegistered: true } });
  await bookCheckup(ada, { time: "09:00" });
  await configureBusiness(db, { audience: "existing_patients" });
  for (const status of ["booked", "no_show", "cancelled"]) {
    await db.appointment.updateMany({ data: { status } });
    expect((await ada.invoke("book", CHECKUP_INPUT)).message).toContain(BUSINESS_PHONE);
  }
  await db.appointment.updateMany({ data: { status: "done" } });
  const forChild = await ada.invoke("book", { ...CHECKUP_INPUT, name: "Kit Byron" });
  expect(getResultCode(forChild)).toBe("TOOL_REJECTED");
  expect(await db.appointment.count()).toBe(1);
  expect(await bookCheckup(ada)).toMatchObject({ person: "Ada Byron" });
});

test("signing up or booking does not make an existing patient", async ({ app, db }) => {
  const actor = await createTestUser(db, { name: null });
  await completeProfile({ db, actor, now: app.clock() }, CALLER);
  const ada = createRuntimeClient(app.runtime, { ...actor, name: CALLER.name });
  await bookCheckup(ada, { name: "Kit Byron", time: "09:00" });
  await configureBusiness(db, { audience: "existing_patients" });
  for (const person of ["me", "Kit Byron"]) {
    expect((await ada.invoke("book", { ...CHECKUP_INPUT, person })).message).toContain(
      "existing patients",
    );
  }
});

test("the migration marks only the people whom a customer inserted", async ({ db }) => {
  const { id: userId } = await createTestUser(db, { name: null });
  const [before, after] = [new Date("2000-01-01"), new Date("2100-01-01")];
  const [, , addedByStaff] = await db.person.createManyAndReturn({
    data: [
      { name: "Self-registered", userId, createdAt: after },
      { name: "Linked later", userId, createdAt: before },
      { name: "Added by staff", userId, createdAt: after },
      { name: "No login" },
    ],
  });
  const event = { actor: "user:1", type: "person.added", subject: addedByStaff.id, payload: {} };
  await db.domainEvent.create({ data: event });
  const sql = readFileSync(
    "prisma/migrations/20270112030000_service_controls/migration.sql",
    "utf8",
  );
  await db.$executeRawUnsafe(sql.slice(sql.indexOf('UPDATE "Person"')));
  expect(await db.person.findMany({ where: { isSelfRegistered: true } })).toMatchObject([
    { name: "Self-registered" },
  ]);
});

test("an unverified caller gets the same rejection for a patient and for an unknown name", async ({
  startCall,
  db,
}) => {
  await configureBusiness(db, { audience: "existing_patients" });
  await db.person.create({ data: { ...CALLER, dateOfBirth: "1985-12-10" } });
  const call = startCall();
  const input = { ...CHECKUP_INPUT, ...CALLER };
  const reply = await call.tool("book", input);
  expect(reply).toMatchObject({
    booked: false,
    next_step: expect.stringContaining("verify_visit"),
  });
  expect(await call.tool("book", { ...input, name: "Sam Nobody" })).toEqual(reply);
  expect(await db.appointment.count()).toBe(0);

  await call.from(CALLER.phone);
  await call.tool("verify_visit", { date_of_birth: "1985-12-10" });
  expect(await call.tool("book", input)).toMatchObject({ booked: true });
});

test.for([
  [{ audience: "staff" }, "Only our staff"],
  [{ audience: "existing_patients" }, "existing patients"],
  [{ intakeQuestions: QUESTIONS }, "questions for this service have changed"],
])(
  "the write rejects a preview that predates %j",
  async ([controls, message], { customer, db }) => {
    const ada = await customer("Ada Byron");
    const preview = await ada.invoke("book", { ...CHECKUP_INPUT, name: "Kit Byron" });
    await configureBusiness(db, controls);
    expect((await ada.confirm(preview)).message).toContain(message);
    expect(await db.appointment.count()).toBe(0);
  },
);

test("a staff-only service is unlisted, and its appointment can only be canceled", async ({
  customer,
  db,
}) => {
  const ada = await customer("Ada Byron");
  const { reference: appointment, id } = await bookCheckup(ada);
  await configureBusiness(db, { audience: "staff" });
  const { serviceId } = await db.appointment.findUniqueOrThrow({ where: { id } });
  for (const [tool, input] of [
    ["search_services", { q: "" }],
    ["availability", { date: TUESDAY }],
  ])
    expect(JSON.stringify(await ada.invoke(tool, input))).not.toContain("Check-up");
  const booking = await ada.invoke("book", { ...CHECKUP_INPUT, time: "11:00", service: serviceId });
  expect(booking.status).toBe("error");
  expect((await ada.invoke("reschedule", { appointment, date: TUESDAY })).message).toContain(
    "Only our staff",
  );
  expect((await ada.invoke("my_appointments")).data.appointments).toHaveLength(1);
  const canceled = await ada.complete("cancel_appointment", { appointment });
  expect(canceled.appointment.status).toBe("cancelled");
});

test("a hidden price is stored, and is in no reply or export", async ({
  app,
  customer,
  startCall,
  db,
}) => {
  await configureBusiness(db, { isPriceHidden: true, priceMinor: 987_65 });
  const ada = await customer("Ada Byron");
  const offer = await ada.invoke("book", { date: TUESDAY });
  expect(getOptionLabels(offer)).toContain("Check-up (30 minutes)");
  const preview = await ada.invoke("book", CHECKUP_INPUT);
  const outputs = [
    preview,
    await ada.confirm(preview),
    await ada.invoke("search_services", { q: "" }),
    await createChatClient(app, ada.actor).say("what services do you offer"),
    await startCall().tool("search_services", { q: "" }),
    await exportOwnData(
      { db, actor: ada.actor, now: app.clock() },
      await app.runtime.view(ada.actor),
    ),
  ];
  for (const output of outputs.map((each) => JSON.stringify(each))) {
    expect(output).toContain("Check-up");
    expect(output).not.toMatch(/987\.65|:98765|undefined/);
  }
  expect(await db.appointment.findMany()).toMatchObject([{ priceMinor: 987_65 }]);
});

test("a form's answers are validated, previewed, stored and exported", async ({
  app,
  customer,
  db,
}) => {
  await configureBusiness(db, { intakeQuestions: QUESTIONS });
  const ada = await customer("Ada Byron");
  const invokeBook = (answers, time = "10:00") =>
    ada.invoke("book", { ...CHECKUP_INPUT, time, answers });
  expect((await invokeBook(undefined)).missing).toHaveLength(3);
  expect((await invokeBook({ date_of_birth: "2999-01-01", question_1: " " })).missing).toEqual([
    "/answers/date_of_birth",
    "/answers/question_1",
  ]);
  const preview = await invokeBook({ ...ANSWERS, reason: "Not asked" });
  expect(preview.confirmation.preview.answers).toEqual([
    { label: "Date of birth", value: "December 10, 1985" },
    { label: "Any allergies?", value: "Latex" },
  ]);
  await ada.confirm(preview);
  expect((await db.appointment.findFirstOrThrow()).intakeAnswers).toEqual(STORED_ANSWERS);
  const exported = await exportOwnData(
    { db, actor: ada.actor, now: app.clock() },
    await app.runtime.view(ada.actor),
  );
  expect(JSON.stringify(exported.data.appointments)).toContain("Latex");

  expect((await invokeBook({}, "11:00")).missing).toEqual(["/answers/question_1"]);
  await ada.confirm(await invokeBook({ ...ANSWERS, date_of_birth: "1990-01-01" }, "11:00"));
  expect(await db.person.findMany({ where: { name: "Ada Byron" } })).toMatchObject([
    { dateOfBirth: "1985-12-10" },
  ]);
});

test("chat asks one question at a time, and keeps the selected slot", async ({
  app,
  customer,
  db,
}) => {
  await configureBusiness(db, { intakeQuestions: QUESTIONS });
  const ada = createChatClient(app, (await customer("Ada Byron")).actor);
  expect((await ada.sayAll("book a checkup tomorrow", "10:30")).message).toContain("date of birth");
  expect((await ada.say("last spring")).message).toContain("between 1900 and today");
  expect((await ada.say("Dec 10, 1985")).message).toContain("insurance");
  expect((await ada.say("skip")).message).toBe("Any allergies?");
  expect((await ada.say("skip")).missing).toEqual(["/answers/question_1"]);
  const preview = await ada.say("Latex, since Friday");
  expect(preview.confirmation.preview).toMatchObject({ date: TUESDAY, time: "10:30" });
  await ada.confirm(preview);
  expect((await db.appointment.findFirstOrThrow()).intakeAnswers).toMatchObject([
    { answer: "1985-12-10" },
    { answer: "Latex, since Friday" },
  ]);
});

test("a caller is asked each question, and cannot set the date of birth of a person on file", async ({
  startCall,
  db,
}) => {
  await configureBusiness(db, { intakeQuestions: QUESTIONS });
  const { id } = await db.person.create({ data: CALLER });
  const call = startCall();
  const input = { ...CHECKUP_INPUT, ...CALLER };
  expect(await call.tool("book", input)).toMatchObject({
    booked: false,
    next_step: expect.stringContaining("Any allergies?"),
    missing: ["answers/date_of_birth", "answers/insurance", "answers/question_1"],
  });
  const simulatedReply = await call.tool("book", input, { "x-studio-simulation": "true" });
  expect(simulatedReply.next_step).toContain("Any allergies?");
  expect(await db.appointment.count()).toBe(0);
  await call.tool("book", { ...input, answers: { ...ANSWERS, insurance: "skip" } });
  expect(await db.appointment.findMany({ include: { person: true } })).toMatchObject([
    { intakeAnswers: STORED_ANSWERS, person: { id, dateOfBirth: null } },
  ]);
});
