import { expect } from "vitest";
import { mergePeople } from "@/lib/features/booking";
import { EventCursor, listTimeline } from "@/lib/features/reports";
import { pruneExpiredRows } from "@/lib/platform/jobs/prune-expired-rows";
import { PermanentJobError } from "@/lib/platform/jobs/job";
import { DAY_MS } from "@/lib/shared/time/units";
import { bookCheckup, TUESDAY } from "../booking/fixtures";
import { test as base } from "../payments/fixtures";

const test = base
  .extend("getContext", ({ db, clock, staff }) => () => ({ db, actor: staff, now: clock.now() }))
  .extend(
    "listEvents",
    ({ getContext }) =>
      async (owner) =>
        (await listTimeline(getContext(), owner)).events,
  )
  .extend(
    "findPerson",
    ({ db }) =>
      (name) =>
        db.person.findFirstOrThrow({ where: { name } }),
  );

const listTitles = (events) => events.map(({ title }) => title);

test("a person's timeline has appointments, money, emails, calls, requests and approvals, newest first", async ({
  db,
  clock,
  user,
  account,
  call,
  completePayment,
  advanceTime,
  listEvents,
  customer,
}) => {
  const { id: personId } = await db.person.findFirstOrThrow({ where: { userId: user.actor.id } });
  await db.person.update({ where: { id: personId }, data: { accountId: account.id } });
  clock.advance(1000);
  await bookCheckup(user);
  await advanceTime(1000);
  clock.advance(1000);
  await completePayment({ amount: 40 });
  clock.advance(1000);
  await (await call({ number: account.phone })).verify();
  clock.advance(1000);
  await user.complete("request_callback", { phone: account.phone });
  await bookCheckup(await customer("Someone Else"), { time: "11:00" });
  await advanceTime(1000);

  const events = await listEvents({ personId });
  expect(listTitles(events).filter((title) => !/^(Email|Online payment)/.test(title))).toEqual([
    "Callback received",
    "Asked for a callback",
    "Call from (617) 555-0101",
    "Payment received: $40.00",
    "Approved a payment",
    "Appointment booked",
    "Approved a booking",
    "Charge: $1,240.50",
  ]);
  expect(events.at(-1).actorName).toBe("Sam Support");
  const emails = events.filter(({ type }) => type === "email.sent");
  expect(emails.length).toBeGreaterThanOrEqual(2);
  // The staff's alert about the callback is omitted.
  for (const { details } of emails) expect(details[0]).toContain(account.email);
  expect(await listEvents({ accountId: account.id })).toEqual(events);

  await pruneExpiredRows(db, clock.now() + 400 * DAY_MS);
  expect(await listEvents({ personId })).toEqual(events);
});

test("an email has one entry, which shows its latest attempt", async ({
  customer,
  findPerson,
  outbox,
  advanceTime,
  listEvents,
}) => {
  const maria = await customer("Maria Diaz");
  const owner = { personId: (await findPerson("Maria Diaz")).id };
  const listEmailTypes = async () =>
    (await listEvents(owner)).map(({ type }) => type).filter((type) => type.startsWith("email."));
  const { send } = outbox;
  outbox.send = () => Promise.reject(new Error("Connection refused"));
  await bookCheckup(maria);
  await advanceTime(1000);
  expect(await listEmailTypes()).toEqual(["email.failed"]);
  outbox.send = send;
  await advanceTime(60_000);
  expect(await listEmailTypes()).toEqual(["email.sent"]);
  outbox.send = () => Promise.reject(new PermanentJobError("550 No such user"));
  await maria.complete("reschedule", { date: TUESDAY, time: "11:00" });
  await advanceTime(1000);
  expect(await listEmailTypes()).toEqual(["email.failed", "email.sent"]);
});

test("a timeline keeps every entry through two merges", async ({
  db,
  clock,
  call,
  findPerson,
  getContext,
  listEvents,
}) => {
  const caller = await call({ number: "+16175550177" });
  const input = { date: TUESDAY, service: "Check-up", provider: "Rivera", name: "Ana Ruiz" };
  const { reference } = await caller.use("book", { ...input, time: "10:00" });
  await caller.use("reschedule", { appointment: reference, date: TUESDAY, time: "11:00" });
  let duplicate = await findPerson("Ana Ruiz");
  await db.account.create({
    data: {
      id: "held",
      number: "1",
      last4: "",
      claimCode: "1",
      firstName: "Ana",
      lastName: "Ruiz",
      holderId: duplicate.id,
    },
  });
  await db.domainEvent.createMany({
    data: [
      { type: "person.edited", subject: duplicate.id },
      { type: "account.opened", subject: "held" },
    ].map((event) => ({
      ...event,
      actor: "system:duebook",
      payload: {},
      at: new Date(clock.now()),
    })),
  });
  const before = await listEvents({ personId: duplicate.id });
  expect(listTitles(before)).toEqual(
    expect.arrayContaining([
      "Approved a booking",
      "Approved a new appointment time",
      "Details edited",
      "Account opened",
    ]),
  );

  for (const name of ["Anna Ruiz", "Ana M. Ruiz"]) {
    clock.advance(1);
    const heldAccount = {
      create: { number: name, last4: "", claimCode: name, firstName: name, lastName: "" },
    };
    const kept = await db.person.create({ data: { name, heldAccount } });
    const merge = {
      version: kept.version,
      duplicateId: duplicate.id,
      duplicateVersion: duplicate.version,
    };
    expect(await mergePeople(getContext(), kept.id, merge)).toMatchObject({ ok: true });
    duplicate = await findPerson(name);
  }
  const after = await listEvents({ personId: duplicate.id });
  // A merge also copies the phone number to the kept account.
  expect(listTitles(after).filter((title) => title !== "Account details edited")).toEqual([
    "Duplicate record merged",
    "Duplicate record merged",
    ...listTitles(before),
  ]);
  expect(after.find(({ type }) => type === "person.edited").subjectName).toBe("Ana Ruiz");
});

test("pages neither repeat nor omit entries that share a time", async ({
  db,
  clock,
  account,
  getContext,
}) => {
  const getTime = (index) => new Date(clock.now() + (index % 3));
  const indexes = Array.from({ length: 70 }, (_, index) => index);
  await db.ledgerEntry.createMany({
    data: indexes.map((index) => ({
      accountId: account.id,
      type: "payment",
      amountMinor: -1,
      description: "Imported",
      effectiveDate: TUESDAY,
      recordedAt: getTime(index),
      sourceKey: `import:${index}`,
    })),
  });
  await db.domainEvent.createMany({
    data: indexes.map((index) => ({
      at: getTime(index),
      actor: "system:duebook",
      type: "account.edited",
      subject: account.id,
      payload: {},
    })),
  });
  const events = [];
  let cursor;
  do {
    const page = await listTimeline(getContext(), { accountId: account.id }, cursor);
    events.push(...page.events);
    cursor = EventCursor.parse(page.nextCursor);
  } while (cursor);
  expect(events).toHaveLength(141);
  expect(new Set(events.map(({ id }) => id)).size).toBe(141);
  const times = events.map(({ at }) => at.getTime());
  expect(times).toEqual(times.toSorted((first, second) => second - first));
});
