import type { ReceivableCategory } from "@/lib/platform/db/generated/enums";
import type { AllocationSummary } from "./allocation";

interface Receivable {
  category: ReceivableCategory;
  dueDate: string | null;
  accounts: number;
  totalMinor: number;
}

function listReceivables(summary: AllocationSummary): Receivable[] {
  const undated = [
    ["plan", summary.plan?.remainingMinor ?? 0],
    ["disputed", summary.disputedMinor],
    ["insurance", summary.insurancePendingMinor],
  ] as const;
  return [
    ...summary.amountsDue.map(({ dueDate, amountMinor }, index): Receivable => ({
      category: "billed",
      dueDate,
      accounts: index === 0 ? 1 : 0,
      totalMinor: amountMinor,
    })),
    ...undated
      .filter(([, totalMinor]) => totalMinor > 0)
      .map(([category, totalMinor]) => ({ category, dueDate: null, accounts: 1, totalMinor })),
  ];
}

/** The `ReceivablesDelta` rows that replace the summaries `before` with those `after`. */
export function listReceivablesDeltas(
  before: AllocationSummary[],
  after: AllocationSummary[],
): Receivable[] {
  const deltas = new Map<string, Receivable>();
  const addSummaries = (summaries: AllocationSummary[], sign: 1 | -1): void => {
    for (const receivable of summaries.flatMap(listReceivables)) {
      const key = `${receivable.category}:${receivable.dueDate ?? ""}`;
      const delta = deltas.getOrInsert(key, { ...receivable, accounts: 0, totalMinor: 0 });
      delta.accounts += sign * receivable.accounts;
      delta.totalMinor += sign * receivable.totalMinor;
    }
  };
  addSummaries(before, -1);
  addSummaries(after, 1);
  return [...deltas.values()].filter(({ accounts, totalMinor }) => accounts || totalMinor);
}
