// Terms that denote one date.
import { Chrono, strict } from "chrono-node/en";
import { compilePattern } from "@/lib/shared/text/message/patterns";
import { addDays, addMonths, getWeekday } from "@/lib/shared/time/calendar-date";
import { defineRule, type TermContext, type TermRule, type TermValue } from "./calendar-term";
import { MONTH, NEXT, toMonthNumber, toWeekdayNumber, WEEK, WEEKDAY } from "./calendar-words";
import {
  findDayOfMonth,
  findMonthDay,
  findWeekday,
  getDateInMonth,
  getDateInWeek,
  toIsoDate,
} from "./date-arithmetic";

/** "May" before one of these is a verb. */
export const MODAL_SUFFIX = /^ (?:be|work|suit|do|not|have|need|want|i|we|you|also|as)\b/;
/** A number before one of these is an hour. */
const CLOCK_SUFFIX = /[:.]\d| ?(?:[ap]m|oclock|ish)\b/;
const PART_OF_DAY_SUFFIX = /^ in the (?:morning|afternoon|evening)/;
const YEAR = compilePattern`(?:,? ?(?:of |in )?|[-/])(?<year>(?:19|20)\d\d)(?!${CLOCK_SUFFIX})|(?:(?<=th),? 20 |(?<=[-/][a-z]{3,9})[-/])(?<shortYear>\d\d)|,? (?<nextYear>(?:of )?next year)|,? (?:of )?this year`;

/** An ordinal before one of these counts something other than days. */
const COUNTED_NOUN =
  /^ (?:thing|floor|street|st|ave\w*|time|visit|appointment|opinion|thoughts?|of all|grade|birthday|payments?|instal+ments?|bill|charge|month|week|one|option|choice|slot|available|opening|name|molar|tooth|child|kid|place|class)\b/;
/** A word after which a bare ordinal is a date: a function word or a calendar word. */
const ORDINAL_SUFFIX = compilePattern`^(?:$| ?[^a-z ]| (?:at|in|on|of|or|and|to|if|is|for|with|but|then|so|please|pls|instead|works?|would|will|may|might|around|about|after|before|through|thru|until|morning|afternoon|evening|noon|${WEEKDAY})\b)`;

/** "Sat", "sun", "wed" and "mon" are also ordinary words. */
const HOMOGRAPH_PREFIX =
  /(?:^|\b(?:on|this|next|for|or|and|to|about|not|no|it|do|try|from|until|by|before|after|but|except|make|maybe|come|in|book|cancel|move|my|[ap]m)|[,\d_/-]|\dth) ?$/;
const HOMOGRAPH_SUFFIX = compilePattern`^(?:$| ?[^a-z ]| (?:at|or|and|to|the \d\w*|morning|afternoon|evening|night|noon|please|pls|works|instead|after|before|around|next|this|is|if|doesnt|wont|with|for|then|[ap]m|${MONTH})\b)`;
const CLOCK_AFTER_WEEKDAY =
  /^,? (?:at |the |after |before |around )?\d|^ (?:morning|afternoon|evening)/;

function isWeekdayHomograph(word: string, { before, after }: TermContext): boolean {
  if (!/^(?:sat|sun|wed|mon)$/.test(word) || /\bon $/.test(before)) return false;
  if (/\b(?:i|we|he|she|they|the|dr|mr|mrs|ms) $/.test(before)) return true;
  if (CLOCK_AFTER_WEEKDAY.test(after)) return false;
  if (word === "mon") return /\b(?:c|my) $/.test(before) && after.search(HOMOGRAPH_SUFFIX) < 0;
  // "We'd" without its apostrophe precedes a verb.
  if (word === "wed")
    return /^ (?:like|love|prefer|rather|want|need|be|have|both|really|also|just)\b/.test(after);
  return !HOMOGRAPH_PREFIX.test(before) || after.search(HOMOGRAPH_SUFFIX) < 0;
}

function followsWeekdayOf(date: string, before: string): boolean {
  const name = new RegExp(`\\b(${WEEKDAY.source}),? $`).exec(before)?.[1];
  return name !== undefined && toWeekdayNumber(name) === getWeekday(date);
}

function toDateValue(date: string | undefined): TermValue {
  return date ? { date } : { problem: { kind: "invalid_date" } };
}

function toDayOfMonthValue(dayOfMonth: number, today: string): TermValue {
  return { ...toDateValue(findDayOfMonth(today, dayOfMonth)), dayOfMonth };
}

const parseMonthDay: TermRule["parse"] = (
  { month = "", day, year, leadingYear, shortYear, nextYear },
  { today },
) => {
  const explicitYear = nextYear
    ? Number(today.slice(0, 4)) + 1
    : Number(year ?? leadingYear ?? (shortYear && `20${shortYear}`));
  const value = toDateValue(
    explicitYear
      ? toIsoDate(explicitYear, toMonthNumber(month), Number(day))
      : findMonthDay(today, toMonthNumber(month), Number(day)),
  );
  return { ...value, hasMonth: true };
};

