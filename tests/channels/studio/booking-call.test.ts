import { expect } from "vitest";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "./fixtures";

const CALLER_PHONE = "+16175550177";
const slotInput = { service: "Check-up", date: "2027-03-03", time: "10:00" };
const bookingInput = { ...slotInput, name: "Ada Byron", phone: "617 555 0177" };
const listReferences = ({ appointments }) => appointments?.map(({ reference }) => reference);

/** Books an appointment as Ada on the web, sets her phone and birth date, and returns its reference. */
async function bookByWeb(customer, db) {
  const user = await customer("Ada Byron");
  await user.confirm(await user.invoke("book", { ...slotInput, date: "2027-03-10" }));
  await db.person.updateMany({ data: { phone: CALLER_PHONE, dateOfBirth: "1985-12-10" } });
  return (await db.appointment.findFirstOrThrow()).reference;
}

test("a caller who is not verified finds a time and books it", async ({ startCall, db }) => {
  const call = startCall();
  expect((await call.tool("availability", slotInput)).times).toContain("10:00");
  expect(await call.tool("book", slotInput)).toMatchObject({ booked: false });
  expect(await call.tool("book", bookingInput)).toMatchObject({
    booked: true,
    service: "Check-up",
  });
  expect(await db.appointment.findMany({ include: { person: true } })).toMatchObject([
    { channel: "phone", person: { name: "Ada Byron", phone: CALLER_PHONE } },
  ]);
});

test("with no time given, the caller picks one of the options", async ({ startCall, db }) => {
  const call = startCall();
  const inputWithoutTime = { ...bookingInput, time: undefined };
  const { booked, options } = await call.tool("book", inputWithoutTime);
  expect(booked).toBe(false);
  const inputWithChoice = { ...inputWithoutTime, choice: options.at(-1).choice };
  const reply = await call.tool("book", inputWithChoice);
  expect(reply.booked).toBe(true);
  expect(await call.tool("book", inputWithChoice)).toEqual(reply);
  expect(await db.appointment.count()).toBe(1);
});

test("an existing appointment requires verify_visit with its reference", async ({
  startCall,
  customer,
  db,
}) => {
  const reference = await bookByWeb(customer, db);
  const call = startCall();
  expect(await call.tool("my_appointments")).not.toHaveProperty("appointments");
  expect((await call.tool("cancel_appointment", { appointment: reference })).cancelled).toBe(false);
  expect((await call.tool("verify_visit", { reference: "APT-22222222" })).verified).toBe(false);
  const spoken = [...reference.toLowerCase()].join(" ");
  expect(await call.tool("verify_visit", { reference: spoken })).toEqual({ verified: true });
  expect(listReferences(await call.tool("my_appointments"))).toEqual([reference]);
  const move = { appointment: reference, date: "2027-03-11", time: "14:00" };
  expect(await call.tool("reschedule", move)).toMatchObject({ moved: true, reference });
  expect(await call.tool("account_summary")).not.toHaveProperty("balance");
});

test("a date of birth counts only from the number on file", async ({ startCall, customer, db }) => {
  const reference = await bookByWeb(customer, db);
  const [call, unknownCaller] = [startCall(), startCall()];
  await call.from(CALLER_PHONE);
  await unknownCaller.from("+16175550199");
  const birthDateInput = { date_of_birth: "1985-12-10" };
  for (const other of [unknownCaller, startCall()])
    expect((await other.tool("verify_visit", birthDateInput)).verified).toBe(false);
  expect((await call.tool("verify_visit", birthDateInput)).verified).toBe(true);
  expect(listReferences(await call.tool("my_appointments"))).toEqual([reference]);
});

test("an unverified booking's reference grants no access to other appointments", async ({
  startCall,
  customer,
  db,
}) => {
  const existingReference = await bookByWeb(customer, db);
  const [first, second] = [startCall(), startCall()];
  const { reference } = await first.tool("book", bookingInput);
  expect(await db.person.count()).toBe(1);
  await second.tool("verify_visit", { reference });
  for (const call of [first, second]) {
    expect(listReferences(await call.tool("my_appointments"))).toEqual([reference]);
    expect(
      (await call.tool("cancel_appointment", { appointment: existingReference })).cancelled,
    ).toBe(false);
  }
  expect(await db.appointment.count({ where: { status: "booked" } })).toBe(2);
});

