import { ACCOUNT_FLAGS, AccountSort, AGING_BUCKETS } from "@/lib/features/billing";
import type { Appointment, Person } from "@/lib/platform/db/generated/client";
import { APPOINTMENTS_PER_DAY } from "../front-desk/seed-clinic";

export interface PageProbe {
  name: string;
  path: string;
  expectedPattern: RegExp;
}

const ACCOUNT_LINK_PATTERN = /href="\/staff\/accounts\/account-/;

function listAccountQueries(): string[] {
  const sorts = AccountSort.shape.sort.unwrap().options;
  const orders = AccountSort.shape.order.unwrap().options;
  return [
    ...sorts.flatMap((sort) => orders.map((order) => `sort=${sort}&order=${order}`)),
    ...ACCOUNT_FLAGS.map((flag) => `${flag}=1`),
    ...AGING_BUCKETS.map((bucket) => `aging=${bucket}`),
    "q=Ana+Baba",
  ];
}

/** `appointment` is on `date`, and is the same at every size. */
export function listPageProbes(
  date: string,
  { id, reference, person }: Appointment & { person: Person },
): PageProbe[] {
  const schedulePath = `/staff/calendar?date=${date}`;
  const appointmentPattern = new RegExp(reference);
  const personPattern = new RegExp(`/staff/people/${person.id}`);
  const buildSearchPath = (text: string) => `/staff/search?q=${encodeURIComponent(text)}`;
  const probes: [name: string, path: string, expectedPattern: RegExp][] = [
    ["the schedule", schedulePath, appointmentPattern],
    ["the schedule by room", `${schedulePath}&by=room`, appointmentPattern],
    ["the schedule's week", `${schedulePath}&view=week`, /Dr\. Novak/],
    ["an appointment's panel", `${schedulePath}&appointment=${reference}`, personPattern],
    ["the inbox", "/staff/inbox", /href="\/staff\/cases\/case-/],
    ["a case", "/staff/cases/case-42", /Customer 42\b/],
    ["a request", "/staff/requests/request-account-0000005", /This is wrong\./],
    ["a person's timeline", `/staff/people/${person.id}`, new RegExp(`approvals/approval-${id}`)],
    ["an approval", `/staff/approvals/approval-${id}`, /Check-up/],
    [
      "close of day",
      `/staff/close?date=${date}`,
      new RegExp(`Confirmed: ${APPOINTMENTS_PER_DAY}<`),
    ],
    ["close of day, the cash entries", `/staff/close?date=${date}&rows=cash`, ACCOUNT_LINK_PATTERN],
    ["accounts", "/staff/accounts", ACCOUNT_LINK_PATTERN],
    ...listAccountQueries().map((query) => [
      `accounts, ${query}`,
      `/staff/accounts?${query}`,
      ACCOUNT_LINK_PATTERN,
    ]),
    ["the dashboard", "/staff/dashboard", /Owed now/],
    ["statements", "/staff/statements", /10000001/],
    ["the audit log", "/staff/audit", /APT-0/],
    ["the audit log of one record", `/staff/audit?q=${reference}`, new RegExp(person.name)],
    ["search, two letters", buildSearchPath("ma"), /\/staff\/people\/person-/],
    ["search, a name", buildSearchPath("Ana Baba"), /\/staff\/people\/person-/],
    ["search, a phone number", buildSearchPath(person.phone.slice(2)), personPattern],
    ["search, a reference", buildSearchPath(reference), new RegExp(person.name)],
  ];
  return probes.map(([name, path, expectedPattern]) => ({ name, path, expectedPattern }));
}
