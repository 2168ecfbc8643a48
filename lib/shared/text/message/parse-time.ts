import { compilePattern } from "./patterns";

export type TimeBound = "before" | "after";
export type PartOfDay = "morning" | "afternoon" | "evening";

/** A time as written, before am or pm is inferred. */
export interface ClockTime {
  hour: number;
  /** Negative for "quarter to". */
  minute: number;
  meridiem?: "am" | "pm";
  is24Hour?: boolean;
}

/** With no am or pm, 7 to 11 are in the morning and 12 to 6 are not. */
const FIRST_WORKING_HOUR = 7;

const OFFSET =
  /(?:a )?(?<offset>half|quarter|5|10|15|20|25|\d\d?(?= min| past))(?: min(?:ute)?s?)?[ -](?<direction>past|after|to|till?|before|of)[ -]|(?<offset>half) /;
const MINUTES =
  /(?<separator>: ?|[.;h]| (?:oh|o) (?=\d\b)| )(?<minute>(?<= oh? )\d|\d\d)(?::[0-5]\d)?(?!th|\/| (?:past|to \d|min))/;
const DIGITS = compilePattern`(?<compactHour>\d\d?)(?<minute>\d\d)|(?<hour>\d\d?)${MINUTES}?`;
const SUFFIX =
  /(?<marker> oclock|[ -]?ish|(?<=\d\d:?\d\d) ?h(?:(?:ou)?rs)?)?(?:(?: (?=[ap]m|p\b))?(?<meridiem>[ap])m?\b)?(?:[ -]?ish)?/;
/** Matches a time in canonical text. `toClockTime` takes its groups. */
export const CLOCK_PATTERN = compilePattern`${OFFSET}?(?:(?:12 (?:oclock |pm )?)?(?<name>noon|mid-?day|midnight)(?:ish)?|${DIGITS}(?![:./]?\d)${SUFFIX})`;

/** Returns undefined if the hour or the minute is out of range. */
export function toClockTime(groups: Partial<Record<string, string>>): ClockTime | undefined {
  const { name, offset, direction = "past" } = groups;
  const hourDigits = groups.hour ?? groups.compactHour ?? "12";
  const [hour, minute] = [Number(hourDigits), Number(groups.minute ?? 0)];
  if (hour > 23 || minute > 59) return undefined;
  const offsetMinutes = offset === "half" ? 30 : offset === "quarter" ? 15 : Number(offset ?? 0);
  const isMorning = groups.meridiem === "a" || name === "midnight";
  return {
    hour,
    minute:
      minute + (direction === "past" || direction === "after" ? offsetMinutes : -offsetMinutes),
    meridiem: (groups.meridiem ?? name) ? (isMorning ? "am" : "pm") : undefined,
    is24Hour: hour > 12 || hourDigits.startsWith("0"),
  };
}

function resolveHour(
  { hour, minute, meridiem, is24Hour }: ClockTime,
  partOfDay?: PartOfDay,
): number {
  if (hour > 12 || hour === 0) return hour;
  if (meridiem) return (hour % 12) + (meridiem === "pm" ? 12 : 0);
  if (partOfDay) return partOfDay === "morning" ? hour : (hour % 12) + 12;
  return !is24Hour && hour * 60 + minute < FIRST_WORKING_HOUR * 60 ? hour + 12 : hour;
}

/** Returns HH:MM. Without am, pm or `partOfDay`, the interpretation within business hours. */
export function formatClockTime(clock: ClockTime, partOfDay?: PartOfDay): string {
  const minutes = resolveHour(clock, partOfDay) * 60 + clock.minute;
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}

const WHOLE_TIME_PATTERN = new RegExp(
  `^(?:at )?${CLOCK_PATTERN.source}(?: (?:in the |at )?(?:(?<morning>morning)|(?<later>afternoon|evening|night)))?[. ]*$`,
);

/** Returns HH:MM if all of the canonical `text` is one time. A bare number is not one. */
export function parseClockTime(text: string): string | undefined {
  const groups: Partial<Record<string, string>> | undefined = /^\d+$/.test(text)
    ? undefined
    : WHOLE_TIME_PATTERN.exec(text)?.groups;
  const clock = groups && toClockTime(groups);
  return (
    clock &&
    formatClockTime(clock, groups.morning ? "morning" : groups.later ? "afternoon" : undefined)
  );
}
