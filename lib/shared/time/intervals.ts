/** Half-open: an interval that ends at 10:00 does not overlap one that starts then. */
export interface TimeInterval {
  startsAt: number;
  endsAt: number;
}

/** A `TimeInterval` as a database row holds it. */
export interface DateRange {
  startsAt: Date;
  endsAt: Date;
}

export function toTimeInterval({ startsAt, endsAt }: DateRange): TimeInterval {
  return { startsAt: startsAt.getTime(), endsAt: endsAt.getTime() };
}

export function toDateRange({ startsAt, endsAt }: TimeInterval): DateRange {
  return { startsAt: new Date(startsAt), endsAt: new Date(endsAt) };
}

/** The union of `intervals`, as sorted, non-empty intervals that neither overlap nor touch. */
export function mergeIntervals(intervals: TimeInterval[]): TimeInterval[] {
  const merged: TimeInterval[] = [];
  for (const { startsAt, endsAt } of intervals.toSorted((a, b) => a.startsAt - b.startsAt)) {
    if (endsAt <= startsAt) continue;
    const last = merged.at(-1);
    if (last && startsAt <= last.endsAt) last.endsAt = Math.max(last.endsAt, endsAt);
    else merged.push({ startsAt, endsAt });
  }
  return merged;
}

/**
 * Returns a test for overlap with any of `intervals`. Each search resumes at the previous index, so
 * queries in roughly chronological order take linear time in total.
 */
export function createOverlapPredicate(
  intervals: TimeInterval[],
): (interval: TimeInterval) => boolean {
  const merged = mergeIntervals(intervals);
  let next = 0;
  return ({ startsAt, endsAt }) => {
    while (next > 0 && (merged[next - 1]?.endsAt ?? -Infinity) > startsAt) next--;
    while ((merged[next]?.endsAt ?? Infinity) <= startsAt) next++;
    return (merged[next]?.startsAt ?? Infinity) < endsAt;
  };
}
