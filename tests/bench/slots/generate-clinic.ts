import {
  getBufferedSpan,
  type ProviderSchedule,
  type SlotQuery,
  type SlotRules,
} from "@/lib/features/booking/availability/find-slots";
import { addDays, getStartOfDay, getWeekday } from "@/lib/shared/time/calendar-date";
import { getHoursForWeekday } from "@/lib/shared/time/hours";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createSeededRandom } from "../../support/seeded-random";

const TIME_ZONE = "America/New_York";
// Daylight saving time starts on day 14.
const FIRST_DATE = "2027-03-01";

/** A clinic that is nearly full this week and emptier further out. The same on every run. */
export function generateClinic(providers: number, days: number): SlotQuery {
  const random = createSeededRandom(2027);
  const rules: SlotRules = {
    durationMinutes: 30,
    stepMinutes: 15,
    bufferBeforeMinutes: 0,
    bufferAfterMinutes: 10,
    noticeMinutes: 120,
    horizonDays: days,
  };
  const dates = Array.from({ length: days }, (_, day) => addDays(FIRST_DATE, day));
  const now = getStartOfDay(FIRST_DATE, TIME_ZONE) + 8 * HOUR_MS;
  const ownAppointmentAt = now + 3 * DAY_MS + 2 * HOUR_MS;
  return {
    rules,
    schedules: Array.from({ length: providers }, (_, index) =>
      generateSchedule(index, dates, rules, random),
    ),
    personReservations: [{ startsAt: ownAppointmentAt, endsAt: ownAppointmentAt + HOUR_MS }],
    from: FIRST_DATE,
    to: addDays(FIRST_DATE, days - 1),
    timeZone: TIME_ZONE,
    now,
  };
}

function generateSchedule(
  index: number,
  dates: string[],
  rules: SlotRules,
  random: () => number,
): ProviderSchedule {
  const openingMinute = 8 * 60 + (index % 3) * 30;
  const morning = { startMinute: openingMinute, endMinute: openingMinute + 240 };
  const afternoon = { startMinute: openingMinute + 300, endMinute: openingMinute + 540 };
  const weekdays = index % 4 === 0 ? [2, 3, 4, 5, 6] : [1, 2, 3, 4, 5];
  const schedule: ProviderSchedule = {
    providerId: `provider-${index}`,
    timeZone: TIME_ZONE,
    weeklyHours: weekdays.flatMap((weekday) => [
      { weekday, ...morning },
      { weekday, ...afternoon },
    ]),
    overrides: [],
    timeOff: [],
    reserved: [],
  };

  for (const [day, date] of dates.entries()) {
    const midnight = getStartOfDay(date, TIME_ZONE);
    if (random() < 0.04) {
      schedule.timeOff.push({ startsAt: midnight, endsAt: midnight + DAY_MS });
      continue;
    }
    const isHalfDay = random() < 0.04;
    if (isHalfDay) schedule.overrides.push({ date, hours: [morning] });
    const hours = isHalfDay
      ? [morning]
      : getHoursForWeekday(schedule.weeklyHours, getWeekday(date));
    const bookedShare = 0.85 - (0.7 * day) / dates.length;
    for (const { startMinute, endMinute } of hours) {
      for (let minute = startMinute; minute + rules.durationMinutes <= endMinute; minute += 45) {
        if (random() < bookedShare)
          schedule.reserved.push(getBufferedSpan(midnight + minute * MINUTE_MS, rules));
      }
    }
  }
  return schedule;
}
