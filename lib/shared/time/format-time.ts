import { memoize } from "../memoize";
import { addDays, getLocalDate, toCalendarDate, toWallTimeMidnight } from "./calendar-date";
import { DAY_MINUTES, DAY_MS, MINUTE_MS } from "./units";
import { getZoneClock } from "./zone-clock";

const LOCALE = "en-US";
const DAY_FIELDS = { weekday: "long", month: "long", day: "numeric", timeZone: "UTC" } as const;
const dayFormat = new Intl.DateTimeFormat(LOCALE, DAY_FIELDS);
const dateFormat = new Intl.DateTimeFormat(LOCALE, { ...DAY_FIELDS, year: "numeric" });
const shortDateFormat = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeZone: "UTC" });

const getZoneAbbreviation = createZoneNameFormatter("short");
const getZoneGenericName = createZoneNameFormatter("longGeneric");
const getZoneSpecificName = createZoneNameFormatter("long");

/** "Monday, January 4, 2027" */
export function formatDate(date: string): string {
  return dateFormat.format(toWallTimeMidnight(date));
}

/** "Jan 4, 2027" */
export function formatShortDate(date: string): string {
  return shortDateFormat.format(toWallTimeMidnight(date));
}

/** "Monday, January 4" */
export function formatDateWithoutYear(date: string): string {
  return dayFormat.format(toWallTimeMidnight(date));
}

/** "9:00 AM". Not through Intl, whose space before AM depends on the version of Node. */
export function formatMinuteOfDay(minute: number): string {
  const hour = Math.floor(minute / 60) % 24;
  return `${hour % 12 || 12}:${formatTwoDigits(minute % 60)} ${hour < 12 ? "AM" : "PM"}`;
}

export interface LocalTime {
  /** "2027-01-04" */
  date: string;
  /** "09:00" */
  time: string;
  /** "9:00 AM", or "1:30 AM EDT" in the hour that the clocks repeat. */
  label: string;
}

/** Converts many instants in `timeZone`, caching each day's date string. */
export function createLocalTimeConverter(timeZone: string): (instant: number) => LocalTime {
  const clock = getZoneClock(timeZone);
  const getDateOfDay = memoize((day: number) => toCalendarDate(day * DAY_MS));

  return (instant) => {
    const wall = clock.wallAt(instant);
    const day = Math.floor(wall / DAY_MS);
    const minute = Math.floor((wall - day * DAY_MS) / MINUTE_MS);
    const label = formatMinuteOfDay(minute);
    return {
      date: getDateOfDay(day),
      time: `${formatTwoDigits(Math.floor(minute / 60))}:${formatTwoDigits(minute % 60)}`,
      label: clock.isRepeated(instant)
        ? `${label} ${getZoneAbbreviation(timeZone, instant)}`
        : label,
    };
  };
}

/** "9:00 AM", exactly as a slot at that instant is labelled. */
export function formatTime(instant: number, timeZone: string): string {
  return createLocalTimeConverter(timeZone)(instant).label;
}

/** "09:00" */
export function formatTime24Hour(instant: number, timeZone: string): string {
  return createLocalTimeConverter(timeZone)(instant).time;
}

/** "Monday, January 4, 2027 at 9:00 AM EST" */
export function formatDateTime(instant: number, timeZone: string): string {
  const date = formatDate(getLocalDate(instant, timeZone));
  const time = formatTime(instant, timeZone);
  const zone = getZoneAbbreviation(timeZone, instant);
  return time.endsWith(zone) ? `${date} at ${time}` : `${date} at ${time} ${zone}`;
}

/** "Today, 1:25 PM" or "Monday, January 4, 1:25 PM". The year is shown if it is not that of `now`. */
export function formatListDateTime(instant: number, now: number, timeZone: string): string {
  const date = getLocalDate(instant, timeZone);
  const today = getLocalDate(now, timeZone);
  const relativeDay = new Map([
    [addDays(today, -1), "Yesterday"],
    [today, "Today"],
    [addDays(today, 1), "Tomorrow"],
  ]).get(date);
  const isSameYear = date.slice(0, 4) === today.slice(0, 4);
  const day = relativeDay ?? (isSameYear ? formatDateWithoutYear(date) : formatDate(date));
  return `${day}, ${formatTime(instant, timeZone)}`;
}

/** "Eastern Time" */
export function formatTimeZone(timeZone: string, instant: number): string {
  const name = getZoneGenericName(timeZone, instant);
  // UTC has no generic name, and Intl gives a bare offset instead.
  return name.startsWith("GMT") ? getZoneSpecificName(timeZone, instant) : name;
}

/** "45 minutes", "1 hour 30 minutes", "2 days" */
export function formatDuration(minutes: number): string {
  const parts = [
    [Math.floor(minutes / DAY_MINUTES), "day"],
    [Math.floor((minutes % DAY_MINUTES) / 60), "hour"],
    [minutes % 60, "minute"],
  ] as const;
  const words = parts
    .filter(([count]) => count > 0)
    .map(([count, unit]) => `${count} ${unit}${count === 1 ? "" : "s"}`);
  return words.join(" ") || "0 minutes";
}

function createZoneNameFormatter(
  timeZoneName: Intl.DateTimeFormatOptions["timeZoneName"],
): (timeZone: string, instant: number) => string {
  // Building a formatter costs far more than using it.
  const getFormatter = memoize(
    (timeZone: string) => new Intl.DateTimeFormat(LOCALE, { timeZone, timeZoneName }),
  );
  return (timeZone, instant) => {
    const parts = getFormatter(timeZone).formatToParts(instant);
    return parts.find((part) => part.type === "timeZoneName")?.value ?? timeZone;
  };
}

function formatTwoDigits(value: number): string {
  return String(value).padStart(2, "0");
}