test("book tells a verified caller of an upcoming appointment of the service", async ({
  startCall,
  customer,
  db,
}) => {
  await bookByWeb(customer, db);
  const call = startCall();
  await call.from(CALLER_PHONE);
  await call.tool("verify_visit", { date_of_birth: "1985-12-10" });
  expect(await call.tool("book", bookingInput)).toMatchObject({
    booked: true,
    already_booked: expect.stringContaining("Check-up on Wednesday, March 10"),
  });
});

test("book reveals no existing appointment to an unverified caller", async ({
  startCall,
  customer,
  db,
}) => {
  await bookByWeb(customer, db);
  const call = startCall();
  await call.from(CALLER_PHONE);
  // The first booking links the call to the person. Both dates follow the existing appointment's.
  for (const date of ["2027-03-17", "2027-03-18"]) {
    const reply = await call.tool("book", { ...bookingInput, date });
    expect(reply.booked).toBe(true);
    expect(JSON.stringify(reply)).not.toContain("March 10");
  }
  expect(await db.person.count()).toBe(1);
});

test("book, cancel, book on one call books again", async ({ startCall, db }) => {
  const call = startCall();
  for (const round of [1, 2]) {
    expect((await call.tool("book", bookingInput)).booked).toBe(true);
    const { reference } = await db.appointment.findFirstOrThrow({ where: { status: "booked" } });
    const cancelled = await call.tool("cancel_appointment", { appointment: reference });
    expect(cancelled.cancelled).toBe(true);
    expect(await db.appointment.count({ where: { status: "cancelled" } })).toBe(round);
  }
});

test("cancelling with no reference, twice over, cancels the later booking too", async ({
  startCall,
  db,
}) => {
  const call = startCall();
  for (const time of ["10:00", "11:00"]) {
    await call.tool("book", { ...bookingInput, time });
    const { options } = await call.tool("cancel_appointment");
    if (options) await call.tool("cancel_appointment", { choice: options[0].choice });
    expect(await db.appointment.count({ where: { status: "booked" } })).toBe(0);
  }
});

test("an interrupted model that books again gets the first booking", async ({ startCall, db }) => {
  const call = startCall();
  const first = await call.tool("book", bookingInput);
  await call.event("user_interruption");
  const reworded = { ...bookingInput, service: "check up", name: "ada byron", notes: "Sore tooth" };
  expect(await call.tool("book", reworded)).toEqual(first);
  expect(await db.appointment.count()).toBe(1);
});

test.runIf(isPostgresServer)(
  "a retry that overlaps a slow success returns the booking, not a slot conflict",
  async ({ startCall, db }) => {
    const call = startCall();
    const lastSlotInput = { ...bookingInput, provider: "Dr. Chen" };
    const replies = await Promise.all([1, 2, 3, 4, 5].map(() => call.tool("book", lastSlotInput)));
    const [{ reference }, ...others] = await db.appointment.findMany();
    expect(others).toEqual([]);
    expect(replies).toMatchObject(Array(5).fill({ booked: true, reference }));
  },
);

test.for([{ service: "Cleaning" }, { provider: "Rivera" }])(
  "a repeat with %j is rejected with the existing booking",
  async (change, { startCall, db }) => {
    const call = startCall();
    const { reference } = await call.tool("book", { ...bookingInput, provider: "Chen" });
    expect(await call.tool("book", { ...bookingInput, ...change })).toMatchObject({
      booked: false,
      reference,
      next_step: expect.stringContaining("existing booking stands"),
    });
    expect(await db.appointment.count()).toBe(1);
  },
);

test.for([
  ["10:00 AM", "10:00 AM"],
  ["15:00:00", "3:00 PM"],
])("%j is a time, and a number may be in words", async ([time, when], { startCall, db }) => {
  const phone = "six one seven, five five five, oh one double seven";
  expect((await startCall().tool("book", { ...bookingInput, time, phone })).when).toContain(when);
  expect(await db.person.count({ where: { phone: CALLER_PHONE } })).toBe(1);
});
