import assert from "node:assert/strict";
import type { AgentProtocol } from "../agent-clients";
import { LAST_NAME } from "../calls/seed-accounts";
import {
  bookByChat,
  bookByPhone,
  bookByWeb,
  cancelBooking,
  rescheduleBooking,
} from "./booking-scenarios";
import type { LoadContext } from "./load-context";
import type { ScenarioOutcome } from "./metrics-collector";

const PLAN = { plan: "3_payments" };

/** Above this count the next scenario is a cancellation, so slots never run out. */
const MAX_ACTIVE_BOOKINGS = 300;

async function browsePublicPages({
  visitor,
  staff,
  tracker,
  pick,
}: LoadContext): Promise<ScenarioOutcome> {
  await visitor.expectPage("home", "/", /Cleaning/);
  const { id, description } = pick(tracker.services);
  // All clients share one address, so signed out they would exceed the calendar's rate limit.
  await staff.expectPage("a service", `/services/${id}`, new RegExp(description));
  await visitor.expectPage("sign-in", "/sign-in", /name="email"/);
  return "done";
}

async function browseStaffPages({ staff, tracker }: LoadContext): Promise<ScenarioOutcome> {
  await staff.expectPage("staff, the queue", "/staff/inbox", /href="\/staff\/inbox\?state=closed/);
  await staff.expectPage(
    "staff, the day",
    `/staff/calendar?date=${tracker.getTargetDate()}`,
    /Dr\. Chen/,
  );
  await staff.expectPage("staff, accounts", `/staff/accounts?q=${LAST_NAME}`, /\$1,240\.50/);
  await staff.expectPage("staff, an account", "/staff/accounts/account-0000000", /\$1,240\.50/);
  await staff.expectPage("staff, calls", "/staff/calls", /conversations with AI assistants/);
  await staff.expectPage("staff, dashboard", "/staff/dashboard", /Owed now/);
  return "done";
}

async function createPlanByWeb(context: LoadContext): Promise<ScenarioOutcome> {
  const { id, ...answers } = context.getNextAccount();
  const customer = await context.createCustomer({
    email: `${id.replace("account-", "")}@example.com`,
  });
  await customer.invoke("verify_identity", answers);
  await customer.expectPage("billing", "/billing", /\$1,240\.50/);
  const { reference } = (await customer.complete("record_agreement", PLAN)) as any;
  await customer.expectPage("a plan", `/billing/plans/${reference}`, /\$413\.50/);
  return "done";
}

async function createPlanByPhone(
  context: LoadContext,
  agent: AgentProtocol,
): Promise<ScenarioOutcome> {
  const { account_last4, zip } = context.getNextAccount();
  const call = context.call(agent);
  await call("verify_identity", { account_last4, zip, last_name: LAST_NAME });
  const reply = await call("record_agreement", PLAN);
  assert(reply.recorded, reply.next_step);
  return "done";
}

interface LoadScenario {
  name: string;
  /** The percentage of runs that use this scenario. */
  weight: number;
  writes?: "appointment" | "plan";
  run: (context: LoadContext) => Promise<ScenarioOutcome>;
}

const CANCEL_SCENARIO: LoadScenario = {
  name: "cancel",
  weight: 8,
  writes: "appointment",
  run: cancelBooking,
};

export const SCENARIOS: LoadScenario[] = [
  { name: "browse", weight: 20, run: browsePublicPages },
  { name: "browse staff pages", weight: 5, run: browseStaffPages },
  { name: "book", weight: 12, writes: "appointment", run: (context) => bookByWeb(context, 1) },
  {
    name: "book, clicking twice",
    weight: 10,
    writes: "appointment",
    run: (context) => bookByWeb(context, 2),
  },
  { name: "book by chat", weight: 10, writes: "appointment", run: bookByChat },
  {
    name: "book by Studio",
    weight: 6,
    writes: "appointment",
    run: (context) => bookByPhone(context, "Studio"),
  },
  {
    name: "book by MCP",
    weight: 6,
    writes: "appointment",
    run: (context) => bookByPhone(context, "MCP"),
  },
  { name: "reschedule", weight: 8, writes: "appointment", run: rescheduleBooking },
  CANCEL_SCENARIO,
  { name: "agree a plan", weight: 5, writes: "plan", run: createPlanByWeb },
  {
    name: "agree a plan by Studio",
    weight: 5,
    writes: "plan",
    run: (context) => createPlanByPhone(context, "Studio"),
  },
  {
    name: "agree a plan by MCP",
    weight: 5,
    writes: "plan",
    run: (context) => createPlanByPhone(context, "MCP"),
  },
];

const WEIGHTED_SCENARIOS = SCENARIOS.flatMap((scenario) =>
  Array<LoadScenario>(scenario.weight).fill(scenario),
);

export function pickNextScenario(context: LoadContext): LoadScenario {
  return context.booked.length > MAX_ACTIVE_BOOKINGS
    ? CANCEL_SCENARIO
    : context.pick(WEIGHTED_SCENARIOS);
}
