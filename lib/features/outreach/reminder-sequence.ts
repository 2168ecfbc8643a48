// Which step of which sequence is due. docs/outreach.md states the rules.
import { getAccountState, getMinimumChargeMinor, listOverdueAmounts } from "@/lib/features/billing";
import { findNextPlanPayment } from "@/lib/features/payments";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { addDays } from "@/lib/shared/time/calendar-date";
import type { Debtor } from "./list-debtors";
import type { OutreachChannel } from "./policy/outreach-policy";
import type { ReminderStep, ReminderStepKey } from "./reminder-step";

/** The minimum interval between a reminder and the first step of another overdue sequence. */
const FIRST_STEP_INTERVAL_DAYS = 7;

/** A due date and an amount, from which one sequence is counted. */
export type ReminderTrigger = Pick<ReminderStep, "kind" | "dueDate" | "amountMinor">;

export interface SentReminder {
  /** The local date on which it was sent. */
  date: string;
  /** Null for a row from version 0.1.0, which counts for both kinds. */
  step: ReminderStepKey | null;
}

interface LocalCalendar {
  today: string;
  toLocalDate(instant: Date): string;
}

/** The next installment and then each overdue date, oldest first. None is below the card minimum. */
export function listReminderTriggers(
  { allocation, autopay, remindersRestartedAt }: Debtor,
  currency: string,
  calendar: LocalCalendar,
): ReminderTrigger[] {
  const { plan, amountsDue } = getAccountState({ allocation, holds: [] }, calendar.today);
  const triggers: ReminderTrigger[] = [];
  // Autopay sends its own notices, and an additional reminder could cause a second payment.
  const next = plan && !autopay && findNextPlanPayment(plan.installments, currency);
  if (next) triggers.push({ kind: "installment", ...next });

  const overdueAmounts = listOverdueAmounts(amountsDue, calendar.today);
  const overdueMinor = sumAmounts(overdueAmounts);
  const restartDate = remindersRestartedAt ? calendar.toLocalDate(remindersRestartedAt) : "";
  let cumulativeMinor = 0;
  for (const { dueDate, amountMinor } of overdueAmounts) {
    cumulativeMinor += amountMinor;
    if (dueDate === null || cumulativeMinor < getMinimumChargeMinor(currency)) continue;
    const startDate = dueDate > restartDate ? dueDate : restartDate;
    triggers.push({ kind: "overdue", dueDate: startDate, amountMinor: overdueMinor });
  }
  return triggers;
}

function listSequenceSteps(
  trigger: ReminderTrigger,
  channel: OutreachChannel,
  business: BusinessSettings,
): ReminderStep[] {
  const dayOffsets = {
    overdue: channel === "call" ? business.overdueCallDays : business.overdueEmailDays,
    installment: channel === "call" ? [] : business.instalmentEmailDays,
  }[trigger.kind];
  return dayOffsets
    .toSorted((left, right) => left - right)
    .map((days) => ({ ...trigger, days, date: addDays(trigger.dueDate, days) }));
}

/** Follows the oldest of `sequences` that has a step after `last`, and returns its latest due step. */
function findUnsentStep(
  sequences: ReminderStep[][],
  last: SentReminder | undefined,
  today: string,
): ReminderStep | null {
  // Compares dates instead of steps, so that neither edited settings nor an upgrade repeat a reminder.
  const isUnsent = ({ date }: ReminderStep): boolean => !last || date > last.date;
  const steps = sequences.find((sequence) => sequence.some(isUnsent)) ?? [];
  const index = steps.findLastIndex(({ date }) => date <= today);
  const [previous, step] = [steps[index - 1], steps[index]];
  if (!step || !isUnsent(step)) return null;
  if (last?.step?.kind !== "overdue" || last.step.dueDate === step.dueDate) return step;
  // On a change of sequence, as when the oldest charge is paid, the step keeps its usual interval.
  const intervalDays = previous ? step.days - previous.days : FIRST_STEP_INTERVAL_DAYS;
  return addDays(last.date, intervalDays) <= today ? step : null;
}

/** `sent` is the channel's history, newest first. At most one step is due per day. */
export function findReminderStep(
  { triggers, sent }: { triggers: ReminderTrigger[]; sent: SentReminder[] },
  channel: OutreachChannel,
  business: BusinessSettings,
  today: string,
): ReminderStep | null {
  if (sent.some(({ date }) => date >= today)) return null;
  const findStep = (kind: ReminderStep["kind"]): ReminderStep | null =>
    findUnsentStep(
      triggers
        .filter((trigger) => trigger.kind === kind)
        .map((trigger) => listSequenceSteps(trigger, channel, business)),
      sent.find(({ step }) => (step?.kind ?? kind) === kind),
      today,
    );
  return findStep("installment") ?? findStep("overdue");
}
