import { getProcessorChargeId } from "../ledger/source-keys";
import type { EntryRecord } from "./account-records";

/**
 * Drops each voided entry with its correction, and subtracts each processor refund from the payment
 * that it returns. Every `amountMinor` of the result is unsigned.
 */
export function toNetEntries(entries: EntryRecord[]): EntryRecord[] {
  const voidedIds = new Set(entries.map(({ correctsId }) => correctsId));
  const netEntries = entries
    .filter(({ id, correctsId }) => correctsId === null && !voidedIds.has(id))
    .map((entry) => ({ ...entry, amountMinor: Math.abs(entry.amountMinor) }));

  // A processor payment can be two entries. A refund takes back the one that names a plan last.
  const processorPayments = Map.groupBy(
    netEntries
      .filter(({ type }) => type === "payment")
      .sort((left, right) => Number(!right.paymentPlanId) - Number(!left.paymentPlanId)),
    getProcessorChargeId,
  );
  processorPayments.delete(undefined);
  for (const refund of netEntries.filter(({ type }) => type === "refund")) {
    for (const payment of processorPayments.get(getProcessorChargeId(refund)) ?? []) {
      const returnedMinor = Math.min(payment.amountMinor, refund.amountMinor);
      payment.amountMinor -= returnedMinor;
      refund.amountMinor -= returnedMinor;
    }
  }
  return netEntries;
}
