import { combineHoldPolicies } from "@/lib/features/billing";
import type { HoldKind, OutreachChannel } from "@/lib/platform/db/generated/enums";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import { isWithinContactHours } from "./contact-hours";

export type { OutreachChannel };

export const WEEK_MS = 7 * DAY_MS;

/** The upper bound of the `callsPerWeek` setting. */
export const MAX_CALLS_PER_WEEK = 7;

export const SKIP_REASON_LABELS = {
  hold: "The account is on hold",
  contact_stopped: "We were asked to stop contact at this address or number",
  payment_unknown: "A payment's outcome is unknown",
  payment_processing: "A payment is on its way",
  no_email: "No email address on file",
  no_phone: "No phone number on file",
  no_consent: "No consent to automated calls",
  recent_conversation: "Spoke with us, or may have, in the last 7 days",
  call_limit: "The limit on calls in 7 days is reached",
  outside_hours: "Outside 8 AM to 9 PM where the customer may be",
};
export type OutreachSkipReason = keyof typeof SKIP_REASON_LABELS;

export interface OutreachPolicyInput {
  email: string | null;
  phone: string | null;
  zones: string[];
  holds: HoldKind[];
  /** For the channel being evaluated. */
  isContactStopped: boolean;
  payment: "unknown" | "processing" | null;
  hasCallConsent: boolean;
  /** The times of outbound calls to this account, or to its phone number for any account. */
  calledAt: number[];
  spokeAt: number | null;
  callsPerWeek: number;
}

function toSkipFailure(reason: OutreachSkipReason): Failure<OutreachSkipReason> {
  return toFailure(reason, SKIP_REASON_LABELS[reason]);
}

/** Hours are checked last, so `outside_hours` implies that every other rule passed. */
export function evaluateOutreachPolicy(
  channel: OutreachChannel,
  input: OutreachPolicyInput,
  now: number,
): Result<{ to: string }, OutreachSkipReason> {
  if (combineHoldPolicies(input.holds).stopsReminders) return toSkipFailure("hold");
  if (input.isContactStopped) return toSkipFailure("contact_stopped");
  if (input.payment) return toSkipFailure(`payment_${input.payment}`);
  const to = channel === "email" ? input.email : input.phone;
  if (to === null) return toSkipFailure(channel === "email" ? "no_email" : "no_phone");
  if (channel === "call") {
    const isRecent = (at: number | null): boolean => at !== null && now - at <= WEEK_MS;
    if (!input.hasCallConsent) return toSkipFailure("no_consent");
    if (isRecent(input.spokeAt)) return toSkipFailure("recent_conversation");
    if (input.calledAt.filter(isRecent).length >= Math.min(input.callsPerWeek, MAX_CALLS_PER_WEEK))
      return toSkipFailure("call_limit");
  }
  return isWithinContactHours(input.zones, now)
    ? toSuccess({ to })
    : toSkipFailure("outside_hours");
}
