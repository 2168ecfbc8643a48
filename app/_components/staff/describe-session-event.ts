import { VERIFIED_ACCOUNT_SITUATION } from "@/lib/platform/context/actor";
import type { RuntimeErrorCode } from "@/lib/runtime/errors";
import type { SessionEvent } from "@/lib/runtime/session/session-event";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";

type Labels = Partial<Record<string, string>>;

/** Tools that are rejected until the account is verified. */
const ACCOUNT_TOOL_PHRASES: Labels = {
  account_summary: "Asked about the balance",
  record_agreement: "Asked for a payment plan",
  reschedule_installment: "Asked to move an installment",
  record_dispute: "Asked to dispute the bill",
  request_hardship: "Asked for help with paying",
  pay: "Asked to pay",
  start_autopay: "Asked to turn on autopay",
  change_autopay_date: "Asked to change the autopay date",
  stop_autopay: "Asked to stop autopay",
};

/** Tools that are rejected until an appointment is verified. */
const APPOINTMENT_TOOL_PHRASES: Labels = {
  my_appointments: "Asked about their appointments",
  reschedule: "Asked to reschedule an appointment",
  cancel_appointment: "Asked to cancel an appointment",
};

const TOOL_PHRASES: Labels = {
  ...ACCOUNT_TOOL_PHRASES,
  ...APPOINTMENT_TOOL_PHRASES,
  business_answers: "Asked a common question",
  business_info: "Asked about hours or contact details",
  search_services: "Asked about services",
  availability: "Asked for open times",
  book: "Asked to book an appointment",
  verify_identity: "Gave details to verify their account",
  verify_visit: "Gave details to verify their appointment",
  request_callback: "Asked for a callback",
  stop_contact: "Asked us to stop contact",
};

const OTHER_SYSTEM_FAILED = "The other system did not give a usable answer.";
const OUT_OF_DATE = "The offer was out of date, so nothing changed.";
const TOO_MANY_REQUESTS = "There were too many requests, so nothing changed.";
const ASSISTANT_FAILED = "The assistant did not answer.";

const ERROR_PHRASES: Labels = {
  TOOL_NOT_FOUND: "That is not offered here.",
  TOOL_NOT_AVAILABLE: "That was not available at this point.",
  INPUT_SCHEMA_VIOLATION: "Some details were missing or could not be used.",
  INPUT_SELECTION_STALE: OUT_OF_DATE,
  CONFIRMATION_STALE: OUT_OF_DATE,
  SESSION_EXPIRED: OUT_OF_DATE,
  SESSION_BUSY: TOO_MANY_REQUESTS,
  AUTH_REJECTED: "The other system refused access.",
  TOOL_REJECTED: "It was turned down, so nothing changed.",
  TOOL_UNREACHABLE: "The other system could not be reached.",
  TOOL_TIMEOUT: "The other system took too long.",
  TOOL_SERVER_ERROR: OTHER_SYSTEM_FAILED,
  TOOL_REDIRECT_BLOCKED: OTHER_SYSTEM_FAILED,
  TOOL_OUTPUT_SCHEMA_VIOLATION: OTHER_SYSTEM_FAILED,
  TOOL_EXECUTION_UNCERTAIN: "It was not known whether this went through.",
  DEPENDENCY_LIMIT: TOO_MANY_REQUESTS,
  RATE_LIMITED: TOO_MANY_REQUESTS,
  RATE_SESSION_LIMIT: TOO_MANY_REQUESTS,
  ROUTING_NO_MATCH: "The request was not understood.",
  MODEL_PROVIDER_ERROR: ASSISTANT_FAILED,
  MODEL_TIMEOUT: ASSISTANT_FAILED,
} satisfies Record<RuntimeErrorCode, string>;

/** Keyed by the result of `describeReply`. */
const RESULT_PHRASES: Labels = {
  completed: "Done.",
  sent: "Approved and sent.",
  "needs input": "More details were needed.",
  "needs selection": "Choices were offered.",
  "needs confirmation": "The terms were offered for approval.",
};

const SITUATION_TOPICS: Labels = {
  [VERIFIED_ACCOUNT_SITUATION]: "the balance",
  hardship: "financial hardship",
  dispute: "a dispute",
  callback_request: "a callback",
};

const REPORTED_TITLES: Labels = {
  call_start: "Call started",
  call_end: "Call ended",
  "call.completed": "The call's summary arrived",
  user_transcript: "The caller spoke",
  user_interruption: "The caller interrupted",
  llm_response: "The agent spoke",
  tool_call: "The agent sent a request",
  situation_entered: "The agent changed the topic",
  situation_resolved: "The agent finished a topic",
};

interface SessionEventText {
  title: string;
  text?: string;
}

function findLabel(labels: Labels, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

function describeTool(toolId: string): string {
  return findLabel(TOOL_PHRASES, toolId) ?? `Asked for “${formatKeyAsLabel(toolId)}”`;
}

function describeToolCall(
  { name, text }: SessionEvent,
  earlierEvents: SessionEvent[],
): SessionEventText {
  const title = describeTool(name);
  const code = text.replace(/^refused: /, "");
  const isUnverified = findLabel(ACCOUNT_TOOL_PHRASES, name)
    ? !earlierEvents.some(
        (event) => event.kind === "started" && event.name === VERIFIED_ACCOUNT_SITUATION,
      )
    : findLabel(APPOINTMENT_TOOL_PHRASES, name) &&
      !earlierEvents.some((event) => event.name === "verify_visit");
  if (code === "TOOL_NOT_AVAILABLE" && isUnverified) return { title: `${title} before verifying` };
  // A verification with wrong answers also completes.
  if (code === "completed" && name.startsWith("verify_")) return { title };
  return { title, text: findLabel(ERROR_PHRASES, code) ?? findLabel(RESULT_PHRASES, code) };
}

function describeReportedEvent({ name, text }: SessionEvent): SessionEventText {
  const title = findLabel(REPORTED_TITLES, name) ?? formatKeyAsLabel(name.replaceAll(".", " "));
  if (name === "llm_response") return { title, text };
  return name === "call_end" ? { title, text: formatKeyAsLabel(text) } : { title };
}

/** `earlierEvents` are those of the same session, which show whether the caller had verified. */
export function describeSessionEvent(
  event: SessionEvent,
  earlierEvents: SessionEvent[],
): SessionEventText {
  const { kind, name } = event;
  const topic = findLabel(SITUATION_TOPICS, name) ?? `“${formatKeyAsLabel(name)}”`;
  switch (kind) {
    case "tool":
      return describeToolCall(event, earlierEvents);
    case "reported":
      return describeReportedEvent(event);
    case "reply_received":
      return { title: "The agent got the answer", text: describeTool(name) };
    case "reply_lost":
      return { title: "The answer did not reach the agent", text: describeTool(name) };
    case "started":
      return {
        title:
          name === VERIFIED_ACCOUNT_SITUATION
            ? "Verified, and began discussing the balance"
            : `Began discussing ${topic}`,
      };
    case "resolved":
      return { title: `Finished discussing ${topic}` };
    case "dropped":
      return { title: `Stopped discussing ${topic}` };
    case "refused_to_start":
      return { title: `Could not begin discussing ${topic}` };
    case "refused_to_resolve":
      return { title: `Could not finish discussing ${topic}` };
  }
}
