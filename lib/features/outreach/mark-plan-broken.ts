import {
  getAccountState,
  combineHoldPolicies,
  endPaymentPlan,
  getMinimumChargeMinor,
  lockAccount,
  refreshAllocations,
} from "@/lib/features/billing";
import { parseAutopayNotice } from "@/lib/features/payments";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { DAY_MS } from "@/lib/shared/time/units";
import { listDebtors, type Debtor } from "./list-debtors";

interface PlanEvaluationOptions {
  now: number;
  today: string;
  timeZone: string;
  graceDays: number;
}

/** Returns the due date of the installment that breaks the live plan today, or null. */
export function findDefaultedInstallmentDate(
  debtor: Debtor,
  { now, today, timeZone, graceDays }: PlanEvaluationOptions,
): string | null {
  const { paymentPlan, allocation, holds, payment, autopay } = debtor;
  if (paymentPlan?.status !== "live" || payment === "processing") return null;
  if (combineHoldPolicies(payment ? [...holds, "unknown_payment"] : holds).stopsPlanDeadlines)
    return null;
  const isGraceOver = (startDate: string): boolean => addDays(startDate, graceDays) < today;
  const restarts = [paymentPlan.graceRestartedAt, debtor.paymentCaseSettledAt];
  if (restarts.some((at) => at && !isGraceOver(getLocalDate(at.getTime(), timeZone)))) return null;
  const lateInstallments = (
    getAccountState({ allocation, holds: [] }, today).plan?.installments ?? []
  ).filter(({ state, dueDate }) => state === "missed" && isGraceOver(dueDate));
  const [first] = lateInstallments;
  const lateMinor = lateInstallments.reduce((sum, { remainingMinor }) => sum + remainingMinor, 0);
  // A remainder below the card minimum is asked for with the next installment.
  if (!first || lateMinor < getMinimumChargeMinor(paymentPlan.terms.currency)) return null;
  if (!autopay) return first.dueDate;

  const notice = parseAutopayNotice(autopay);
  // After a pause, autopay announces each overdue installment in the run after the previous charge.
  const isRunPending =
    autopay.nextRunAt !== null && Math.abs(autopay.nextRunAt.getTime() - now) < DAY_MS;
  const willBeCharged = isRunPending || (notice !== null && notice.dueDate >= first.dueDate);
  return willBeCharged ? null : first.dueDate;
}

/** Evaluates again under the account's lock, because a payment or a hold may have been committed. */
export function markPlanBroken(
  context: RootContext,
  accountId: string,
  options: PlanEvaluationOptions,
): Promise<Result> {
  return executeCommand(context, async (command) => {
    const { db } = command;
    await lockAccount(db, accountId);
    const [debtor] = await listDebtors(db, { equals: accountId });
    const dueDate = debtor && findDefaultedInstallmentDate(debtor, options);
    if (!dueDate) return SUCCESS;
    await endPaymentPlan(command, accountId, {
      status: "broken",
      missedDueDate: dueDate,
    });
    await refreshAllocations(db, [accountId]);
    return SUCCESS;
  });
}
