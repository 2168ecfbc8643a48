import { memoize } from "@/lib/shared/memoize";
import {
  addDays,
  getLocalDate,
  getStartOfDay,
  getWeekday,
  toCalendarDate,
  toWallTimeMidnight,
} from "@/lib/shared/time/calendar-date";
import { createLocalTimeConverter, type LocalTime } from "@/lib/shared/time/format-time";
import {
  getHoursForWeekday,
  mergeHours,
  type DailyHours,
  type WeeklyHours,
} from "@/lib/shared/time/hours";
import { createOverlapPredicate, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getZoneClock, type ZoneClock } from "@/lib/shared/time/zone-clock";

export interface SlotRules {
  durationMinutes: number;
  stepMinutes: number;
  bufferBeforeMinutes: number;
  bufferAfterMinutes: number;
  noticeMinutes: number;
  horizonDays: number;
}

export interface ProviderSchedule {
  providerId: string;
  /** The time zone of `weeklyHours` and `overrides`. */
  timeZone: string;
  weeklyHours: WeeklyHours;
  /** An override's `hours` replace the windows that start on its `date`. */
  overrides: { date: string; hours: DailyHours }[];
  timeOff: TimeInterval[];
  /** Existing reservations, including buffers. */
  reserved: TimeInterval[];
}

export interface RoomSchedule {
  roomId: string;
  /** Existing reservations, including buffers. */
  reserved: TimeInterval[];
}

export interface SlotQuery {
  rules: SlotRules;
  schedules: ProviderSchedule[];
  /** The attendee's existing reservations. */
  personReservations: TimeInterval[];
  /** A slot requires one of these rooms. Empty means that no room is required. */
  rooms?: RoomSchedule[];
  /** Dates on which `weeklyHours` do not apply. `overrides` still do. */
  holidays?: string[];
  from: string;
  /** Inclusive. */
  to: string;
  /** The time zone of `from`, `to`, `horizonDays`, and each slot's `date`, `time` and `label`. */
  timeZone: string;
  now: number;
}

/** `date` is the local date of `startsAt`, even if the window started on the previous date. */
export interface Slot extends LocalTime {
  startsAt: number;
  /** Available providers, in the order of `schedules`. */
  providerIds: string[];
  /** Available rooms. Undefined if the service requires none. */
  roomIds?: string[];
}

/** The dates on which a working window can start, in one time zone. */
interface ZonedDateRange {
  clock: ZoneClock;
  days: { date: string; weekday: number; midnight: number }[];
}

/**
 * Computes availability for both listing and booking. Returns one slot for each `startsAt`,
 * ascending.
 */
export function findSlots(query: SlotQuery): Slot[] {
  // A non-positive `stepMinutes` would loop forever.
  if (!(query.rules.stepMinutes > 0)) throw new RangeError("stepMinutes must be positive");

  const range = getBookableRange(query);
  if (range.endsAt <= range.startsAt) return [];

  const getDateRange = memoize((timeZone: string) => buildZonedDateRange(range, timeZone));
  const providersByStart = new Map<number, string[]>();
  for (const schedule of query.schedules) {
    const windows = listWorkingWindows(schedule, getDateRange(schedule.timeZone), query.holidays);
    for (const startsAt of listAvailableStartTimes(query, schedule, windows, range)) {
      const providerIds = providersByStart.get(startsAt);
      if (!providerIds) providersByStart.set(startsAt, [schedule.providerId]);
      // An overnight window and the next date's first window can yield the same `startsAt`.
      else if (providerIds.at(-1) !== schedule.providerId) providerIds.push(schedule.providerId);
    }
  }

  const toLocalTime = createLocalTimeConverter(query.timeZone);
  const slots = [...providersByStart]
    .map(([startsAt, providerIds]) => ({ startsAt, ...toLocalTime(startsAt), providerIds }))
    .sort((a, b) => a.startsAt - b.startsAt);
  return attachAvailableRooms(slots, query);
}

/** The working windows that overlap `range`, ignoring `timeOff` and `reserved`. */
export function listWorkingSpans(
  schedule: ProviderSchedule,
  range: TimeInterval,
  holidays: string[],
): TimeInterval[] {
  return listWorkingWindows(
    schedule,
    buildZonedDateRange(range, schedule.timeZone),
    holidays,
  ).filter(({ startsAt, endsAt }) => startsAt < range.endsAt && endsAt > range.startsAt);
}

