import type { JsonObject } from "@/lib/shared/json";
import { addDays, getLocalDate, getWeekday } from "@/lib/shared/time/calendar-date";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { getContactDetails } from "../front-desk/seed-clinic";

export const TODAY = getLocalDate(Date.now(), "America/New_York");

/** Monday of the last seeded week, which has the same appointments at every size. */
export const DATE = addDays(TODAY, 8 * 7 + 1 - getWeekday(TODAY));

/** The holder of generated account `n`. */
export function getAccountHolder(n: number) {
  const { email, accountNumber } = getContactDetails(n);
  return { email, last4: accountNumber.slice(-4), zip: String(n % 99_999).padStart(5, "0") };
}

interface ScenarioCustomer extends ReturnType<typeof getAccountHolder> {
  /** Additional tool input for agent channels. Empty on the web, where the session provides it. */
  caller: JsonObject;
  phone: string;
  /** The appointment's reference, once it is booked. */
  reference?: string;
}

/** A null `message` skips the step in chat, which lists slots only during a booking. */
type ScenarioStep = [
  tool: string,
  input: JsonObject,
  message: string | null,
  expectedPattern: RegExp,
];

const formattedDate = formatDateWithoutYear(DATE);
const bookingInput = { service: "Check-up", date: DATE };

/** Calls every tool, in an order that leaves no slot reserved. */
export const SCENARIO_STEPS: ((person: ScenarioCustomer) => ScenarioStep)[] = [
  () => ["search_services", { q: "cleaning" }, "What services do you offer?", /Cleaning/],
  () => ["business_info", {}, "When are you open?", /555-0100/],
  () => ["availability", bookingInput, null, /"10:30"/],
  ({ caller }) => [
    "book",
    { ...bookingInput, time: "10:30", ...caller },
    `Book a check-up on ${formattedDate} at 10:30`,
    /"status":"booked"/,
  ],
  ({ reference }) => ["my_appointments", {}, "My appointments", new RegExp(reference)],
  ({ reference }) => [
    "reschedule",
    { appointment: reference, date: DATE, time: "14:30" },
    `Move my appointment to ${formattedDate} at 2:30 pm`,
    /"status":"booked".*2:30.PM/,
  ],
  ({ reference }) => [
    "cancel_appointment",
    { appointment: reference },
    "Cancel my appointment",
    /"status":"cancelled"/,
  ],
  ({ last4, zip }) => [
    "verify_identity",
    { account_last4: last4, zip },
    `My account ends in ${last4} and my ZIP code is ${zip}`,
    /"verified":true/,
  ],
  () => ["account_summary", {}, "What do I owe?", /3_payments/],
  () => ["record_agreement", { plan: "3_payments" }, "3 payments", /"recorded":true/],
  () => [
    "record_dispute",
    { amount: 10, reason: "Billed twice" },
    "This $10 charge is wrong",
    /"recorded":true/,
  ],
  () => ["request_hardship", { reason: "Out of work" }, "I can't afford this", /"recorded":true/],
  ({ phone }) => ["request_callback", { phone }, "Can I talk to someone?", /"recorded":true/],
  () => ["stop_contact", {}, "Stop calling me", /"recorded":true/],
  () => ["pay", { amount: 20 }, "Pay $20 today", /"amount":20\b/],
];
