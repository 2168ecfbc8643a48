import type { CommandContext } from "@/lib/platform/context/app-context";
import type { CaseEvent } from "@/lib/platform/db/generated/client";
import { createRuntimeError } from "@/lib/runtime/errors";
import { CUSTOMER_CASE_MESSAGES, UNREQUESTED_CASE_ADVICE } from "./customer-messages";

const TITLES_BY_KIND = {
  opened: "Opened",
  told: "Customer told",
  checked: "Checked",
  resent: "Sent again",
  late_reply: "Late reply",
  escalated: "Escalated",
  assigned: "Assigned",
  note: "Note",
  settled: "Settled",
  reopened: "Reopened",
};

const CONFIRMED = "The other system confirmed it.";
const ABSENT = "The other system has no record of it, and can no longer be working on it.";
const FENCED = "It has been stopped in the other system, and can no longer happen.";
const CONTRADICTS = "That goes against how this was settled.";
const STILL_UNKNOWN = "That leaves the first send unknown.";

/** By stored code: the event's kind and its message, in which `{text}` is the row's `text`. */
const EVENT_DEFINITIONS = {
  opened: ["opened", "{text}"],
  page_notice: [
    "told",
    `Their page says: "${createRuntimeError("TOOL_EXECUTION_UNCERTAIN").message}"`,
  ],
  email_open: ["told", `Emailed: "${CUSTOMER_CASE_MESSAGES.open.advice}"`],
  email_happened: ["told", `Emailed: "${CUSTOMER_CASE_MESSAGES.happened.advice}"`],
  email_did_not_happen: ["told", `Emailed: "${CUSTOMER_CASE_MESSAGES.did_not_happen.advice}"`],
  email_unrequested_open: ["told", `Emailed: "${UNREQUESTED_CASE_ADVICE.open}"`],
  email_unrequested_happened: ["told", `Emailed: "${UNREQUESTED_CASE_ADVICE.happened}"`],
  email_unrequested_did_not_happen: [
    "told",
    `Emailed: "${UNREQUESTED_CASE_ADVICE.did_not_happen}"`,
  ],
  lookup_found: ["checked", "The other system has it."],
  lookup_not_found: ["checked", "Not found in the other system."],
  lookup_fenced: ["checked", "It had not happened, and has been stopped."],
  lookup_pending: ["checked", "It is not finished yet. {text}"],
  lookup_failed: ["checked", "Could not check. {text}"],
  resend_started: ["resent", "Sending it again with the same key."],
  resend_accepted: ["checked", "It was accepted when sent again."],
  resend_pending: ["checked", "It was accepted when sent again, and is not finished."],
  resend_unknown: ["checked", "Sending it again settled nothing. {text}"],
  resend_unreachable: [
    "checked",
    `The other system could not be reached to send it again. ${STILL_UNKNOWN}`,
  ],
  resend_rejected: ["checked", `It was refused when sent again. ${STILL_UNKNOWN}`],
  late_success: ["late_reply", "A late reply said that it went through."],
  late_failure: ["late_reply", "The send ended late, in a failure. That does not settle the case."],
  escalated: ["escalated", "Still open, so staff are being emailed."],
  assigned: ["assigned", "Assigned to {text}."],
  unassigned: ["assigned", "No longer assigned to anyone."],
  assignee_removed: ["assigned", "No longer assigned to anyone: the assignee has left the staff."],
  note: ["note", "{text}"],
  settled_happened: ["settled", "It happened. {text}"],
  settled_did_not_happen: ["settled", "It did not happen. {text}"],
  settled_confirmed: ["settled", `It happened. ${CONFIRMED}`],
  settled_absent: ["settled", `It did not happen. ${ABSENT}`],
  settled_fenced: ["settled", `It did not happen. ${FENCED}`],
  closed: ["settled", "{text}"],
  closed_customer_told: ["settled", "The customer has been told. {text}"],
  reopened: ["reopened", "{text}"],
  reopened_confirmed: ["reopened", `${CONFIRMED} ${CONTRADICTS}`],
  reopened_absent: ["reopened", `${ABSENT} ${CONTRADICTS}`],
  reopened_fenced: ["reopened", `${FENCED} ${CONTRADICTS}`],
} satisfies Record<string, [keyof typeof TITLES_BY_KIND, string]>;

export interface NewCaseEvent {
  code: keyof typeof EVENT_DEFINITIONS;
  /** The message's variable part: a note, a name or a transport's error. */
  text?: string;
  /** A staff member's name. Absent for the system. */
  by?: string;
}

export type CaseTimelineItem = CaseEvent & { title: string };

export async function addCaseEvent(
  { db, now }: CommandContext,
  caseId: string,
  { code, text = "", by }: NewCaseEvent,
): Promise<void> {
  const [kind] = EVENT_DEFINITIONS[code];
  await db.caseEvent.createMany({ data: { caseId, at: new Date(now), kind, code, text, by } });
}

/** Renders an event's message. A row without a `code` holds its whole message in `text`. */
export function describeCaseEvent({ code, text }: Pick<CaseEvent, "code" | "text">): string {
  const definitions: NodeJS.Dict<string[]> = EVENT_DEFINITIONS;
  const template = definitions[code ?? ""]?.[1] ?? "{text}";
  // A replacer function keeps `$&` in a note literal.
  return template.replace("{text}", () => text);
}

export function toTimelineItem(event: CaseEvent): CaseTimelineItem {
  const titles: NodeJS.Dict<string> = TITLES_BY_KIND;
  return { ...event, title: titles[event.kind] ?? event.kind, text: describeCaseEvent(event) };
}
