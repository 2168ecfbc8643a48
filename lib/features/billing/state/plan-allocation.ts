// What is paid and remaining on the live plan, and how that falls on its installments.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { EntryRecord, PlanRecord } from "./account-records";
import type { PlanAllocation } from "./allocation";
import { applyNamedFunds, applyRemainingFunds } from "./apply-funds";
import { ShareQueue, type Share } from "./charge-shares";
import { applyFund, type OpenItems } from "./open-items";
import { getPlanPayments } from "./plan-payments";

/** A shortfall that is posted after the agreement is outside the plan, with its own due date. */
function listCoveredShares(shares: Share[], plan: PlanRecord): Share[] {
  const chargeIds = new Set(plan.chargeIds);
  return shares.filter(
    ({ charge, posting }) =>
      chargeIds.has(charge.id) && (!posting || posting.recordedAt <= plan.createdAt),
  );
}

/**
 * Applies every fund, with the plan's payments going to its charges first, and moves what the plan
 * still asks for to `planMinor` of those charges. Returns the amount paid on the plan.
 */
export function applyFundsWithPlan(
  items: OpenItems,
  entries: EntryRecord[],
  plan: PlanRecord,
): number {
  const totalMinor = sumAmounts(plan.installments);
  const coveredShares = listCoveredShares(items.shares, plan);
  const queue = new ShareQueue(coveredShares);
  const paidOnCoveredMinor = applyNamedFunds(items, plan, new Set(coveredShares));
  const { funds, receivedMinor, unnamedRefundMinor } = getPlanPayments(items, entries, plan);
  const limitMinor = Math.min(totalMinor, receivedMinor - unnamedRefundMinor);
  let minimumPaidMinor = 0;
  for (const fund of funds)
    minimumPaidMinor += applyFund(items, fund, queue, limitMinor - minimumPaidMinor);
  applyRemainingFunds(items);

  // Money between the two limits pays installments only once no covered share is open outside them.
  const maximumPaidMinor = receivedMinor + paidOnCoveredMinor + plan.creditedMinor;
  const settledMinor = totalMinor - sumAmounts(coveredShares);
  const paidMinor = Math.max(minimumPaidMinor, Math.min(settledMinor, maximumPaidMinor));
  queue.take(totalMinor - paidMinor, "planMinor");
  return paidMinor;
}

/** Fills the installments in order with what is paid, remaining and disputed, and drops the rest. */
export function allocateInstallments(
  { id, reference, installments }: PlanRecord,
  totals: Pick<PlanAllocation, "paidMinor" | "remainingMinor" | "disputedMinor">,
): PlanAllocation {
  const unallocated = { ...totals };
  const allocations = installments.map((record) => {
    const { number, dueDate, graceEndsOn, amountMinor: agreedMinor } = record;
    const installment = {
      number,
      dueDate,
      ...(graceEndsOn && { graceEndsOn }),
      amountMinor: 0,
      ...totals,
    };
    for (const part of ["paidMinor", "remainingMinor", "disputedMinor"] as const) {
      installment[part] = Math.min(unallocated[part], agreedMinor - installment.amountMinor);
      installment.amountMinor += installment[part];
      unallocated[part] -= installment[part];
    }
    return installment;
  });
  const [rescheduled] = installments.flatMap(({ number, rescheduledFrom: fromDate }) =>
    fromDate ? [{ number, fromDate }] : [],
  );
  return {
    id,
    reference,
    ...totals,
    ...(rescheduled && { rescheduled }),
    installments: allocations.filter(({ amountMinor }) => amountMinor > 0),
  };
}
