import assert from "node:assert/strict";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import type { HttpClient } from "@/tests/support/http-client";

/** Runs one request, to time it or to count its statements. */
export type RequestObserver = <T>(name: string, request: () => Promise<T>) => Promise<T>;

export const EMPTY_ROUTE = "empty route";
export const AUTH_ONLY_ROUTE = "sign-in check alone";
export const SIGNED_IN_CALENDAR = "service calendar, signed in";
export const SIGNED_OUT_CALENDAR = "service calendar, signed out";
export const NO_TOOL_TURN = "turn: book, with no input";

/** Pairs each chat turn with the equivalent form turn. */
export const CHAT_FORM_PAIRS = [
  ["chat: book, with a service", "turn: book, with a service"],
  ["chat: give a date", "turn: book, with a date"],
  ["chat: choose a time", "turn: choose a time"],
];

export interface BookingScenario {
  visitor: HttpClient;
  customer: HttpClient;
  serviceId: string;
  date: string;
}

/** Runs every turn and page of booking, rescheduling and canceling one appointment. */
export async function runBookingScenario(
  scenario: BookingScenario,
  observe: RequestObserver,
): Promise<void> {
  const { visitor, customer, serviceId: service, date } = scenario;

  async function openPage(name: string, path: string, client = customer): Promise<void> {
    const { status, text } = await observe(`page: ${name}`, () => client.open(path));
    assert(status === 200 && !text.includes("nothing is ever booked"), `${path} failed`);
  }
  async function turn(
    name: string,
    status: TurnResult["status"],
    sendTurn: () => Promise<TurnResult>,
  ) {
    const result = await observe(name, sendTurn);
    assert.equal(result.status, status, result.message);
    return result;
  }

  // Both requests reach a `defineRoute` handler that only returns 404.
  await observe(EMPTY_ROUTE, () => visitor.request("/api/auth/nothing"));
  await observe(AUTH_ONLY_ROUTE, () => customer.request("/api/auth/nothing"));

  const sendMessage = (message: string) => () => customer.send("chat", { message });
  await turn(
    "chat: book, with a service",
    "needs_input",
    sendMessage("I would like to book a check-up"),
  );
  await turn(
    "chat: give a date",
    "needs_selection",
    sendMessage(`How about ${formatDateWithoutYear(date)}?`),
  );
  await turn("chat: choose a time", "needs_confirmation", sendMessage("10 in the morning, please"));
  await openPage("chat", "/chat");

  await openPage("home", "/");
  await openPage(SIGNED_IN_CALENDAR, `/services/${service}`);
  await openPage(SIGNED_OUT_CALENDAR, `/services/${service}`, visitor);
  await turn(NO_TOOL_TURN, "needs_input", () => customer.invoke("book"));
  await turn("turn: book, with a service", "needs_input", () =>
    customer.invoke("book", { service }),
  );
  await openPage("calendar", "/step");
  const times = await turn("turn: book, with a date", "needs_selection", () =>
    customer.invoke("book", { service, date }),
  );
  await openPage("calendar with times", "/step");
  const preview = await turn("turn: choose a time", "needs_confirmation", () =>
    customer.choose(times, "10:00 AM"),
  );
  await openPage("check and confirm", "/step");
  const booked = await turn("turn: confirm", "completed", () => customer.confirm(preview));
  await turn("turn: confirm again", "completed", () => customer.confirm(preview));
  const { data } = booked as TurnResult & { data: { appointment: { reference: string } } };
  const appointment = data.appointment.reference;
  await openPage("receipt", `/appointments/${appointment}`);
  await openPage("my appointments", "/appointments");

  const move = await turn("turn: preview a move", "needs_confirmation", () =>
    customer.invoke("reschedule", { appointment, date, time: "14:00" }),
  );
  await turn("turn: confirm the move", "completed", () => customer.confirm(move));
  const cancel = await turn("turn: preview cancelling", "needs_confirmation", () =>
    customer.invoke("cancel_appointment", { appointment }),
  );
  await turn("turn: confirm cancelling", "completed", () => customer.confirm(cancel));
}
