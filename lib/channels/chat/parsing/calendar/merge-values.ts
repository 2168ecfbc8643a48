import { formatClockTime } from "@/lib/shared/text/message/parse-time";
import { addDays, getWeekday } from "@/lib/shared/time/calendar-date";
import { hasDay, type TermValue } from "./calendar-term";
import { findDayOfMonth, findWeekday, getDateInWeek } from "./date-arithmetic";

/** The candidates are the date, the nearest such weekday, and next month's date if both fit it. */
function toWeekdayConflict(
  date: string,
  weekdayValue: TermValue,
  weekday: number,
  dayOfMonth?: number,
): TermValue {
  const nearest = findWeekday(addDays(date, -3), weekday);
  const upcoming = weekdayValue.date ?? nearest;
  const nextMonthDate = dayOfMonth ? findDayOfMonth(addDays(date, 1), dayOfMonth) : undefined;
  const dates = [date, nearest < upcoming ? upcoming : nearest];
  if (nextMonthDate && getWeekday(nextMonthDate) === weekday) dates.push(nextMonthDate);
  return { problem: { kind: "weekday_conflict", dates: [...new Set(dates)] } };
}

/** Resolves a weekday against a week, a range or a date. */
function mergeWeekday(weekdayValue: TermValue, other: TermValue): TermValue | undefined {
  const { weekday } = weekdayValue;
  if (!weekday || other.weekday) return undefined;
  if (other.weekOf && !other.dateBound) {
    const date = getDateInWeek(other.weekOf, weekday);
    // "Monday this week", on a Wednesday, has passed.
    const isPast = !weekdayValue.isWeekFixed && date < (weekdayValue.date ?? date);
    return isPast
      ? toWeekdayConflict(addDays(date, 7), weekdayValue, weekday)
      : { date, weekOf: other.weekOf };
  }
  if (other.dateRange) return { date: findWeekday(other.dateRange.from, weekday) };
  if (!other.date) return undefined;
  if (other.dateBound === "after") return { date: findWeekday(addDays(other.date, 1), weekday) };
  return getWeekday(other.date) === weekday
    ? { date: other.date }
    : toWeekdayConflict(other.date, weekdayValue, weekday, other.dayOfMonth);
}

function mergeDays(first: TermValue, second: TermValue): TermValue | undefined {
  const weekdayValue = mergeWeekday(first, second) ?? mergeWeekday(second, first);
  if (weekdayValue) return weekdayValue;
  if (first.date !== undefined && first.date === second.date) return { date: first.date };
  // A date within a range refines it: "in June, on the 3rd".
  const [range, day] = first.dateRange ? [first.dateRange, second] : [second.dateRange, first];
  const date = range && day.dayOfMonth ? findDayOfMonth(range.from, day.dayOfMonth) : day.date;
  return range && date && date >= range.from && date <= (range.to ?? date) ? { date } : undefined;
}

export function omitDay(value: TermValue): TermValue {
  const { clock, endClock, bound, partOfDay, offsetMinutes, isEarliest, isUnmarked, problem } =
    value;
  return omitUndefined({
    clock,
    endClock,
    bound,
    partOfDay,
    offsetMinutes,
    isEarliest,
    isUnmarked,
    problem,
  });
}

export function omitTime(value: TermValue): TermValue {
  return omitUndefined({
    ...value,
    clock: undefined,
    endClock: undefined,
    bound: undefined,
    partOfDay: undefined,
    offsetMinutes: undefined,
  });
}

export function omitUndefined<Value extends object>(value: Value): Value {
  return Object.fromEntries(
    Object.entries(value).filter(([, field]) => field !== undefined),
  ) as Value;
}

function mergeClocks(first: TermValue, second: TermValue): TermValue | undefined {
  if (!first.clock || !second.clock) return first.clock && !first.bound ? { bound: undefined } : {};
  // A time within a range refines it: "around lunch, say 12:30".
  if (first.endClock && !second.bound) {
    const time = formatClockTime(second.clock);
    if (time >= formatClockTime(first.clock) && time <= formatClockTime(first.endClock))
      return { endClock: undefined, bound: undefined };
  }
  // "After 2 but before 4".
  if (first.bound === "after" && second.bound === "before")
    return { clock: first.clock, endClock: second.clock, bound: "after" };
  const isSameTime =
    first.clock.hour === second.clock.hour && first.clock.minute === second.clock.minute;
  return isSameTime ? {} : undefined;
}

/** Returns the conjunction of two values, or undefined if they set one field differently. */
export function mergeValues(first: TermValue, second: TermValue): TermValue | undefined {
  if (first.partOfDay && second.partOfDay && first.partOfDay !== second.partOfDay) return undefined;
  const clocks = mergeClocks(first, second);
  if (!clocks) return undefined;
  // A relative bound is redundant beside an exact time: "something later, like 4".
  const bound = second.clock && !first.clock ? { bound: second.bound } : clocks;
  const hasWeekAndWeekday = (first.weekOf && second.weekday) ?? (second.weekOf && first.weekday);
  if (!(hasDay(first) && hasDay(second)) && !hasWeekAndWeekday)
    return { ...omitUndefined(first), ...omitUndefined(second), ...bound };
  const day = mergeDays(first, second);
  return day && { ...omitDay(first), ...omitDay(second), ...bound, ...day };
}
