import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { getRecordPath } from "@/app/staff/_activity/record-path";
import {
  AuditFilter,
  EVENT_KINDS,
  EventCursor,
  exportAuditLog,
  listAuditLog,
} from "@/lib/features/reports";
import { describeEvents } from "@/lib/features/reports/activity/describe-events";
import { test as base } from "../billing/fixtures";
import { bookCheckup } from "../booking/fixtures";

const test = base.extend("context", ({ db, clock, staff }) => ({
  db,
  actor: staff,
  now: clock.now(),
}));

const WORDED_TYPES = Object.values(EVENT_KINDS).flatMap(({ wordings }) => Object.keys(wordings));

/** The names of the event types in `value`, which is an event type or contains some. */
function listEventNames(value) {
  if (value?.payload instanceof z.ZodType && !("queue" in value)) return [value.name];
  return value?.constructor === Object ? Object.values(value).flatMap(listEventNames) : [];
}

test("every event type has exactly one wording", async () => {
  const names = new Set();
  for (const file of globSync("lib/**/*.ts", { exclude: ["**/generated"] })) {
    const source = readFileSync(file, "utf8");
    if (!source.includes("defineEvent(")) continue;
    // A literal name is found in the source, and a computed one among the exports.
    for (const [, name] of source.matchAll(/defineEvent\(\s*"([^"]+)"/g)) names.add(name);
    for (const name of listEventNames({ ...(await import(path.resolve(file))) })) names.add(name);
  }
  expect(WORDED_TYPES.toSorted(), "See lib/features/reports/activity/event-wordings.ts").toEqual(
    [...names].sort(),
  );
});

test("a payload of any shape is described without JSON or missing values", async ({ context }) => {
  const payloads = [
    {},
    null,
    [],
    { startsAt: 5, amountMinor: "1", hours: "9 to 5", nested: { list: [{ key: 1 }] } },
  ];
  const rows = WORDED_TYPES.flatMap((type) =>
    payloads.map((payload) => ({
      id: type,
      at: new Date(0),
      actor: "user:removed",
      type,
      subject: "",
      payload,
    })),
  );
  for (const { title, details } of await describeEvents(context, rows))
    expect([title, ...details].join()).not.toMatch(/undefined|null|NaN|[{[_]/);
});

test.for([
  [
    "ledger.payment",
    { amountMinor: -206_75, description: "Cash" },
    "Payment received: $206.75; Cash",
  ],
  [
    "account.edited",
    { email: { from: null, to: "a@example.com" } },
    "Account details edited; Email: none to a@example.com",
  ],
  ["autopay.stopped", { cause: "plan_ended" }, "Autopay stopped; Cause: Plan ended"],
  [
    "provider.saved",
    { serviceIds: ["1"], weeklyHours: [{ weekday: 1, startMinute: 540, endMinute: 720 }] },
    "Provider saved; Weekly hours: Monday 9:00 AM to 12:00 PM; Tuesday to Sunday Closed",
  ],
])("%s is described in words", async ([type, payload, expected], { context }) => {
  const [{ title, details }] = await describeEvents(context, [
    { id: "1", at: new Date(0), actor: null, type, subject: "", payload },
  ]);
  expect([title, ...details].join("; ")).toBe(expected);
});

test("the log and its CSV name people and records, and apply the same filters", async ({
  context,
  clock,
  customer,
  account,
  post,
  staff,
}) => {
  const { reference } = await bookCheckup(await customer("Maria Diaz"));
  // 11:30 PM on March 5 in the business's time zone.
  clock.set("2027-03-06T04:30Z");
  await post(account, "payment", 10_00);
  const listTitles = async (filter) =>
    (await listAuditLog(context, filter)).events.map(({ title }) => title);
  expect(await listTitles({ kind: "appointments" })).toEqual(["Appointment booked"]);
  expect(await listTitles({ q: reference.toLowerCase() })).toEqual(["Appointment booked"]);
  expect(await listTitles({ from: "2027-03-05", to: "2027-03-05" })).toEqual([
    "Payment received: $10.00",
  ]);
  expect(await listTitles({ actor: `user:${staff.id}`, kind: "money", to: "2027-03-04" })).toEqual([
    "Charge: $1,240.50",
  ]);

  const { stream } = await exportAuditLog(
    context,
    { kind: "appointments" },
    { origin: "https://clinic.example", getRecordPath },
  );
  const [header, ...rows] = (await new Response(stream).text()).trim().split("\r\n");
  expect(header).toBe('"at","actor","action","subject","details","description","link"');
  expect(rows).toHaveLength(1);
  expect(rows[0]).toContain(
    `"Maria Diaz","appointment.booked","Check-up for Maria Diaz, ${reference}"`,
  );
  expect(rows[0]).toMatch(
    new RegExp(
      `Rivera","Appointment booked","https://clinic.example/staff/appointments/${reference}"$`,
    ),
  );
  expect(await listTitles({ kind: "data" })).toEqual(["List downloaded as CSV"]);
});

test("an invalid filter is rejected, and an invalid cursor selects the first page", () => {
  for (const query of [{ from: "2027-02-30" }, { kind: "constructor" }, { q: "a\u0000b" }])
    expect(AuditFilter.safeParse(query).success).toBe(false);
  expect(AuditFilter.parse({ from: "", kind: "" })).toEqual({});
  expect(EventCursor.parse("yesterday")).toBeUndefined();
});
