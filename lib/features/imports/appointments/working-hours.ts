import { listWorkingSpans, loadWorkingHours } from "@/lib/features/booking";
import type { AppContext } from "@/lib/platform/context/app-context";
import { memoize } from "@/lib/shared/memoize";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getHoursForWeekday } from "@/lib/shared/time/hours";
import { mergeIntervals, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MINUTES, DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getZoneClock } from "@/lib/shared/time/zone-clock";

/** The last date that `parseDateCell` accepts. */
const LAST_DATE = "2199-12-31";

export interface ProviderHours {
  /** True if the provider works for all of `interval`, given holidays, overrides and time off. */
  isWorking(interval: TimeInterval): boolean;
  /** True if the time of day of `instant` is between the opening and the closing of any weekday. */
  isUsualTimeOfDay(instant: number): boolean;
}

/** Returns the hours of each of `providers`, by id. */
export async function loadProviderHours(
  { db, now }: Pick<AppContext, "db" | "now">,
  providers: { id: string }[],
  timeZone: string,
): Promise<Map<string, ProviderHours>> {
  const query = { providers, timeZone, from: getLocalDate(now, timeZone), to: LAST_DATE };
  const { schedules, holidays } = await loadWorkingHours(db, query);
  const holidayDates = holidays.map(({ date }) => date);
  return new Map(
    schedules.map((schedule) => {
      // Two days cover an appointment of up to 24 hours that starts on `day`.
      const listSpans = memoize((day: number) => {
        const range = { startsAt: day * DAY_MS, endsAt: (day + 2) * DAY_MS };
        return mergeIntervals(listWorkingSpans(schedule, range, holidayDates));
      });
      const dailyHours = Array.from({ length: 7 }, (_, weekday) =>
        getHoursForWeekday(schedule.weeklyHours, weekday),
      );
      const hours: ProviderHours = {
        isWorking: ({ startsAt, endsAt }) =>
          listSpans(Math.floor(startsAt / DAY_MS)).some(
            (span) => span.startsAt <= startsAt && endsAt <= span.endsAt,
          ) && !schedule.timeOff.some((span) => span.startsAt < endsAt && startsAt < span.endsAt),
        isUsualTimeOfDay(instant) {
          const minute =
            (getZoneClock(schedule.timeZone).wallAt(instant) / MINUTE_MS) % DAY_MINUTES;
          return dailyHours.some(
            (windows) =>
              windows.some(({ startMinute }) => startMinute <= minute) &&
              windows.some(({ endMinute }) => minute < endMinute),
          );
        },
      };
      return [schedule.providerId, hours];
    }),
  );
}
