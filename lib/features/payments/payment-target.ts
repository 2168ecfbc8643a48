import { listUnsettledCharges, type NewLedgerEntry } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import type { PaymentTarget } from "./stripe/stripe-request";

/** The charges outside the plan that `amountMinor` pays: oldest due first, and disputed ones last. */
export async function listTargetChargeIds(
  db: DbClient,
  accountId: string,
  amountMinor: number,
): Promise<string[]> {
  if (amountMinor === 0) return [];
  const charges = (await listUnsettledCharges(db, accountId)).toReversed();
  const dueShares = charges
    .flatMap(({ id, amountsDue }) => amountsDue.map((amount) => ({ id, ...amount })))
    .sort((left, right) => (left.dueDate ?? "9999").localeCompare(right.dueDate ?? "9999"));
  const disputedShares = charges.map(({ id, disputedMinor }) => ({
    id,
    amountMinor: disputedMinor,
  }));
  const chargeIds = new Set<string>();
  let coveredMinor = 0;
  for (const share of [...dueShares, ...disputedShares]) {
    if (coveredMinor >= amountMinor) break;
    if (share.amountMinor > 0) chargeIds.add(share.id);
    coveredMinor += share.amountMinor;
  }
  return [...chargeIds];
}

type PaymentPart = Pick<NewLedgerEntry, "amountMinor" | "chargeIds" | "paymentPlanId">;

/** A ledger entry names either a plan or charges, so a payment of both has two parts. */
export function splitPayment(amountMinor: number, target?: PaymentTarget): PaymentPart[] {
  const planMinor = Math.min(amountMinor, target?.plan.amountMinor ?? 0);
  return [
    { amountMinor: planMinor, paymentPlanId: target?.plan.id },
    { amountMinor: amountMinor - planMinor, chargeIds: target?.chargeIds },
  ].filter((part) => part.amountMinor > 0);
}
