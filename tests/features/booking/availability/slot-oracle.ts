// A brute-force reference implementation of `findSlots`. It shares no code with it, and resolves
// time zones only through Intl. Working hours must be multiples of 15 minutes.
import type {
  ProviderSchedule,
  Slot,
  SlotQuery,
} from "@/lib/features/booking/availability/find-slots";
import type { TimeInterval } from "@/lib/shared/time/intervals";

const MINUTE_MS = 60_000;
const QUARTER_HOUR_MS = 15 * MINUTE_MS;
const DAY_MS = 1440 * MINUTE_MS;

export function computeExpectedSlots(query: SlotQuery): Slot[] {
  const { rules, timeZone, now } = query;
  const lastDate = addCalendarDays(getLocalTimeParts(now, timeZone).date, rules.horizonDays);
  const providerStarts = query.schedules.map((schedule) => ({
    providerId: schedule.providerId,
    starts: listAvailableStartTimes(query, schedule),
  }));

  const { rooms = [] } = query;
  const listAvailableRooms = (start: number) =>
    rooms
      .filter(
        ({ reserved }) =>
          !hasOverlap(
            reserved,
            start - rules.bufferBeforeMinutes * MINUTE_MS,
            start + (rules.durationMinutes + rules.bufferAfterMinutes) * MINUTE_MS,
          ),
      )
      .map(({ roomId }) => roomId);

  return [...new Set(providerStarts.flatMap((entry) => entry.starts))]
    .sort((a, b) => a - b)
    .filter((startsAt) => startsAt >= now + rules.noticeMinutes * MINUTE_MS)
    .filter((startsAt) => rooms.length === 0 || listAvailableRooms(startsAt).length > 0)
    .map((startsAt) => ({ startsAt, ...getLocalTimeParts(startsAt, timeZone) }))
    .filter(({ date }) => date >= query.from && date <= query.to && date <= lastDate)
    .map(({ startsAt, date, time, twelveHour, zone }) => ({
      startsAt,
      date,
      time,
      label: isAmbiguousLocalTime(startsAt, timeZone) ? `${twelveHour} ${zone}` : twelveHour,
      providerIds: providerStarts
        .filter((entry) => entry.starts.includes(startsAt))
        .map((entry) => entry.providerId),
      ...(rooms.length > 0 && { roomIds: listAvailableRooms(startsAt) }),
    }));
}

function listAvailableStartTimes(
  { rules, personReservations, from, to, holidays = [] }: SlotQuery,
  schedule: ProviderSchedule,
) {
  const starts = [];
  for (
    let date = addCalendarDays(from, -3);
    date <= addCalendarDays(to, 2);
    date = addCalendarDays(date, 1)
  ) {
    for (const window of listWorkingWindows(date, schedule, holidays.includes(date))) {
      for (
        let start = window.startsAt;
        start < window.endsAt;
        start += rules.stepMinutes * MINUTE_MS
      ) {
        const end = start + rules.durationMinutes * MINUTE_MS;
        const bufferStart = start - rules.bufferBeforeMinutes * MINUTE_MS;
        const bufferEnd = end + rules.bufferAfterMinutes * MINUTE_MS;
        const isFree =
          end <= window.endsAt &&
          !hasOverlap(schedule.timeOff, start, end) &&
          !hasOverlap(personReservations, start, end) &&
          !hasOverlap(schedule.reserved, bufferStart, bufferEnd);
        if (isFree) starts.push(start);
      }
    }
  }
  return starts;
}

function listWorkingWindows(date: string, schedule: ProviderSchedule, isHoliday: boolean) {
  const hours =
    schedule.overrides.find((override) => override.date === date)?.hours ??
    schedule.weeklyHours.filter(
      ({ weekday }) => !isHoliday && weekday % 7 === new Date(date).getUTCDay(),
    );
  const isOpen = (minute: number) =>
    hours.some(({ startMinute, endMinute }) => startMinute <= minute && minute < endMinute);

  const windows = [];
  let startsAt = 0;
  for (let minute = 0; minute <= 2880; minute += 15) {
    if (isOpen(minute) === isOpen(minute - 15)) continue;
    const instant = findFirstInstant(Date.parse(date) + minute * MINUTE_MS, schedule.timeZone);
    if (isOpen(minute)) startsAt = instant;
    else windows.push({ startsAt, endsAt: instant });
  }
  return windows;
}

function findFirstInstant(wall: number, timeZone: string) {
  let instant = wall - 15 * 60 * MINUTE_MS;
  while (getLocalTimeParts(instant, timeZone).wall < wall) instant += QUARTER_HOUR_MS;
  return instant;
}

function isAmbiguousLocalTime(instant: number, timeZone: string) {
  const { wall } = getLocalTimeParts(instant, timeZone);
  return [-60, -30, 30, 60].some(
    (minutes) => getLocalTimeParts(instant + minutes * MINUTE_MS, timeZone).wall === wall,
  );
}

function hasOverlap(spans: TimeInterval[], start: number, end: number) {
  return spans.some((span) => Math.max(span.startsAt, start) < Math.min(span.endsAt, end));
}

export function addCalendarDays(date: string, days: number) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

type LocalTimeParts = {
  date: string;
  time: string;
  wall: number;
  twelveHour: string;
  zone: string;
};
const convertersByTimeZone = new Map<string, (instant: number) => LocalTimeParts>();

function getLocalTimeParts(instant: number, timeZone: string) {
  const clock = convertersByTimeZone.get(timeZone) ?? createLocalTimeConverter(timeZone);
  convertersByTimeZone.set(timeZone, clock);
  return clock(instant);
}

function createLocalTimeConverter(timeZone: string) {
  // The "sv" locale formats as "2027-01-04 09:00".
  const iso = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  const english = new Intl.DateTimeFormat("en-US", {
    timeZone,
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
  const cache = new Map<number, LocalTimeParts>();
  return (instant: number) => {
    const cached = cache.get(instant);
    if (cached) return cached;
    const [date = "", time = ""] = iso.format(instant).split(" ");
    const [digits, period, zone = ""] = english.format(instant).split(/\s/);
    const parts = {
      date,
      time,
      wall: Date.parse(`${date}T${time}Z`),
      twelveHour: `${digits} ${period}`,
      zone,
    };
    cache.set(instant, parts);
    return parts;
  };
}
