// Terms that denote a week, a month or a part of one.
import { compilePattern } from "@/lib/shared/text/message/patterns";
import { addDays, addMonths, getWeekday } from "@/lib/shared/time/calendar-date";
import { defineRule, type TermRule, type TermValue } from "./calendar-term";
import { MONTH, NEXT, toMonthNumber, toWeekdayNumber, WEEK, WEEKDAY } from "./calendar-words";
import {
  findWeekday,
  getDateInWeek,
  getMonthRange,
  getWeekRange,
  type DateRange,
} from "./date-arithmetic";
import { MODAL_SUFFIX } from "./date-rules";

const SECTION =
  /(?:the )?(?:(?<early>early|earlier|beginning|start)|(?<middle>mid|middle)|(?<late>late|later|end)|rest)(?: on)?(?: of| in)?[ -]?/;
const MONTH_PERIOD = compilePattern`(?:(?<next>${NEXT})|this|the) month|(?:this |${NEXT} )?(?<month>${MONTH})(?:,? (?<year>20\d\d))?`;
/** These months are also names, verbs or abbreviations of names, so they need a preposition. */
const MONTH_HOMOGRAPH = /^(?:jan|mar|march|april|may|june?|august|aug|sep|dec)$/;
const MONTH_PREFIX =
  /\b(?:in|during|until|till?|for|to|after|before|by|about|from|or|not|sometime|maybe) $/;

type Groups = Parameters<TermRule["parse"]>[0];

function resolveMonth({ next, month, year }: Groups, today: string): DateRange {
  if (!month) return getMonthRange(addMonths(today, next ? 1 : 0));
  const monthDigits = String(toMonthNumber(month)).padStart(2, "0");
  const inferredYear = Number(today.slice(0, 4)) + Number(monthDigits < today.slice(5, 7));
  return getMonthRange(`${year ?? String(inferredYear)}-${monthDigits}-01`);
}

/** `offsets` are the days from `range.from` to the end of the early section, and so on. */
function selectSection(
  range: DateRange,
  { early, middle, late }: Groups,
  offsets: [number, number, number, number],
): DateRange {
  const [earlyEnd, middleStart, middleEnd, lateStart] = offsets;
  if (early) return { from: range.from, to: addDays(range.from, earlyEnd) };
  if (middle) return { from: addDays(range.from, middleStart), to: addDays(range.from, middleEnd) };
  return late ? { from: addDays(range.from, lateStart), to: range.to } : range;
}

/** Removes the days before `today`. A range with none left is invalid. */
function toRangeValue({ from, to }: DateRange, today: string): TermValue {
  return to < today
    ? { problem: { kind: "invalid_date" } }
    : { dateRange: { from: from < today ? today : from, to } };
}

/** "The first Monday of June", whose ordinal is not a day of the month. */
export const POSITION_IN_MONTH_RULE = defineRule(
  compilePattern`(?:the )?(?:(?<position>[1-5])th|last) (?:(?<name>${WEEKDAY})|(?<day>day)|${WEEK}) (?:of|in) ${MONTH_PERIOD}`,
  (groups, { today }) => {
    const month = resolveMonth(groups, today);
    if (groups.day && groups.position) return undefined;
    if (groups.day) return { date: month.to };
    const from = groups.position
      ? addDays(month.from, 7 * (Number(groups.position) - 1))
      : addDays(month.to, -6);
    if (!groups.name) return toRangeValue({ from, to: addDays(from, 6) }, today);
    const date = findWeekday(from, toWeekdayNumber(groups.name));
    return date > month.to || date < today ? { problem: { kind: "invalid_date" } } : { date };
  },
);

export const RANGE_RULES: TermRule[] = [
  defineRule(
    compilePattern`(?:the )?${WEEK} (?:of|starting|beginning|commencing)`,
    (_, { today }) => ({
      transformNext: (date) => ({ ...toRangeValue(getWeekRange(date), today), weekOf: date }),
    }),
  ),
  defineRule(
    compilePattern`(?<section>${SECTION})?(?:(?:the )?(?<afterNext>${WEEK} after next)|(?:the )?(?<next>${NEXT}|(?:this )?(?:up)?coming) ${WEEK}s?|this ${WEEK}s?|(?<unqualified>(?:the )?${WEEK}))`,
    (groups, { today }) => {
      if (groups.unqualified && !groups.section) return undefined;
      const weekCount = groups.afterNext ? 2 : Number(Boolean(groups.next));
      // On a Sunday, "this week" is the one that is about to start.
      const weekOf = addDays(today, weekCount === 0 && getWeekday(today) === 7 ? 1 : 7 * weekCount);
      const value = toRangeValue(selectSection(getWeekRange(weekOf), groups, [2, 1, 3, 3]), today);
      return { ...value, weekOf };
    },
  ),
  defineRule(
    compilePattern`(?:(?<next>${NEXT}) |this (?:coming )?|the |a )?(?:week ?end(?<plural>s)?|wknd|(?<weekdays>week ?days?|during the week))`,
    ({ next, plural, weekdays }, { today }) => {
      const weekOf = addDays(today, next || getWeekday(today) === 7 ? 7 : 0);
      return {
        ...toRangeValue({ from: getDateInWeek(weekOf, 6), to: getDateInWeek(weekOf, 7) }, today),
        isComplement: Boolean(weekdays),
        isEveryWeekend: Boolean(plural ?? weekdays),
      };
    },
  ),
  defineRule(
    compilePattern`(?<phrase>(?<section>${SECTION})?${MONTH_PERIOD})`,
    (groups, { today, before, after }) => {
      const { phrase = "", section, month } = groups;
      if (phrase === "the month" || (month === "may" && MODAL_SUFFIX.test(after))) return undefined;
      if (!section && MONTH_HOMOGRAPH.test(phrase) && !MONTH_PREFIX.test(before)) return undefined;
      return toRangeValue(
        selectSection(resolveMonth(groups, today), groups, [9, 9, 19, 20]),
        today,
      );
    },
  ),
];
