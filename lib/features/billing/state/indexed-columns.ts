// The values that the list of accounts sorts and filters by, derived from an `AllocationSummary`.
import type { AllocationCache, CachedAmountDue } from "@/lib/platform/db/generated/client";
import type { AllocationSummary } from "./allocation";

/** Represents a null due date, because it is later than any value of today. */
const MAX_DATE = "9999-12-31";

export type IndexedColumns = Omit<AllocationCache, "accountId" | "summary" | "charges">;

export function toIndexedColumns(summary: AllocationSummary): IndexedColumns {
  return {
    shareMinor: summary.payableMinor + summary.disputedMinor,
    insurancePendingMinor: summary.insurancePendingMinor,
    disputedMinor: summary.disputedMinor,
    creditMinor: summary.creditMinor,
    planMinor: summary.plan?.remainingMinor ?? null,
    oldestDueDate: summary.amountsDue[0]?.dueDate ?? null,
  };
}

export function toAmountDueRows(
  accountId: string,
  { amountsDue }: AllocationSummary,
): CachedAmountDue[] {
  // Keyed by date, because a charge that is due on `MAX_DATE` shares the row of the undated amount.
  const rows = new Map<string, CachedAmountDue>();
  let cumulativeMinor = 0;
  for (const [index, amount] of amountsDue.entries()) {
    cumulativeMinor += amount.amountMinor;
    const dueDate = amount.dueDate ?? MAX_DATE;
    const nextDueDate = amountsDue[index + 1]?.dueDate ?? MAX_DATE;
    rows.set(dueDate, { accountId, dueDate, nextDueDate, cumulativeMinor });
  }
  return [...rows.values()];
}
