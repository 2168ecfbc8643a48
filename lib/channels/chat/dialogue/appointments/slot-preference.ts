import type { PartOfDay } from "@/lib/shared/text/message/parse-time";
import { addDays, addMonths, getWeekday } from "@/lib/shared/time/calendar-date";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import type { CalendarExpression } from "../../parsing/calendar-expression";
import type { SlotPreference } from "./appointment-draft";

export interface SlotTime {
  date: string;
  time: string;
}

type TimeWindow = Pick<SlotPreference, "earliestTime" | "beforeTime">;

const WINDOWS_BY_PART_OF_DAY: Record<PartOfDay, TimeWindow> = {
  morning: { beforeTime: "12:00" },
  afternoon: { earliestTime: "12:00", beforeTime: "17:00" },
  evening: { earliestTime: "17:00" },
};

const NO_TIME = { time: undefined, earliestTime: undefined, beforeTime: undefined };
export const NO_DATE = {
  dates: undefined,
  fromDate: undefined,
  toDate: undefined,
  weekdays: undefined,
  isEarliest: undefined,
};
const LAST_DATE = "9999-12-31";

export function toMinuteOfDay(time: string): number {
  const [hours = 0, minutes = 0] = time.split(":").map(Number);
  return hours * 60 + minutes;
}

/** The result is clamped to the same day. */
export function addMinutes(time: string, minutes: number): string {
  const total = Math.min(Math.max(toMinuteOfDay(time) + minutes, 0), DAY_MINUTES - 1);
  return Temporal.PlainTime.from("00:00").add({ minutes: total }).toString().slice(0, 5);
}

/** Undefined for an exact time, and for an expression without a time. */
export function getTimeWindow(expression: CalendarExpression): TimeWindow | undefined {
  const { time, endTime, bound, partOfDay } = expression;
  const partWindow = partOfDay && WINDOWS_BY_PART_OF_DAY[partOfDay];
  if (time === undefined) return partWindow;
  if (endTime !== undefined) return { earliestTime: time, beforeTime: endTime };
  if (!bound) return undefined;
  return { ...partWindow, [bound === "before" ? "beforeTime" : "earliestTime"]: time };
}

export function isWithinWindow(time: string, { earliestTime, beforeTime }: TimeWindow): boolean {
  return time >= (earliestTime ?? "00:00") && time < (beforeTime ?? "24:00");
}

function applyExclusion(when: SlotPreference, expression: CalendarExpression): SlotPreference {
  const { date, dateRange, weekday, time } = expression;
  const window = getTimeWindow(expression);
  // "Not Monday afternoon" says nothing about other afternoons, so it excludes Monday instead.
  const isOtherDay = date !== undefined && !when.dates?.includes(date);
  if (window && !isOtherDay) {
    // A window that ends within the day leaves the later part. Afternoons leave the morning.
    const remainder =
      window.earliestTime === undefined
        ? { earliestTime: window.beforeTime }
        : { beforeTime: window.earliestTime };
    const merged = { ...when, ...remainder };
    const isEmpty = !isWithinWindow(merged.earliestTime ?? "00:00", merged);
    const isTimeKept = when.time !== undefined && !isWithinWindow(when.time, window);
    return {
      ...(isEmpty ? { ...when, ...NO_TIME, ...remainder } : merged),
      time: isTimeKept ? when.time : undefined,
    };
  }
  if (time !== undefined && !window) {
    return {
      ...when,
      time: when.time === time ? undefined : when.time,
      excludedTimes: [...(when.excludedTimes ?? []), time],
    };
  }
  const from = dateRange?.from ?? (weekday === undefined ? date : undefined);
  const to = dateRange ? (dateRange.to ?? LAST_DATE) : from;
  const excluded = {
    ...when,
    ...(from && to && { excludedRanges: [...(when.excludedRanges ?? []), { from, to }] }),
    ...(weekday && { excludedWeekdays: [...(when.excludedWeekdays ?? []), weekday] }),
  };
  const dates = when.dates?.filter((each) => !isDateExcluded(each, excluded));
  return { ...excluded, dates: dates?.length ? dates : undefined };
}

/** "Tuesday" is the one in the range under discussion, or else the nearest to the date shown. */
function getTargetDate(expression: CalendarExpression, when: SlotPreference): string | undefined {
  const { date, weekday } = expression;
  const { fromDate, toDate = LAST_DATE } = when;
  if (weekday === undefined) return date;
  if (fromDate === undefined) {
    const [shownDate] = when.dates ?? [];
    if (shownDate === undefined || date === undefined) return date;
    const nearestDate = addDays(shownDate, ((weekday - getWeekday(shownDate) + 10) % 7) - 3);
    return nearestDate > date ? nearestDate : date;
  }
  const dateInRange = addDays(fromDate, (weekday - getWeekday(fromDate) + 7) % 7);
  return dateInRange <= toDate ? dateInRange : date;
}

