import { addDays, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { createLocalTimeConverter } from "@/lib/shared/time/format-time";
import type { TimeInterval } from "@/lib/shared/time/intervals";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { GRID_ROW_MINUTES, type RowRange } from "./grid-model";

const ROW_MS = GRID_ROW_MINUTES * MINUTE_MS;

export interface TimeAxis {
  /** `time` is as in "09:00". */
  rows: { time: string; label: string }[];
  rowStartsByDate: Map<string, (number | null)[]>;
}

/**
 * The rows of whole days. They are those of the longest of `dates`, so a repeated hour has its own
 * rows, and one wall time is on one row in every column.
 */
export function buildTimeAxis(dates: string[], timeZone: string): TimeAxis {
  const toLocalTime = createLocalTimeConverter(timeZone);
  const days = [...new Set(dates)].map((date) => {
    const rowsByKey = new Map<string, { time: string; label: string; startsAt: number }>();
    const endsAt = getStartOfDay(addDays(date, 1), timeZone);
    for (let startsAt = getStartOfDay(date, timeZone); startsAt < endsAt; startsAt += ROW_MS) {
      const { time, label } = toLocalTime(startsAt);
      rowsByKey.set(rowsByKey.has(time) ? `${time} repeated` : time, { time, label, startsAt });
    }
    return { date, rowsByKey };
  });
  const [longestDay] = days.toSorted((a, b) => b.rowsByKey.size - a.rowsByKey.size);
  const entries = [...(longestDay?.rowsByKey ?? [])];
  return {
    rows: entries.map(([, { time, label }]) => ({ time, label })),
    rowStartsByDate: new Map(
      days.map(({ date, rowsByKey }) => [
        date,
        entries.map(([key]) => rowsByKey.get(key)?.startsAt ?? null),
      ]),
    ),
  };
}

/** The part of `span` that `rowStarts` covers, or null if there is none. */
export function toRowRange(rowStarts: (number | null)[], span: TimeInterval): RowRange | null {
  const isOverlapped = (start: number | null): boolean =>
    start !== null && start < span.endsAt && start + ROW_MS > span.startsAt;
  const firstIndex = rowStarts.findIndex(isOverlapped);
  const lastIndex = rowStarts.findLastIndex(isOverlapped);
  const [firstStart, lastStart] = [rowStarts[firstIndex], rowStarts[lastIndex]];
  if (typeof firstStart !== "number" || typeof lastStart !== "number") return null;
  return {
    top: firstIndex + Math.max(0, (span.startsAt - firstStart) / ROW_MS),
    bottom: lastIndex + Math.min(1, (span.endsAt - lastStart) / ROW_MS),
  };
}
