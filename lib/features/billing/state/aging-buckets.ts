import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { addDays } from "@/lib/shared/time/calendar-date";
import type { AmountDue } from "./allocation";

export const AGING_BUCKETS = ["1-30", "31-60", "61-90", "over-90"] as const;
export type AgingBucket = (typeof AGING_BUCKETS)[number];

/** Inclusive ranges of days past the due date. */
const DAY_RANGES: Record<AgingBucket, { minDays: number; maxDays?: number }> = {
  "1-30": { minDays: 1, maxDays: 30 },
  "31-60": { minDays: 31, maxDays: 60 },
  "61-90": { minDays: 61, maxDays: 90 },
  "over-90": { minDays: 91 },
};

/** The inclusive range of the due dates that are in `bucket` on `today`. */
export function getAgingDueDates(bucket: AgingBucket, today: string): { from: string; to: string } {
  const { minDays, maxDays } = DAY_RANGES[bucket];
  return {
    from: maxDays === undefined ? "0000-01-01" : addDays(today, -maxDays),
    to: addDays(today, -minDays),
  };
}

export function sumAgingBucket(amounts: AmountDue[], bucket: AgingBucket, today: string): number {
  const { from, to } = getAgingDueDates(bucket, today);
  return sumAmounts(
    amounts.filter(({ dueDate }) => dueDate !== null && dueDate >= from && dueDate <= to),
  );
}
