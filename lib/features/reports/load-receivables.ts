import { AGING_BUCKETS, getAgingDueDates, countStaleAllocations } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import type { ReceivableCategory } from "@/lib/platform/db/generated/enums";
import { addDays } from "@/lib/shared/time/calendar-date";

type ReceivableState = "overdue" | "not_due" | "plan" | "disputed" | "insurance";

export interface Receivables {
  /** In minor units. They add up to all that is owed. */
  totals: Record<ReceivableState, number>;
  /** `totals.overdue` by the due date of each charge, with one amount for each of `AGING_BUCKETS`. */
  aging: number[];
  /** The accounts whose latest changes are not yet in these amounts. */
  staleAccountCount: number;
}

interface ReceivableRow {
  category: ReceivableCategory;
  /** The index in `AGING_BUCKETS`, or -1 for an amount that is not overdue. */
  index: number;
  totalMinor: number;
}

/** Reads the running totals, so its cost is independent of the number of accounts. */
export async function loadReceivables(db: DbClient, today: string): Promise<Receivables> {
  const thresholds = AGING_BUCKETS.map((bucket) =>
    addDays(getAgingDueDates(bucket, today).to, 1),
  ).reverse();
  // Counted first, so that a refresh between the statements cannot hide an incomplete total.
  const staleAccountCount = await countStaleAllocations(db);
  const rows = await db.$queryRaw<ReceivableRow[]>`
    SELECT category::text, sum("totalMinor")::float8 AS "totalMinor",
      ${thresholds.length - 1}::int - width_bucket(coalesce("dueDate", ${today}), ${thresholds}::text[]) AS index
    FROM "ReceivablesDelta" GROUP BY 1, 3`;
  const totals = { overdue: 0, not_due: 0, plan: 0, disputed: 0, insurance: 0 };
  for (const { category, index, totalMinor } of rows)
    totals[category !== "billed" ? category : index < 0 ? "not_due" : "overdue"] += totalMinor;
  const aging = AGING_BUCKETS.map(
    (_bucket, index) => rows.find((row) => row.index === index)?.totalMinor ?? 0,
  );
  return { totals, aging, staleAccountCount };
}
