import { addDays, addMonths, getWeekday } from "@/lib/shared/time/calendar-date";

export const DASHBOARD_WEEK_COUNT = 12;
const MAX_PERIOD_COUNT = 31;

/** Both dates are inclusive. */
export interface DateRange {
  from: string;
  to: string;
}

export type PeriodUnit = "day" | "week" | "month" | "year";

export function getWeekStart(date: string): string {
  return addDays(date, 1 - getWeekday(date));
}

/** The first date of the period after the one that contains `date`. */
const NEXT_PERIOD_STARTS: Record<PeriodUnit, (date: string) => string> = {
  day: (date) => addDays(date, 1),
  week: (date) => addDays(getWeekStart(date), 7),
  month: (date) => addMonths(`${date.slice(0, 7)}-01`, 1),
  year: (date) => addMonths(`${date.slice(0, 4)}-01-01`, 12),
};

/** `to` defaults to the end of the current week, and `from` to 12 weeks that end with `to`. */
export function resolveDateRange({ from, to }: Partial<DateRange>, today: string): DateRange {
  const lastDate = to ?? addDays(getWeekStart(from && from > today ? from : today), 6);
  return {
    from: from ?? addDays(getWeekStart(lastDate), -7 * (DASHBOARD_WEEK_COUNT - 1)),
    to: lastDate,
  };
}

function listPeriods({ from, to }: DateRange, unit: PeriodUnit, limit: number): DateRange[] {
  const periods = [];
  for (let start = from; start <= to && periods.length < limit;) {
    const nextStart = NEXT_PERIOD_STARTS[unit](start);
    periods.push({ from: start, to: nextStart > to ? to : addDays(nextStart, -1) });
    start = nextStart;
  }
  return periods;
}

/** Partitions `range` by the shortest unit that gives at most `MAX_PERIOD_COUNT` periods, or by year. */
export function splitDateRange(range: DateRange): { unit: PeriodUnit; periods: DateRange[] } {
  const unit =
    (["day", "week", "month"] as const).find(
      (candidate) => listPeriods(range, candidate, MAX_PERIOD_COUNT + 1).length <= MAX_PERIOD_COUNT,
    ) ?? "year";
  return { unit, periods: listPeriods(range, unit, Infinity) };
}
