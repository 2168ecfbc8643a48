import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { formatMoney } from "@/lib/shared/money/money";
import { SUCCESS, toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { type AccountWithSettings } from "../accounts/account-snapshot";
import { executeAccountCommand } from "../accounts/execute-account-command";
import {
  buildSchedule,
  getMinimumChargeMinor,
  splitByAmount,
  splitEvenly,
} from "./installment-schedule";
import type { PlanFrequency } from "./plan-frequency";
import { createPaymentPlan, endPaymentPlan } from "./plan-repository";
import { buildPlanTerms, type PlanTerms } from "./plan-terms";
import { hasActiveAutopay } from "./schedule-autopay";
import { syncPlanStatus } from "./sync-plan-status";

interface StaffPlanInput {
  count: number;
  /** Defaults to monthly. */
  frequency?: PlanFrequency;
  /** The amount of each installment but the last, at any `frequency`. Null splits the total evenly. */
  monthlyMinor: number | null;
  firstDate: string;
}

interface PreviewedPlanInput extends StaffPlanInput {
  /** The total that the preview showed. */
  totalMinor: number;
  /** The reference of the live plan that the preview showed. */
  replaces: string | null;
  /** Whether the preview said that autopay will stop. */
  endsAutopay?: boolean;
  note: string;
  nonce: string;
}

function describeNothingPayable({ account: { allocation } }: AccountWithSettings): string {
  if (allocation.disputedMinor > 0) return "The customer's whole share is in dispute";
  return allocation.insurancePendingMinor > 0
    ? "All that is owed is expected from insurance"
    : "Nothing is owed";
}

/** Ignores the configured installment counts and the minimum monthly payment. */
export function buildStaffPlanTerms(
  snapshot: AccountWithSettings,
  plan: StaffPlanInput,
): Result<PlanTerms> {
  const { count, monthlyMinor, firstDate, frequency = "monthly" } = plan;
  const formatAmount = (amountMinor: number): string =>
    formatMoney(amountMinor, snapshot.business.currency);
  const totalMinor = snapshot.account.allocation.payableMinor;
  if (totalMinor === 0)
    return toFailure(
      "RECORD_CHANGED",
      `${describeNothingPayable(snapshot)}, so there is nothing to plan.`,
    );
  const minimumMinor = getMinimumChargeMinor(snapshot.business.currency);
  if (count > 1 && totalMinor < count * minimumMinor)
    return toFieldFailure(
      "count",
      `Choose fewer payments: none can be under ${formatAmount(minimumMinor)}.`,
    );
  const amounts =
    monthlyMinor === null
      ? splitEvenly(totalMinor, count)
      : splitByAmount(totalMinor, count, monthlyMinor, snapshot.business.currency);
  if (!amounts) {
    const message = `That doesn't make ${formatAmount(totalMinor)} in ${count}. Leave it empty for equal payments of about ${formatAmount(Math.ceil(totalMinor / count))}.`;
    return toFieldFailure("monthly", message);
  }
  return toSuccess(
    buildPlanTerms(snapshot, buildSchedule(firstDate, amounts, frequency), frequency),
  );
}

/** Replaces the live plan, if any, which stops its autopay. Fails if `totalMinor` or `replaces` is no longer current. */
export function createStaffPaymentPlan(
  rootContext: RootContext<UserActor>,
  accountId: string,
  plan: PreviewedPlanInput,
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context, snapshot) => {
    const { account, business } = snapshot;
    const { note, nonce } = plan;
    const isRepeat = await context.db.paymentPlan.count({
      where: { accountId, evidence: { path: ["nonce"], equals: nonce } },
    });
    if (isRepeat) return SUCCESS;
    if (account.activePlanReference !== plan.replaces) {
      const change = account.activePlanReference
        ? `Plan ${account.activePlanReference} was agreed`
        : "The last plan ended";
      return toFailure(
        "RECORD_CHANGED",
        `${change} after your preview. Nothing was recorded. Check the new preview.`,
      );
    }
    if (account.allocation.payableMinor !== plan.totalMinor) {
      const formatAmount = (amountMinor: number): string =>
        formatMoney(amountMinor, business.currency);
      return toFailure(
        "RECORD_CHANGED",
        `The balance changed from ${formatAmount(plan.totalMinor)} to ${formatAmount(account.allocation.payableMinor)} after your preview. Nothing was recorded. Check the new preview.`,
      );
    }
    if (plan.replaces !== null && !plan.endsAutopay && (await hasActiveAutopay(context, accountId)))
      return toFailure(
        "RECORD_CHANGED",
        "Autopay is on, and replacing the plan stops it. Nothing was recorded. Check the new preview.",
      );
    const terms = buildStaffPlanTerms(snapshot, plan);
    if (!terms.ok) return terms;
    await endPaymentPlan(context, accountId, { status: "ended" });
    const evidence = { recordedBy: getStaffDisplayName(context.actor), note, nonce };
    await createPaymentPlan(context, {
      accountId,
      terms: terms.data,
      channel: "staff",
      evidence,
      agreedOn: getLocalDate(context.now, snapshot.business.timeZone),
    });
    return SUCCESS;
  });
}

export function endStaffPaymentPlan(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { reference, note }: { reference: string; note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, async (context, { account }) => {
    if (account.activePlanReference !== null && account.activePlanReference !== reference)
      return toFailure(
        "RECORD_CHANGED",
        `The live plan is now ${account.activePlanReference}. Nothing was ended.`,
      );
    await endPaymentPlan(context, accountId, { status: "ended", note });
    await syncPlanStatus(context, accountId);
    return SUCCESS;
  });
}
