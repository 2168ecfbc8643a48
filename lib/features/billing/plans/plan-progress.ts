import type { DbClient } from "@/lib/platform/db/client";
import type { AccountSnapshot } from "../accounts/account-snapshot";
import { PLAN_RECORD_INCLUDE, type PlanRecord } from "../state/account-records";
import { getAccountState, type PlanProgress } from "../state/account-state";
import { allocateInstallments } from "../state/plan-allocation";
import { parsePaymentPlan, type StoredPaymentPlan } from "./plan-repository";

export type PlanWithProgress = StoredPaymentPlan & { progress: PlanProgress };

/** The progress when the plan ended. None of its installments is due or missed. */
function getFinalProgress(plan: StoredPaymentPlan & PlanRecord): PlanProgress {
  const paidMinor = plan.finalPaidMinor;
  const remainingMinor = plan.status === "completed" ? 0 : plan.totalMinor - paidMinor;
  const allocation = allocateInstallments(plan, { paidMinor, remainingMinor, disputedMinor: 0 });
  return {
    ...allocation,
    installments: allocation.installments.map((installment) => ({
      ...installment,
      state: installment.remainingMinor === 0 ? "paid" : "upcoming",
    })),
  };
}

/** Newest first. It reads no ledger entries: the live plan's progress is in `account.allocation`. */
export async function listPlansWithProgress(
  db: DbClient,
  account: AccountSnapshot,
  today: string,
): Promise<PlanWithProgress[]> {
  const rows = await db.paymentPlan.findMany({
    where: { accountId: account.id },
    orderBy: { createdAt: "desc" },
    include: PLAN_RECORD_INCLUDE,
  });
  const liveProgress = getAccountState(account, today).plan;
  return rows.map(({ installments, ...row }) => {
    const plan = parsePaymentPlan(row);
    const progress =
      liveProgress?.id === plan.id ? liveProgress : getFinalProgress({ ...plan, installments });
    return { ...plan, progress };
  });
}
