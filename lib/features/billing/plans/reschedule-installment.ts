// The customer can give one installment of a plan a later date, within its grace period.
import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { addDays } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import type { AccountWithSettings } from "../accounts/account-snapshot";
import { installmentRescheduledEvent } from "../events";
import { getHoldPolicy } from "../holds/hold-policy";
import { getPayByDate } from "../state/account-state";
import { scheduleImmediateAutopayRuns } from "./schedule-autopay";
import { syncPlanStatus } from "./sync-plan-status";

/** The dates, inclusive, to which an installment can be rescheduled. */
export interface RescheduleWindow {
  number: number;
  dueDate: string;
  amountMinor: number;
  earliest: string;
  latest: string;
}

export type InstallmentChange = {
  planId: string;
  reference: string;
  number: number;
  amountMinor: number;
  fromDate: string;
  toDate: string;
};

/** Each code but `unavailable` is the name of the rejected input field. */
export type RescheduleErrorCode = "unavailable" | "payment_number" | "new_date";

const STAFF_REFERRAL = "Our staff can help if you need more time.";

/** One window for each unpaid installment that has one. It is empty once the change is used. */
export function listRescheduleWindows(
  { account, business }: AccountWithSettings,
  today: string,
): RescheduleWindow[] {
  const { plan } = account.allocation;
  if (!plan || plan.rescheduled || getHoldPolicy(account).blocksOffers) return [];
  return plan.installments.flatMap((installment, index) => {
    const { number, dueDate, remainingMinor: amountMinor } = installment;
    const dayAfterPayBy = addDays(getPayByDate(installment), 1);
    const earliest = dayAfterPayBy > today ? dayAfterPayBy : today;
    const graceEndsOn = addDays(dueDate, business.graceDays);
    const nextDate = plan.installments[index + 1]?.dueDate;
    const latest = nextDate && nextDate <= graceEndsOn ? addDays(nextDate, -1) : graceEndsOn;
    const isAvailable = amountMinor > 0 && earliest <= latest;
    return isAvailable ? [{ number, dueDate, amountMinor, earliest, latest }] : [];
  });
}

/** `number` defaults to the first unpaid installment. A failure's message names the valid dates. */
export function buildInstallmentChange(
  snapshot: AccountWithSettings,
  selection: { number?: number; toDate: string },
  today: string,
): Result<InstallmentChange, RescheduleErrorCode> {
  const { plan } = snapshot.account.allocation;
  if (!plan) return toFailure("unavailable", "This account has no payment plan.");
  const windows = listRescheduleWindows(snapshot, today);
  if (windows.length === 0) {
    const reason = plan.rescheduled
      ? "One payment date can be changed on each plan, and that change has been used."
      : "No payment date on this plan can be changed now.";
    return toFailure("unavailable", `${reason} ${STAFF_REFERRAL}`);
  }
  const { toDate, number = plan.installments.find((each) => each.remainingMinor > 0)?.number } =
    selection;
  const window = windows.find((each) => each.number === number);
  if (!window)
    return toFailure("payment_number", `That payment's date can't be changed. ${STAFF_REFERRAL}`);
  const { dueDate: fromDate, amountMinor, earliest, latest } = window;
  if (toDate < earliest || toDate > latest) {
    const message = `For the payment due ${formatDate(fromDate)}, choose a date from ${formatDate(earliest)} to ${formatDate(latest)}.`;
    return toFailure("new_date", message);
  }
  const { id: planId, reference } = plan;
  return toSuccess({ planId, reference, number: window.number, amountMinor, fromDate, toDate });
}

/** Leaves the plan's `terms` as agreed. Requires the account's lock, and a current `change`. */
export async function rescheduleInstallment(
  context: CommandContext,
  accountId: string,
  { planId, reference, ...change }: InstallmentChange,
): Promise<void> {
  const { db } = context;
  await db.installment.updateMany({
    where: { paymentPlanId: planId, number: change.number },
    data: { dueDate: change.toDate, rescheduledFrom: change.fromDate, graceEndsOn: null },
  });
  // Autopay charges only what it has announced, so it announces the new date first.
  await db.autopay.updateMany({
    where: { accountId, notice: { path: ["dueDate"], equals: change.fromDate } },
    data: { notice: Prisma.DbNull },
  });
  await scheduleImmediateAutopayRuns(context, [accountId]);
  await syncPlanStatus(context, accountId);
  await emitEvent(context, installmentRescheduledEvent, { subject: reference, payload: change });
}
