import { addDays, getLocalDate, getWeekday } from "@/lib/shared/time/calendar-date";

/** Returns a function that gives a different open day of the sample business on each call. */
export function createWorkingDayGenerator() {
  let date = addDays(getLocalDate(Date.now(), "America/New_York"), 1);
  return () => {
    do date = addDays(date, 1);
    while (getWeekday(date) > 5);
    return date;
  };
}