function applyTargetDates(when: SlotPreference, targets: CalendarExpression[]): SlotPreference {
  const range = targets.findLast(({ dateRange }) => dateRange)?.dateRange;
  const isEarliest = targets.some((target) => target.isEarliest) || undefined;
  const scoped = range ? { ...when, ...NO_DATE, fromDate: range.from, toDate: range.to } : when;
  const dates = [...new Set(targets.flatMap((target) => getTargetDate(target, scoped) ?? []))];
  if (dates.length > 0) {
    const isInRange = dates.every((date) => isDateInRange(date, scoped));
    return { ...scoped, ...(!isInRange && NO_DATE), dates, weekdays: undefined, isEarliest };
  }
  const weekdays = targets.flatMap(({ weekday }) => weekday ?? []);
  if (!range && !isEarliest && weekdays.length === 0) return when;
  return {
    ...(range ? scoped : { ...when, ...NO_DATE }),
    weekdays: weekdays.length > 0 ? weekdays : undefined,
    isEarliest,
  };
}

function applyTargetTimes(when: SlotPreference, targets: CalendarExpression[]): SlotPreference {
  const windows = targets.flatMap((target) => getTimeWindow(target) ?? []);
  const times = new Set(targets.flatMap((each) => (getTimeWindow(each) ? [] : (each.time ?? []))));
  const [first, ...alternatives] = [...times].sort();
  const lastAlternative = alternatives.at(-1);
  if (lastAlternative !== undefined)
    return { ...when, ...NO_TIME, earliestTime: first, beforeTime: addMinutes(lastAlternative, 1) };
  if (first !== undefined) return { ...when, ...NO_TIME, time: first };
  if (windows.length === 0) return when;
  const combined = windows.reduce((all, window) => ({ ...all, ...window }));
  // "Monday morning or Tuesday afternoon" has no common window.
  const isSatisfiable = isWithinWindow(combined.earliestTime ?? "00:00", combined);
  return { ...when, ...NO_TIME, ...(isSatisfiable && combined) };
}

/** Merges a message's `calendar` over `current`. A `source` expression has no effect. */
export function mergeSlotPreference(
  current: SlotPreference,
  calendar: CalendarExpression[],
): SlotPreference {
  const targets = calendar.filter(({ role }) => role === "target");
  const targeted = applyTargetTimes(applyTargetDates(current, targets), targets);
  const relative = targets.reduce<SlotPreference>(
    (when, { offsetDays, offsetMonths, offsetMinutes, bound, time, partOfDay, dateRange }) => ({
      ...when,
      offsetDays: offsetDays ?? when.offsetDays,
      offsetMonths: offsetMonths ?? when.offsetMonths,
      offsetMinutes: offsetMinutes ?? when.offsetMinutes,
      direction:
        (time ?? partOfDay ?? dateRange ?? offsetDays ?? offsetMonths ?? offsetMinutes) ===
        undefined
          ? (bound ?? when.direction)
          : when.direction,
    }),
    targeted,
  );
  return calendar.filter(({ role }) => role === "excluded").reduce(applyExclusion, relative);
}

/** Replaces the relative fields of `when` with values measured from `anchor`. */
export function resolveOffsets(when: SlotPreference, anchor: Partial<SlotTime>): SlotPreference {
  const { offsetDays, offsetMonths, offsetMinutes, direction, ...absolute } = when;
  const { date, time } = anchor;
  const hasTime = (when.time ?? when.earliestTime ?? when.beforeTime) !== undefined;
  let resolved: SlotPreference = absolute;
  if ((offsetDays ?? offsetMonths) !== undefined && date !== undefined) {
    // "A week later" keeps the time, but "the same day" asks for another one.
    const keptTime = offsetDays !== 0 && !hasTime && { time };
    resolved = {
      ...resolved,
      ...NO_DATE,
      dates: [addDays(addMonths(date, offsetMonths ?? 0), offsetDays ?? 0)],
      ...keptTime,
    };
  }
  if (time === undefined) return resolved;
  if (offsetMinutes !== undefined)
    return { ...resolved, ...NO_TIME, time: addMinutes(time, offsetMinutes) };
  if (direction === "before") return { ...resolved, ...NO_TIME, beforeTime: time };
  if (direction === "after") return { ...resolved, ...NO_TIME, earliestTime: addMinutes(time, 1) };
  return resolved;
}

function isDateExcluded(date: string, when: SlotPreference): boolean {
  return (
    (when.excludedWeekdays ?? []).includes(getWeekday(date)) ||
    (when.excludedRanges ?? []).some(({ from, to }) => date >= from && date <= to)
  );
}

function isDateInRange(date: string, { fromDate, toDate }: SlotPreference): boolean {
  return date >= (fromDate ?? date) && date <= (toDate ?? date);
}

/** An explicit date overrides an earlier exclusion. */
export function matchesDate(date: string, when: SlotPreference): boolean {
  if (when.dates) return when.dates.includes(date);
  const isWeekdayAllowed = when.weekdays?.includes(getWeekday(date)) ?? true;
  return isWeekdayAllowed && isDateInRange(date, when) && !isDateExcluded(date, when);
}

/** An explicit time overrides an earlier exclusion. */
export function matchesTime(time: string, when: SlotPreference): boolean {
  if (when.time !== undefined) return time === when.time;
  return isWithinWindow(time, when) && !when.excludedTimes?.includes(time);
}

export function hasDatePreference(when: SlotPreference): boolean {
  return (when.dates ?? when.fromDate ?? when.weekdays ?? when.isEarliest) !== undefined;
}

export function hasTimePreference(when: SlotPreference): boolean {
  return (when.time ?? when.earliestTime ?? when.beforeTime ?? when.excludedTimes) !== undefined;
}
