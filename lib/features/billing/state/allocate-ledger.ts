// Applies an account's payments and credits to its charges. docs/accounts.md states the rules.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { AccountRecords } from "./account-records";
import type { AmountDue, ChargeAllocation, LedgerAllocation } from "./allocation";
import { applyNamedFunds, applyRemainingFunds } from "./apply-funds";
import { compareShares, compareStrings, ShareQueue, type Share } from "./charge-shares";
import { toNetEntries } from "./net-entries";
import { createOpenItems, type OpenItems } from "./open-items";
import { allocateInstallments, applyFundsWithPlan } from "./plan-allocation";
import { resolveReplacements } from "./resolve-replacements";

export function allocateLedger(records: AccountRecords): LedgerAllocation {
  const { entries, plan, holds } = resolveReplacements(records);
  const items = createOpenItems(toNetEntries(entries));
  const planPaidMinor = plan ? applyFundsWithPlan(items, entries, plan) : 0;
  if (!plan) {
    applyNamedFunds(items, null, new Set());
    applyRemainingFunds(items);
  }
  const planDisputedMinor = applyDisputes(items, holds);
  const charges = listChargeAllocations(items);

  const sumCharges = (field: keyof ChargeAllocation & `${string}Minor`): number =>
    charges.reduce((total, charge) => total + charge[field], 0);
  const outsidePlanMinor = sumAmounts(items.shares);
  const planRemainingMinor = sumCharges("planMinor");
  const summary = {
    balanceMinor: sumAmounts(entries),
    payableMinor: outsidePlanMinor + planRemainingMinor,
    outsidePlanMinor,
    disputedMinor: sumCharges("disputedMinor"),
    insurancePendingMinor: sumCharges("insurancePendingMinor"),
    creditMinor: Object.values(items.availableMinor).reduce((total, each) => total + each),
    amountsDue: sumByDueDate(items.shares),
    plan:
      plan &&
      allocateInstallments(plan, {
        paidMinor: planPaidMinor,
        remainingMinor: planRemainingMinor,
        disputedMinor: planDisputedMinor,
      }),
    chargeCount: charges.length,
  };
  return { summary, charges };
}

/**
 * A dispute holds what is outside the plan, oldest first, and then the plan's newest charges. One
 * with no amount holds the customer's whole share. Returns the amount that it holds of the plan.
 */
function applyDisputes({ charges, shares }: OpenItems, holds: AccountRecords["holds"]): number {
  const disputedMinor = holds
    .filter(({ kind }) => kind === "dispute")
    .reduce((total, { amountMinor }) => total + (amountMinor ?? Infinity), 0);
  const outsidePlanMinor = new ShareQueue(shares).take(disputedMinor, "disputedMinor");
  const planShares = charges
    .filter(({ planMinor }) => planMinor > 0)
    .map((charge) => ({ charge, dueDate: charge.dueDate, amountMinor: charge.planMinor }))
    .sort((left, right) => compareShares(right, left));
  const inPlanMinor = new ShareQueue(planShares).take(
    disputedMinor - outsidePlanMinor,
    "disputedMinor",
  );
  for (const { charge, amountMinor } of planShares) charge.planMinor = amountMinor;
  return inPlanMinor;
}

/** Records on each charge what is left of its shares and its claim. */
function listChargeAllocations({ charges, shares, claims }: OpenItems): ChargeAllocation[] {
  for (const { charge, amountMinor } of claims) charge.insurancePendingMinor = amountMinor;
  for (const [charge, chargeShares] of Map.groupBy(shares, (share) => share.charge)) {
    charge.amountsDue = sumByDueDate(chargeShares);
    charge.openMinor = sumAmounts(chargeShares) + charge.planMinor + charge.disputedMinor;
  }
  const isSettled = ({ openMinor, insurancePendingMinor }: ChargeAllocation): boolean =>
    openMinor + insurancePendingMinor === 0;
  return charges.toSorted(
    (left, right) =>
      Number(isSettled(left)) - Number(isSettled(right)) ||
      compareStrings(right.serviceDate, left.serviceDate) ||
      compareStrings(right.id, left.id),
  );
}

/** Oldest first, and last the amount with no due date. */
function sumByDueDate(shares: Share[]): AmountDue[] {
  const openShares = shares.filter(({ amountMinor }) => amountMinor > 0);
  return [...Map.groupBy(openShares, ({ dueDate }) => dueDate)]
    .map(([dueDate, group]) => ({ dueDate, amountMinor: sumAmounts(group) }))
    .sort((left, right) => compareStrings(left.dueDate ?? "9999", right.dueDate ?? "9999"));
}
