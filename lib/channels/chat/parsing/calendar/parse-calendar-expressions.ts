// The grammar's stages: scan terms, combine adjacent ones, group them into phrases, resolve each.
import { formatClockTime } from "@/lib/shared/text/message/parse-time";
import { stripEntityMatches } from "@/lib/shared/text/message/select-entity-match";
import { addDays } from "@/lib/shared/time/calendar-date";
import type {
  CalendarExpression,
  CalendarParseResult,
  CalendarProblem,
} from "../calendar-expression";
import { getTextAfter, getTextBefore, type Term, type TermValue } from "./calendar-term";
import { includeNegation } from "./classify-role";
import { combineTerms } from "./combine-terms";
import { findUnparsedTerms } from "./find-unparsed-terms";
import { groupPhrases, type Phrase } from "./group-phrases";
import { omitUndefined } from "./merge-values";
import { scanTerms } from "./scan-terms";

function resolveDay(value: TermValue, today: string): Omit<CalendarExpression, "role"> {
  const { date, dateRange, dateBound, weekday, isWeekFixed } = value;
  const [from, to] = [date ?? dateRange?.from, date ?? dateRange?.to];
  if (!dateBound || !from || !to)
    return { date, dateRange, weekday: isWeekFixed ? undefined : weekday };
  // "Before Friday", on a Friday, means the next one.
  const end = weekday && from === today ? addDays(from, 7) : from;
  return {
    before: { dateRange: { from: today, to: end > today ? addDays(end, -1) : today } },
    by: { dateRange: { from: today, to }, limitDate: date },
    after: { dateRange: { from: addDays(to, 1) } },
    from: { dateRange: { from }, limitDate: date },
  }[dateBound];
}

function toExpression({ role, value }: Phrase, today: string): CalendarExpression {
  const { clock, endClock, partOfDay, bound, offsetDays, offsetMinutes, isEarliest } = value;
  return omitUndefined({
    role,
    ...resolveDay(value, today),
    time: clock && formatClockTime(clock, partOfDay),
    endTime: endClock && formatClockTime(endClock, partOfDay === "morning" ? undefined : partOfDay),
    partOfDay: clock && (!bound || endClock) ? undefined : partOfDay,
    bound,
    offsetDays,
    offsetMonths: value.offsetMonths,
    offsetMinutes,
    isEarliest,
  });
}

function expandPhrase(phrase: Phrase, today: string): CalendarExpression[] {
  const { dateRange, ...expression } = toExpression(phrase, today);
  const { role, value } = phrase;
  if (role === "excluded" && value.isEveryWeekend)
    return [6, 7].map((weekday) => ({ ...expression, weekday }));
  if (!dateRange) return [expression];
  // "Same time next week" is seven days after the appointment under discussion.
  const isWeekLater =
    value.weekOf === addDays(today, 7) && (value.offsetDays ?? value.offsetMinutes) === 0;
  return [omitUndefined({ ...expression, dateRange, offsetDays: isWeekLater ? 7 : undefined })];
}

/** Drops a number without a unit if another term is clearly the time: "for 2 at 7 pm". */
function dropQuantities(text: string, terms: Term[]): Term[] {
  if (!terms.some(({ value }) => value.clock && !value.isUnmarked)) return terms;
  return terms.filter(({ value, start, end }) => {
    const isRelated =
      /\b(?:or|to|so|not?|from|my|instead of|actually|meant?|make (?:it|that)),? $/.test(
        getTextBefore(text, start),
      ) || /^,? (?:or|to|no|not|instead)\b/.test(getTextAfter(text, end));
    return !value.isUnmarked || isRelated;
  });
}

/** A limit or a range resolves to `dateRange`, which `findPastDates` does not check. */
function rejectPastLimit(phrase: Phrase, today: string): Phrase {
  const { date, dateBound, dateRange } = phrase.value;
  const limit = dateBound ? date : dateRange?.to;
  return phrase.role === "target" && limit !== undefined && limit < today
    ? { ...phrase, value: { problem: { kind: "past_date" } } }
    : phrase;
}

function findAmbiguity(text: string, phrases: Phrase[], today: string): CalendarProblem[] {
  const targets = phrases.filter(({ role }) => role === "target");
  if (!targets.some(({ value }) => value.isUnrelated)) return [];
  const expressions = targets.map((phrase) => toExpression(phrase, today));
  const listCandidates = (field: "date" | "time"): string[] | undefined => {
    const values = new Set(expressions.flatMap((expression) => expression[field] ?? []));
    return values.size > 1 ? [...values] : undefined;
  };
  return [
    omitUndefined({
      kind: "ambiguous_date",
      text: text.slice(targets[0]?.start, targets.at(-1)?.end),
      dates: listCandidates("date"),
      times: listCandidates("time"),
    }),
  ];
}

/**
 * `text` is canonical text, and `localNow` is the business's local time, as 2019-03-01T08:00. With
 * `includesTimes` false, numbers that could be hours stay in `rest`.
 */
export function parseCalendarExpressions(
  text: string,
  localNow: string,
  { includesTimes = true } = {},
): CalendarParseResult {
  const today = localNow.slice(0, 10);
  const allTerms = scanTerms(text, localNow);
  const scanned = allTerms.filter(
    ({ value }) => !value.isIgnored && (includesTimes || !(value.clock ?? value.isUnmarked)),
  );
  const terms = dropQuantities(text, combineTerms(text, scanned));
  const phrases = groupPhrases(text, terms, today).map((phrase) => rejectPastLimit(phrase, today));
  const unparsedTerms = phrases.some(({ value }) => value.problem)
    ? []
    : findUnparsedTerms(text, [...allTerms, ...terms], phrases.length > 0);
  const problems = [...phrases, ...unparsedTerms].flatMap(({ value: { problem }, start, end }) =>
    problem ? [{ ...problem, text: text.slice(start, end) }] : [],
  );
  return {
    expressions: phrases
      .flatMap((phrase) => expandPhrase(phrase, today))
      .filter((expression) => Object.keys(expression).length > 1),
    problems: [...problems, ...findAmbiguity(text, phrases, today)],
    rest: stripEntityMatches(
      text,
      [...terms.map((term) => includeNegation(text, term)), ...unparsedTerms].toSorted(
        (first, second) => first.start - second.start,
      ),
    ),
  };
}
