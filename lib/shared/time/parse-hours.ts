import { DailyHours, mergeHours } from "./hours";
import { DAY_MINUTES } from "./units";

const TIME_PATTERN = /^(\d\d?)(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m?\.?)?$/;

interface ParsedTime {
  minute: number;
  /** True if it is valid on both the 12-hour and the 24-hour clock, as "5:30" is. */
  isAmbiguous: boolean;
  hasMeridiem: boolean;
}

function parseTime(text: string): ParsedTime | null {
  const [, digits, minutes = "0", meridiem] = TIME_PATTERN.exec(text.trim()) ?? [];
  if (digits === undefined) return null;
  const typedHour = Number(digits);
  if (meridiem && (typedHour < 1 || typedHour > 12)) return null;
  const hour = meridiem ? (typedHour % 12) + (meridiem === "p" ? 12 : 0) : typedHour;
  const minute = hour * 60 + Number(minutes);
  const isAmbiguous = !meridiem && typedHour <= 12 && !digits.startsWith("0");
  return minute > DAY_MINUTES ? null : { minute, isAmbiguous, hasMeridiem: meridiem !== undefined };
}

/** A bare start before 06:00, as in "1-5", more likely means PM, so it is rejected. */
const EARLIEST_UNAMBIGUOUS_MINUTE = 6 * 60;

function parseTimeWindow(text: string): DailyHours[number] | null {
  const [start, end, extra] = text.split(/to|[-–—]/).map(parseTime);
  if (!start || !end || extra !== undefined || start.minute === DAY_MINUTES) return null;
  const isOvernight = end.minute <= start.minute;
  const isUnclear =
    (start.isAmbiguous && (end.hasMeridiem || start.minute < EARLIEST_UNAMBIGUOUS_MINUTE)) ||
    (isOvernight && (start.isAmbiguous || end.isAmbiguous));
  if (isUnclear || end.minute === start.minute) return null;
  return { startMinute: start.minute, endMinute: end.minute + (isOvernight ? DAY_MINUTES : 0) };
}

/**
 * Parses one day's hours, such as "9am-12pm, 13:00 to 17:30", or the output of
 * `describeHours`. Returns null for invalid input, and for ambiguous input such as "9-5".
 */
export function parseDailyHours(input: string): DailyHours | null {
  const text = input.trim().toLowerCase();
  if (text === "" || text === "closed") return [];
  if (text === "open 24 hours") return [{ startMinute: 0, endMinute: DAY_MINUTES }];
  const windows = text.split(/[,;]/).map(parseTimeWindow);
  if (!windows.every((window) => window !== null)) return null;
  return DailyHours.safeParse(mergeHours(windows)).data ?? null;
}
