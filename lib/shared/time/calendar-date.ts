// Dates are "YYYY-MM-DD" strings, which sort chronologically. Instants are epoch milliseconds.
import type { TimeInterval } from "./intervals";
import { DAY_MS } from "./units";
import { getZoneClock } from "./zone-clock";

export function getLocalDate(instant: number, timeZone: string): string {
  return toCalendarDate(getZoneClock(timeZone).wallAt(instant));
}

export function addDays(date: string, days: number): string {
  return toCalendarDate(toWallTimeMidnight(date) + days * DAY_MS);
}

/** The date's first instant, which is 01:00 where the clocks skip midnight. */
export function getStartOfDay(date: string, timeZone: string): number {
  return getZoneClock(timeZone).instantAt(toWallTimeMidnight(date));
}

/** From the start of `date` to the start of the next, which is not always 24 hours. */
export function getDayInterval(date: string, timeZone: string): TimeInterval {
  return {
    startsAt: getStartOfDay(date, timeZone),
    endsAt: getStartOfDay(addDays(date, 1), timeZone),
  };
}

/** The first instant on `date` whose local time is `time`, such as "14:30". */
export function getInstantAtLocalTime(date: string, time: string, timeZone: string): number {
  return getZoneClock(timeZone).instantAt(Date.parse(`${date}T${time}Z`));
}

/** As in ISO 8601: Monday is 1 and Sunday is 7. */
export function getWeekday(date: string): number {
  return new Date(toWallTimeMidnight(date)).getUTCDay() || 7;
}

/** 00:00 on the date, as a ZoneClock's wall time. */
export function toWallTimeMidnight(date: string): number {
  return Date.parse(`${date}T00:00Z`);
}

/** The date of a ZoneClock's wall time. */
export function toCalendarDate(wall: number): string {
  return new Date(wall).toISOString().slice(0, 10);
}

/** Clamps to the month's end: 31 January plus 1 is 28 February, and plus 2 is 31 March. */
export function addMonths(date: string, months: number): string {
  return Temporal.PlainDate.from(date).add({ months }).toString();
}