/** Refiners only merge adjacent results, and the input is a single date. */
const numericDateParser = new Chrono({ parsers: strict.parsers, refiners: [] });

/** chrono decides the field order and the century: month first, unless that is impossible. */
function parseNumericDate(text: string): string | undefined {
  const result = numericDateParser.parse(text).find((each) => each.text === text)?.start;
  return (
    result && toIsoDate(result.get("year") ?? 0, result.get("month") ?? 0, result.get("day") ?? 0)
  );
}

export const DATE_RULES: TermRule[] = [
  defineRule(
    /(?<digits>(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?(?<separator>[-/.])\d\d?\k<separator>(?:19|20)?\d\d)/,
    ({ digits = "" }) => toDateValue(parseNumericDate(digits.replace(/[-.]/g, "/"))),
  ),
  defineRule(/(?<digits>\d\d?\/\d\d?)(?!\/\d)/, ({ digits = "" }, { today }) => {
    // A leap year, so that 2/29 is valid.
    const date = parseNumericDate(`${digits}/2000`);
    return toDateValue(
      date && findMonthDay(today, Number(date.slice(5, 7)), Number(date.slice(8))),
    );
  }),
  // Without a year, "4-2" and "5.12" also have the form of a range of hours and of a time.
  defineRule(
    compilePattern`(?<month>\d\d?)(?<separator>[-.])(?<day>\d\d?)(?!${CLOCK_SUFFIX})`,
    ({ month, separator, day }, { today, before, after }) => {
      const date = findMonthDay(today, Number(month), Number(day));
      if (!date || after.search(compilePattern`^ (?:of )?${MONTH}\b`) >= 0) return undefined;
      if (before.search(compilePattern`\b${MONTH} $`) >= 0) return undefined;
      if (separator === "-" && /^,? at \d/.test(after)) return { date };
      // "Friday 7-6" is the same date either way if the next Friday is July 6.
      if (date >= today && date < addDays(today, 7) && followsWeekdayOf(date, before))
        return { date };
      return /\bon $/.test(before) || (separator === "-" && followsWeekdayOf(date, before))
        ? { problem: { kind: "unparsed_calendar_words" } }
        : undefined;
    },
  ),
  defineRule(
    compilePattern`(?:the )?(?<day>\d\d?)(?<suffix>th)?(?: day)?(?<of> of)?[ /-]?(?<month>${MONTH})${YEAR}?`,
    (groups, context) => {
      if (groups.month === "may" && !groups.of && MODAL_SUFFIX.test(context.after))
        return undefined;
      // In "at 10 June 3", the first number is the hour.
      const precedesDay = /^ (?:the )?\d\d?(?:th\b|\b(?![:.]\d| [ap]m| oclock))/.test(
        context.after,
      );
      return precedesDay && !groups.suffix && !groups.of
        ? undefined
        : parseMonthDay(groups, context);
    },
  ),
  defineRule(
    compilePattern`(?:(?<leadingYear>20\d\d)(?:,? |[-/]))?(?<month>${MONTH})(?:,? the |, ?(?=\d\d?th)|[ /-]|\. ?)?(?<day>\d\d?)(?:th|(?!${CLOCK_SUFFIX}))${YEAR}?`,
    parseMonthDay,
  ),
  defineRule(
    compilePattern`(?:the )?(?<day>\d\d?)(?:th)?(?: day)? (?:of )?(?:(?<next>${NEXT})|this|the current) month|(?<next>${NEXT}) month,? (?:on )?the (?<day>\d\d?)th`,
    ({ day, next }, { today }) =>
      toDateValue(getDateInMonth(addMonths(today, next ? 1 : 0), Number(day))),
  ),
  defineRule(
    /(?<article>the )?(?<day>\d\d?)th(?<month>(?: day)? of the month)?/,
    ({ article, day, month }, { today, before, after }) => {
      const dayOfMonth = Number(day);
      if (!month) {
        if (COUNTED_NOUN.test(after) || /\b(?:my|your|his|her|our|a|at) $/.test(before))
          return undefined;
        const hasDatePrefix =
          Boolean(article) || before.search(compilePattern`\b(?:on|for|${WEEKDAY}),? $`) >= 0;
        if (!hasDatePrefix && dayOfMonth <= 3 && after.search(ORDINAL_SUFFIX) < 0) return undefined;
        // "First, who is the dentist" and "I need to check first".
        const isAlone = before === "" && after === "";
        if (!hasDatePrefix && dayOfMonth === 1 && !isAlone && !/^,? (?:at )?\d/.test(after))
          return undefined;
      }
      return toDayOfMonthValue(dayOfMonth, today);
    },
  ),
  // "Friday 23", "Friday 6 at 4" and "on the 23".
  defineRule(
    compilePattern`(?<=\b(?:${WEEKDAY},?(?: the)?|the) )(?<day>\d\d?)(?!${CLOCK_SUFFIX}|h\d| [0-5]\d\b| (?:past|to|min))`,
    ({ day }, { today, before, after }) => {
      const dayOfMonth = Number(day);
      // After "the", 13 to 23 are not hours, and a smaller number is one unless "on" precedes it.
      const followsArticle = before.endsWith("the ");
      const isDay =
        /^,? at \d/.test(after) ||
        (followsArticle
          ? (dayOfMonth > 12 || (before.endsWith("on the ") && !PART_OF_DAY_SUFFIX.test(after))) &&
            after.search(ORDINAL_SUFFIX) >= 0
          : dayOfMonth > 12);
      if (isDay) return toDayOfMonthValue(dayOfMonth, today);
      // "Tuesday 12" is a date or an hour if that Tuesday is the 12th.
      const date = findDayOfMonth(today, dayOfMonth);
      const isAmbiguous =
        date !== undefined &&
        date <= addDays(today, 7) &&
        followsWeekdayOf(date, before) &&
        /^(?:$|[.,!?])/.test(after);
      return isAmbiguous ? { problem: { kind: "unparsed_calendar_words" } } : undefined;
    },
  ),
  // The second day of "June 3-5" and "the 3rd or 4".
  defineRule(
    compilePattern`(?<=\b(?:${MONTH} \d\d?|\d\d?th)(?:-| (?:or|and|through|thru) ))(?<day>\d\d?)(?!${CLOCK_SUFFIX}| \d)`,
    ({ day }, { today }) => toDayOfMonthValue(Number(day), today),
  ),
  // The first day of "3-5 June".
  defineRule(
    compilePattern`(?<day>\d\d?)(?=(?: ?- ?| (?:or|and) )\d\d?(?:th)? (?:of )?${MONTH}\b(?! \d\d?\b))`,
    ({ day }, { today }) => toDayOfMonthValue(Number(day), today),
  ),
  // "5-20" may be a date or a range of hours. "The Monday after" depends on a date that is not given.
  defineRule(
    compilePattern`(?:0?\d|1[0-2])-(?:1[3-9]|2\d|3[01])(?!${CLOCK_SUFFIX}| [a-z]+s\b)|${WEEKDAY} (?:after|before)(?: that| then|(?=$|[.,!?]))`,
    { problem: { kind: "unparsed_calendar_words" } },
  ),
  defineRule(/(?:the )?day after (?:tomorrow|next)/, (_, { today }) => ({
    date: addDays(today, 2),
  })),
  defineRule(/(?:today|(?<tomorrow>tomorrow)) week/, ({ tomorrow }, { today }) => ({
    date: addDays(today, tomorrow ? 8 : 7),
  })),
  defineRule(/tomorrows?/, (_, { today }) => ({ date: addDays(today, 1) })),
  defineRule(/(?:later (?:on )?)?(?:todays?|tdy|2day)/, (_, { today }) => ({ date: today })),
  defineRule(
    /(?:later )?(?:toni(?:ght|te)|this (?<part>morning|afternoon|evening))/,
    ({ part }, { today }) => ({
      date: today,
      partOfDay: part === "morning" || part === "afternoon" ? part : "evening",
    }),
  ),
  defineRule(
    compilePattern`(?:(?<next>${NEXT}|(?:the )?following)(?: coming)? |(?<current>(?:this )?(?:up)?coming|this) )?(?<name>${WEEKDAY})(?<plural>(?<=day)s)?(?:(?<afterNext> after next(?! ${WEEK}))|(?<nextSuffix> next(?=$|[.,!?]| at ))|(?<weekSuffix> week(?! (?:after|of)\b)))?`,
    ({ next, current, name = "", afterNext, nextSuffix, weekSuffix }, context) => {
      if (!next && !current && isWeekdayHomograph(name, context)) return undefined;
      const weekday = toWeekdayNumber(name);
      if (weekSuffix) return { date: addDays(findWeekday(context.today, weekday), 7) };
      const weekCount = afterNext ? 2 : Number(Boolean(next ?? nextSuffix));
      if (weekCount > 0)
        return {
          date: getDateInWeek(addDays(context.today, 7 * weekCount), weekday),
          weekday,
          isWeekFixed: true,
        };
      return {
        date: findWeekday(addDays(context.today, current?.endsWith("coming") ? 1 : 0), weekday),
        weekday,
      };
    },
  ),
];