/** The interval reserved for the provider and the room: the duration plus both buffers. */
export function getBufferedSpan(startsAt: number, rules: SlotRules): TimeInterval {
  return {
    startsAt: startsAt - rules.bufferBeforeMinutes * MINUTE_MS,
    endsAt: startsAt + (rules.durationMinutes + rules.bufferAfterMinutes) * MINUTE_MS,
  };
}

export function getLastBookableDate(rules: SlotRules, timeZone: string, now: number): string {
  return addDays(getLocalDate(now, timeZone), rules.horizonDays);
}

/** The range of valid start times: `from` to `to`, limited by `noticeMinutes` and `horizonDays`. */
function getBookableRange({ rules, from, to, timeZone, now }: SlotQuery): TimeInterval {
  const lastBookableDate = getLastBookableDate(rules, timeZone, now);
  return {
    startsAt: Math.max(getStartOfDay(from, timeZone), now + rules.noticeMinutes * MINUTE_MS),
    endsAt: getStartOfDay(addDays(to < lastBookableDate ? to : lastBookableDate, 1), timeZone),
  };
}

function buildZonedDateRange(range: TimeInterval, timeZone: string): ZonedDateRange {
  const clock = getZoneClock(timeZone);
  // Start one day early, because an overnight window can extend into `range`.
  const firstMidnight = toWallTimeMidnight(getLocalDate(range.startsAt, timeZone)) - DAY_MS;
  const days: ZonedDateRange["days"] = [];
  for (let midnight = firstMidnight; clock.instantAt(midnight) < range.endsAt; midnight += DAY_MS) {
    const date = toCalendarDate(midnight);
    days.push({ date, weekday: getWeekday(date), midnight });
  }
  return { clock, days };
}

/**
 * Sets `roomIds`, and drops slots for which no single room is available for the whole buffered
 * span.
 */
function attachAvailableRooms(slots: Slot[], { rooms = [], rules }: SlotQuery): Slot[] {
  if (rooms.length === 0) return slots;
  const roomPredicates = rooms.map(({ roomId, reserved }) => ({
    roomId,
    isReserved: createOverlapPredicate(reserved),
  }));
  return slots.flatMap((slot) => {
    const bufferedSpan = getBufferedSpan(slot.startsAt, rules);
    const roomIds = roomPredicates
      .filter(({ isReserved }) => !isReserved(bufferedSpan))
      .map(({ roomId }) => roomId);
    return roomIds.length > 0 ? { ...slot, roomIds } : [];
  });
}

function listWorkingWindows(
  schedule: ProviderSchedule,
  { clock, days }: ZonedDateRange,
  holidays: string[] = [],
): TimeInterval[] {
  const overrides = new Map<string, DailyHours>(holidays.map((date) => [date, []]));
  for (const { date, hours } of schedule.overrides) overrides.set(date, mergeHours(hours));
  const getWeekdayHours = memoize((weekday: number) =>
    getHoursForWeekday(schedule.weeklyHours, weekday),
  );
  const windows: TimeInterval[] = [];
  for (const { date, weekday, midnight } of days) {
    for (const { startMinute, endMinute } of overrides.get(date) ?? getWeekdayHours(weekday)) {
      windows.push({
        startsAt: clock.instantAt(midnight + startMinute * MINUTE_MS),
        endsAt: clock.instantAt(midnight + endMinute * MINUTE_MS),
      });
    }
  }
  return windows;
}

/**
 * Buffers are checked only against `schedule.reserved`, so they can overlap time off or closed
 * hours.
 */
function listAvailableStartTimes(
  { rules, personReservations }: SlotQuery,
  schedule: ProviderSchedule,
  windows: TimeInterval[],
  range: TimeInterval,
): number[] {
  const durationMs = rules.durationMinutes * MINUTE_MS;
  const stepMs = rules.stepMinutes * MINUTE_MS;
  const isUnavailable = createOverlapPredicate([...schedule.timeOff, ...personReservations]);
  const isReserved = createOverlapPredicate(schedule.reserved);

  const startTimes: number[] = [];
  for (const window of windows) {
    for (let startsAt = window.startsAt; startsAt < range.endsAt; startsAt += stepMs) {
      const endsAt = startsAt + durationMs;
      if (endsAt > window.endsAt) break;
      if (startsAt < range.startsAt) continue;
      if (isUnavailable({ startsAt, endsAt }) || isReserved(getBufferedSpan(startsAt, rules)))
        continue;
      startTimes.push(startsAt);
    }
  }
  return startTimes;
}
