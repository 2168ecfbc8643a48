import { AmbiguousCellError, CellParseError, type CellFormats } from "../cells/import-field";
import { parseDateCell } from "../cells/parse-date";

export interface ClockTime {
  /** Minutes after midnight, as written. */
  minuteOfDay: number;
  /** True for an hour from 1 to 12 with no AM or PM. */
  isAmbiguous: boolean;
  /** True for an hour of 0 or above 12 with no AM or PM. */
  is24Hour: boolean;
}

/** A date, a time or both. An unparsable cell has only `text`, which is an error unless its row is skipped. */
export interface DateTimeCell {
  text: string;
  date?: string;
  time?: ClockTime;
  /** The second time of a range such as "9:00 - 9:30". */
  endTime?: ClockTime;
  /** An offset, an abbreviation or a name, as written. */
  zone?: string;
}

const TIME_SOURCE = String.raw`(?:\d\d?[:h]\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m?\b\.?)?|\d\d?(?:\.\d\d)? ?[ap]\.?m?\b\.?)`;
// In a range, the lookahead leaves the "-05:00" of "09:00:00-05:00" to be parsed as an offset.
const DATE_TIME_PATTERN = new RegExp(
  String.raw`^(?:(.*?)(?:(?<=\d)t|[, ]+(?:(?:at|@|-) )?))??(${TIME_SOURCE})(?:(?: ?(?:–|to) ?| - |(?<!(?::\d\d|\dt\d\d):\d\d|\.\d+)-)(${TIME_SOURCE}))?(.*)$`,
  "i",
);
const ISO_DATE_PATTERN = /^\d{4}-\d\d-\d\d$/;
const MAX_CELL_CHARS = 120;
/** Open Dental stores a length as a pattern such as "//XX//", with one character for each increment. */
const PATTERN_INCREMENT_MINUTES = 5;

/** An earlier date is the epoch that a workbook gives to a time-only cell. */
export const FIRST_DATE = "1905-01-01";

function parseClockTime(text: string): ClockTime | undefined {
  const [, hourText, minuteText = "0"] = /^(\d\d?)(?:[:.h]?(\d\d))?(?!\d)/i.exec(text) ?? [];
  const meridiem = /[ap]/i.exec(text)?.[0].toLowerCase();
  const [hour, minute] = [Number(hourText), Number(minuteText)];
  if (!(hour <= (meridiem === "a" ? 12 : 23) && minute < 60)) return undefined;
  const isAmbiguous = !meridiem && hour >= 1 && hour <= 12;
  const hourOfDay = meridiem ? (hour % 12) + (meridiem === "p" ? 12 : 0) : hour;
  const minuteOfDay = hourOfDay * 60 + minute;
  // Midnight is no evidence of a 24-hour clock: exports append it to dates.
  return { minuteOfDay, isAmbiguous, is24Hour: !meridiem && !isAmbiguous && minuteOfDay > 0 };
}

/** Parses `text`, which has no time with a colon or a meridiem. */
function parseWithoutClockTime(text: string): { dateText: string; time?: ClockTime } {
  const [, serial, fraction] = /^(\d{5}|0(?=\.\d{3}|\.[2-7]5?$))(\.\d+)$/.exec(text) ?? [];
  if (serial) {
    const minuteOfDay = Math.round(Number(fraction) * 24 * 60);
    const time = { minuteOfDay, isAmbiguous: false, is24Hour: false };
    return { dateText: serial === "0" ? "" : serial, time };
  }
  if (/^noon$/i.test(text)) return { dateText: "", time: parseClockTime("12 pm") };
  return /^\d\d?\.?\d\d$/.test(text)
    ? { dateText: "", time: parseClockTime(text) }
    : { dateText: text };
}

/** True if `text` has a time that only the 24-hour clock has, such as 14:00. */
export function has24HourTime(text: string): boolean {
  if (text.length > MAX_CELL_CHARS) return false;
  const normalized = text.normalize("NFKC");
  const [, , timeText] = DATE_TIME_PATTERN.exec(normalized) ?? [];
  const time = timeText ? parseClockTime(timeText) : parseWithoutClockTime(normalized).time;
  return time?.is24Hour ?? false;
}

/** Returns a `CellParseError` only if the order of day and month is unknown. */
export function parseDateTimeCell(
  text: string,
  formats: CellFormats,
): DateTimeCell | CellParseError {
  if (text.length > MAX_CELL_CHARS) return { text };
  const normalized = text.normalize("NFKC");
  const [, prefix = "", timeText, endText, rest = ""] = DATE_TIME_PATTERN.exec(normalized) ?? [];
  const suffix = rest.replace(/^(?:, ?| - | on | )/i, "");
  const isDateLast =
    prefix === "" && /\d[-/. ,]+\d{4}$|^\d+[-/.]\d+[-/.]\d+$|[a-z] \d{4}$/i.test(suffix);
  const { dateText, time } = timeText
    ? { dateText: isDateLast ? suffix : prefix, time: parseClockTime(timeText) }
    : parseWithoutClockTime(normalized);
  if (timeText && !time) return { text };

  const date = dateText ? parseDateCell(dateText, formats) : undefined;
  if (date instanceof AmbiguousCellError) return date;
  const zone = (!isDateLast && suffix) || undefined;
  const isTimestamp =
    typeof date === "string" && ISO_DATE_PATTERN.test(dateText) && date >= FIRST_DATE;
  const hasTwoDigitHour = /^\d\d/.test(timeText ?? "");
  return {
    text,
    date: typeof date === "string" ? date : undefined,
    // An ISO 8601 timestamp is on the 24-hour clock.
    time: time && isTimestamp && hasTwoDigitHour ? { ...time, isAmbiguous: false } : time,
    endTime: endText ? parseClockTime(endText) : undefined,
    zone,
  };
}

/** Returns HH:MM. */
export function formatClockTime({ minuteOfDay }: Pick<ClockTime, "minuteOfDay">): string {
  return new Date(minuteOfDay * 60_000).toISOString().slice(11, 16);
}

/** Returns minutes for "1:30", "1h 30m" or "1.5 hours". A bare number is returned in its column's unit. */
export function parseDurationCell(text: string): number | CellParseError {
  if (/^[/X]+$/.test(text)) return text.length * PATTERN_INCREMENT_MINUTES;
  const normalized = text.toLowerCase().replace(/(?<=\d),(?=\d\d?\b)/, ".");
  const [, hours = 0, minutes = 0] =
    /^(?:(?:1899|190[04])-\d\d-\d\d[t ])?(\d\d?):([0-5]\d)(?::00(?:\.0+)?)?$/.exec(normalized) ??
    /^(?:pt)?(?:(\d+(?:\.\d+)?) ?h(?:ou)?r?s?\.?,? ?)?(?:(\d+(?:\.\d+)?) ?(?:m|mins?\.?|minutes?)?)?$/.exec(
      normalized,
    ) ??
    [];
  const duration = Number(hours) * 60 + Number(minutes);
  return duration > 0 ? duration : new CellParseError("is not a number of minutes");
}
