// Which money pays the live plan.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { EntryRecord, PlanRecord } from "./account-records";
import type { Fund, OpenItems } from "./open-items";

/** False for a payment that is recorded after the agreement but was received before it. */
export function isPaidAfterAgreement(entry: EntryRecord, plan: PlanRecord): boolean {
  return (
    entry.type === "payment" &&
    entry.recordedAt > plan.createdAt &&
    entry.effectiveDate >= plan.agreedOn
  );
}

/**
 * The part of `payments` that replaces a voided payment from before the agreement, and so is not new
 * money. A replacement has the date of that payment or of its void, and no installment's amount.
 */
function sumReplacements(payments: Fund[], entries: EntryRecord[], plan: PlanRecord): number {
  const voidsByEntryId = new Map(entries.map((entry) => [entry.correctsId, entry]));
  const dates = new Set<string>();
  const installmentAmounts = new Set(plan.installments.map(({ amountMinor }) => amountMinor));
  let voidedMinor = 0;
  for (const entry of entries) {
    const correction = voidsByEntryId.get(entry.id);
    if (!correction || correction.recordedAt <= plan.createdAt) continue;
    if (entry.type !== "payment" || entry.recordedAt > plan.createdAt) continue;
    voidedMinor += correction.amountMinor;
    dates.add(entry.effectiveDate).add(correction.effectiveDate);
  }
  const replacements = payments.filter(
    ({ entry }) => dates.has(entry.effectiveDate) && !installmentAmounts.has(entry.amountMinor),
  );
  return Math.min(voidedMinor, sumAmounts(replacements));
}

interface PlanPayments {
  /** The payments that name the plan, and what is left of the others since its agreement. */
  funds: Fund[];
  /** The sum of `funds`, less replacements and the refunds that name the plan. */
  receivedMinor: number;
  /** Refunds since the first of `funds` that name nothing, and so may or may not be the plan's. */
  unnamedRefundMinor: number;
}

/** Call it after `applyNamedFunds`. `entries` is the whole ledger, with its voids. */
export function getPlanPayments(
  items: OpenItems,
  entries: EntryRecord[],
  plan: PlanRecord,
): PlanPayments {
  const isNamed = ({ paymentPlanId }: EntryRecord): boolean => paymentPlanId === plan.id;
  const funds = items.funds.filter(
    ({ entry, amountMinor }) =>
      entry.type === "payment" &&
      amountMinor > 0 &&
      (isNamed(entry) || isPaidAfterAgreement(entry, plan)),
  );
  const unnamedFunds = funds.filter(({ entry }) => !isNamed(entry));
  const receivedMinor =
    sumAmounts(funds) -
    sumReplacements(unnamedFunds, entries, plan) -
    sumAmounts(items.refunds.filter(isNamed));
  const firstDate = funds[0]?.entry.effectiveDate ?? plan.agreedOn;
  const unnamedRefunds = items.refunds.filter(
    ({ paymentPlanId, chargeIds, recordedAt, effectiveDate }) =>
      paymentPlanId === null &&
      chargeIds.length === 0 &&
      recordedAt > plan.createdAt &&
      effectiveDate >= firstDate,
  );
  return {
    funds,
    receivedMinor: Math.max(0, receivedMinor),
    unnamedRefundMinor: sumAmounts(unnamedRefunds),
  };
}
