import { addDays, addMonths, getWeekday } from "@/lib/shared/time/calendar-date";

export interface DateRange {
  from: string;
  to: string;
}

/** Returns undefined if the month has no such day. */
export function toIsoDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const isValid = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isValid ? date.toISOString().slice(0, 10) : undefined;
}

/** The date of `weekday` in the Monday-to-Sunday week of `date`. */
export function getDateInWeek(date: string, weekday: number): string {
  return addDays(date, weekday - getWeekday(date));
}

/** The first `weekday` on or after `from`. */
export function findWeekday(from: string, weekday: number): string {
  return addDays(from, (weekday - getWeekday(from) + 7) % 7);
}

export function getDateInMonth(date: string, day: number): string | undefined {
  return toIsoDate(Number(date.slice(0, 4)), Number(date.slice(5, 7)), day);
}

/** The first `day` of a month on or after `from`. One of any three months has 31 days. */
export function findDayOfMonth(from: string, day: number): string | undefined {
  return [0, 1, 2]
    .values()
    .map((offset) => getDateInMonth(offset === 0 ? from : addMonths(from, offset), day))
    .find((date) => date !== undefined && date >= from);
}

/** A date that passed at most this many days ago is more likely a mistake than next year's. */
const RECENT_PAST_DAYS = 28;

/**
 * The first occurrence from `RECENT_PAST_DAYS` before `today`, so that `findPastDates` reports a
 * recent one. One of any five years is a leap year.
 */
export function findMonthDay(today: string, month: number, day: number): string | undefined {
  const from = addDays(today, -RECENT_PAST_DAYS);
  return [0, 1, 2, 3, 4]
    .values()
    .map((offset) => toIsoDate(Number(from.slice(0, 4)) + offset, month, day))
    .find((date) => date !== undefined && date >= from);
}

export function getWeekRange(date: string): DateRange {
  return { from: getDateInWeek(date, 1), to: getDateInWeek(date, 7) };
}

export function getMonthRange(date: string): DateRange {
  const from = `${date.slice(0, 8)}01`;
  return { from, to: addDays(addMonths(from, 1), -1) };
}
