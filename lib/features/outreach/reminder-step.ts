import { formatCount } from "@/lib/shared/text/format-count";
import { formatShortDate } from "@/lib/shared/time/format-time";

export interface ReminderStepKey {
  kind: "overdue" | "installment";
  /** The date from which the sequence's day offsets are counted. */
  dueDate: string;
  days: number;
}

export interface ReminderStep extends ReminderStepKey {
  /** `dueDate` plus `days`. */
  date: string;
  amountMinor: number;
}

/** The value of `OutreachAttempt.about`, such as `overdue:2027-01-20:3`. */
export function encodeReminderStep({ kind, dueDate, days }: ReminderStepKey): string {
  return `${kind}:${dueDate}:${days}`;
}

/** Returns null for a row from version 0.1.0, which holds the rendered text. */
export function parseReminderStep(about: string): ReminderStepKey | null {
  const [, kind, dueDate, days] = /^(overdue|installment):([\d-]{10}):(-?\d+)$/.exec(about) ?? [];
  if (dueDate === undefined) return null;
  return { kind: kind === "overdue" ? kind : "installment", dueDate, days: Number(days) };
}

/** Renders `OutreachAttempt.about`. */
export function describeEncodedStep(about: string): string {
  const step = parseReminderStep(about);
  return step ? describeReminderStep(step) : about;
}

export function describeReminderStep({ kind, dueDate, days }: ReminderStepKey): string {
  const label = kind === "overdue" ? "Balance" : "Installment";
  const count = formatCount(Math.abs(days), "day");
  const offsetLabel = days === 0 ? "on the day" : `${count} ${days < 0 ? "before" : "after"}`;
  return `${label} due ${formatShortDate(dueDate)}: reminder for ${offsetLabel}`;
}
