import assert from "node:assert/strict";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { getOptionLabels } from "@/tests/support/runtime-client";
import type { AgentProtocol } from "../agent-clients";
import type { ReportedAppointment } from "./appointment-tracker";
import type { WebClient } from "./clients";
import type { LoadContext } from "./load-context";
import type { ScenarioOutcome } from "./metrics-collector";

/** All clients choose among this many of the target date's first slots. */
const CONTENDED_SLOT_COUNT = 3;

const getReportedAppointment = (result: TurnResult): ReportedAppointment =>
  (result as any).data.appointment;

/** Selects and confirms a slot from `offer`. Returns null if another client booked it first. */
async function selectAndConfirmSlot(
  context: LoadContext,
  customer: WebClient,
  offer: TurnResult,
  clickCount = 1,
) {
  if (isFullyBooked(offer)) return null;
  const preview = await customer.choose(
    offer,
    context.pick(getOptionLabels(offer).slice(0, CONTENDED_SLOT_COUNT)),
  );
  // The slots offered for rescheduling include the appointment's current slot.
  if (isSlotLost(preview) || /already your time/.test(preview.message ?? "")) return null;
  await customer.expectPage("check and confirm", "/step", /name="confirmationId"/);
  const requestedAt = performance.now();
  const results = await Promise.all(
    Array.from({ length: clickCount }, () => customer.confirm(preview)),
  );
  const done = results.find(({ status }) => status === "completed");
  if (!done) {
    assert(results.some(isSlotLost), results[0].message);
    return null;
  }
  context.tracker.recordAppointment(getReportedAppointment(done), requestedAt);
  for (const result of results) {
    assert(result.status === "completed", `A duplicate confirm returned: ${result.message}`);
    assert.deepEqual(getReportedAppointment(result), getReportedAppointment(done));
  }
  return getReportedAppointment(done);
}

const isFullyBooked = ({ message }: TurnResult) => /no free time/.test(message ?? "");
const isSlotLost = (result: TurnResult) =>
  result.status === "needs_selection" || isFullyBooked(result);

async function recordBooking(
  context: LoadContext,
  customer: WebClient,
  reported: ReportedAppointment | null,
): Promise<ScenarioOutcome> {
  if (!reported) return "slot lost";
  const { reference } = reported;
  await customer.expectPage("receipt", `/appointments/${reference}`, new RegExp(reported.provider));
  context.booked.push({ reference, customer });
  return "done";
}

export async function bookByWeb(
  context: LoadContext,
  clickCount: number,
): Promise<ScenarioOutcome> {
  const customer = await context.createCustomer();
  const service = context.pick(context.tracker.services).id;
  const offer = await customer.invoke("book", { service, date: context.tracker.getTargetDate() });
  if (!isFullyBooked(offer))
    await customer.expectPage("choose a time", "/step", /name="selectionId"/);
  return recordBooking(
    context,
    customer,
    await selectAndConfirmSlot(context, customer, offer, clickCount),
  );
}

export async function bookByChat(context: LoadContext): Promise<ScenarioOutcome> {
  const customer = await context.createCustomer();
  const sendMessage = (message: string) => customer.send("chat", { message });
  await sendMessage(
    `I would like to book a ${context.pick(context.tracker.services).name.toLowerCase()}`,
  );
  const offer = await sendMessage(
    `How about ${formatDateWithoutYear(context.tracker.getTargetDate())}?`,
  );
  await customer.expectPage("chat", "/chat", /How about/);
  return recordBooking(context, customer, await selectAndConfirmSlot(context, customer, offer));
}

export async function bookByPhone(
  context: LoadContext,
  agent: AgentProtocol,
): Promise<ScenarioOutcome> {
  const call = context.call(agent);
  const query = {
    service: context.pick(context.tracker.services).name,
    date: context.tracker.getTargetDate(),
  };
  const { times, next_step } = await call("availability", query);
  assert(times, next_step);
  if (times.length === 0) return "slot lost";
  const time = context.pick(times.slice(0, CONTENDED_SLOT_COUNT));
  const requestedAt = performance.now();
  const reply = await call("book", { ...query, time, ...context.createCaller() });
  if (!reply.booked) {
    assert(reply.options || /no free time/.test(reply.next_step), JSON.stringify(reply));
    return "slot lost";
  }
  context.tracker.recordAppointment(reply, requestedAt);
  context.booked.push({ reference: reply.reference, agent });
  return "done";
}

export async function rescheduleBooking(context: LoadContext): Promise<ScenarioOutcome> {
  const date = context.tracker.getTargetDate();
  const index = context.booked.findIndex(({ customer }) => customer);
  if (index < 0) return "skipped";
  const [booking] = context.booked.splice(index, 1);
  const { reference: appointment, customer } = booking;
  await customer.expectPage("my appointments", "/appointments", new RegExp(appointment));
  const offer = await customer.invoke("reschedule", { appointment, date });
  const reported = await selectAndConfirmSlot(context, customer, offer);
  context.booked.push(booking);
  return reported ? "done" : "slot lost";
}

/** The oldest booking, by the channel that made it. */
export async function cancelBooking(context: LoadContext): Promise<ScenarioOutcome> {
  if (context.booked.length === 0) return "skipped";
  const { reference, customer, agent } = context.booked.shift();
  const input = { appointment: reference };
  const requestedAt = performance.now();
  let reported: ReportedAppointment;
  if (customer) {
    reported = ((await customer.complete("cancel_appointment", input)) as any).appointment;
  } else {
    const call = context.call(agent);
    // An MCP write requires a session, which any read creates.
    await call("business_info");
    await call("verify_visit", { reference });
    reported = await call("cancel_appointment", input);
  }
  assert(reported.status === "cancelled", JSON.stringify(reported));
  context.tracker.recordAppointment(reported, requestedAt);
  return "done";
}
