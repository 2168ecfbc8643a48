// Groups terms into phrases, gives each a role, and applies alternatives and corrections.
import { DAY_MS } from "@/lib/shared/time/units";
import {
  getTextAfter,
  getTextBefore,
  hasDay,
  isRelative,
  type Term,
  type TermValue,
} from "./calendar-term";
import { dropCircumstances } from "./circumstances";
import { isContrast, isNegated, isSource, type Role } from "./classify-role";
import { getDateInMonth, getDateInWeek } from "./date-arithmetic";
import { mergeValues, omitDay, omitTime, omitUndefined } from "./merge-values";

export interface Phrase extends Term {
  role: Role;
}

const PHRASE_SEPARATOR =
  /^[ ,-]*(?:(?:at|on|in|the|of|around|about|from|between|sometime|anytime|any time|a) )*$/;
/** The noun in "an 8 o'clock appointment this evening". */
const NOUN_SEPARATOR = /^ (?:appointment|booking|reservation|slot) (?:on |in the )?$/;
const LIST_SEPARATOR = /^,? ?(?:or|and|nor|\/|&) ?(?:(?:on|at|in|the|maybe) )*$/;
const ALTERNATIVE_WORD = /\b(?:or|and|also|else|otherwise|if not|either|failing)\b|^ ?[,/& ] ?$/;
const CORRECTION_WORD =
  /\b(?:no|nope|actually|sorry|oops|meant?|make (?:it|that)|wait|rather|scratch that|instead|better|thought)\b/;
const DESTINATION_SEPARATOR = /^ (?:\w+ ){0,4}(?:to|for|until|till?) (?:the |a )?$/;

/** In "May 31 or the 1st", the days are too far apart to share a month. */
const MAX_LIST_SPAN_MS = 20 * DAY_MS;

function joinTerms(text: string, terms: Term[]): Term[] {
  const phrases: Term[] = [];
  for (const term of terms) {
    const previous = phrases.at(-1);
    // In "move Tuesday an hour earlier", the two terms have different roles.
    const isJoinable =
      previous &&
      !isRelative(term.value) &&
      !isContrast(text, previous, term) &&
      !term.value.isComplement &&
      !previous.value.isComplement &&
      (PHRASE_SEPARATOR.test(text.slice(previous.end, term.start)) ||
        (previous.value.clock && NOUN_SEPARATOR.test(text.slice(previous.end, term.start))));
    const merged = isJoinable ? mergeValues(previous.value, term.value) : undefined;
    if (previous && merged) {
      const isUnmarked = merged.isUnmarked && !merged.partOfDay;
      phrases[phrases.length - 1] = {
        value: { ...merged, isUnmarked },
        start: previous.start,
        end: term.end,
      };
    } else phrases.push(term);
  }
  return phrases;
}

/** "Monday, Tuesday or Friday" is one list, whose items share a role. */
function groupLists(text: string, phrases: Term[]): Term[][] {
  const lists: Term[][] = [];
  for (const phrase of phrases.toReversed()) {
    const [list = []] = lists;
    const separator = list[0] ? text.slice(phrase.end, list[0].start) : "";
    if (LIST_SEPARATOR.test(separator) || (list.length > 1 && /^,? $/.test(separator)))
      list.unshift(phrase);
    else lists.unshift([phrase]);
  }
  return lists;
}

/** In "Tuesday or Wednesday at 3" and "Tuesday at 2 or 3", the items share the omitted part. */
function distributeValues(list: Term[]): Term[] {
  const dayValue = list.find(({ value }) => hasDay(value))?.value;
  const monthDate = list.find(({ value }) => value.hasMonth)?.value.date;
  const lastValue = list.at(-1)?.value ?? {};
  return list.map((phrase) => {
    const { value } = phrase;
    // "July 3 or 4".
    const dateInMonth =
      value.dayOfMonth && monthDate && getDateInMonth(monthDate, value.dayOfMonth);
    if (
      dateInMonth &&
      Math.abs(Date.parse(dateInMonth) - Date.parse(monthDate)) <= MAX_LIST_SPAN_MS
    ) {
      return { ...phrase, value: { ...value, date: dateInMonth } };
    }
    // "Next Tuesday or Wednesday".
    if (value.weekday && !value.isWeekFixed && dayValue?.isWeekFixed && dayValue.date) {
      return {
        ...phrase,
        value: { ...value, date: getDateInWeek(dayValue.date, value.weekday), isWeekFixed: true },
      };
    }
    if (!hasDay(value))
      return dayValue && (value.clock ?? value.partOfDay)
        ? { ...phrase, value: { ...omitTime(dayValue), ...omitUndefined(value) } }
        : phrase;
    if (value === lastValue || !hasDay(lastValue)) return phrase;
    // "Monday or Tuesday next week".
    const week =
      value.weekday && lastValue.weekOf
        ? mergeValues(value, { weekOf: lastValue.weekOf })
        : undefined;
    const time = (value.clock ?? value.partOfDay) ? {} : omitDay(lastValue);
    return { ...phrase, value: { ...time, ...omitUndefined(week ?? value) } };
  });
}

/** A negated limit is the opposite limit: "not before 3" requests 3 or later. */
function negatePhrase(phrase: Term): Phrase {
  const { value } = phrase;
  if (value.dateBound) {
    const dateBound = ({ before: "from", by: "from", after: "by", from: "before" } as const)[
      value.dateBound
    ];
    return { ...phrase, role: "target", value: { ...value, dateBound } };
  }
  if (!value.bound || value.endClock)
    return { ...phrase, role: value.isComplement ? "target" : "excluded" };
  return {
    ...phrase,
    role: "target",
    value: { ...value, bound: value.bound === "before" ? "after" : "before" },
  };
}

function assignRoles(text: string, lists: Term[][]): Phrase[] {
  return lists.flatMap((list, index) => {
    const [start, end] = [list[0]?.start ?? 0, list.at(-1)?.end ?? 0];
    const [before, after] = [getTextBefore(text, start), getTextAfter(text, end)];
    const next = lists[index + 1]?.[0];
    const precedesDestination =
      next !== undefined && DESTINATION_SEPARATOR.test(text.slice(end, next.start));
    const isTooEarlyOrLate = text.startsWith("too ", start);
    const isListNegated = !isTooEarlyOrLate && isNegated(before, text.slice(start, end), after);
    const isListSource = isSource(before, after, precedesDestination);
    return distributeValues(list).map((phrase): Phrase => {
      const { value } = phrase;
      if (isListSource && !isRelative(value) && !value.bound && !value.dateBound)
        return { ...phrase, role: "source" };
      if (isListNegated) return negatePhrase(phrase);
      return { ...phrase, role: value.isComplement ? "excluded" : "target" };
    });
  });
}

function applyCorrection(value: TermValue, correction: TermValue): TermValue {
  const hasTime = (correction.clock ?? correction.partOfDay) !== undefined;
  const withoutTime = hasTime ? omitTime(value) : value;
  return {
    ...(hasDay(correction) ? omitDay(withoutTime) : withoutTime),
    ...omitUndefined(correction),
  };
}

/** Merges the targets of one request, as in "Friday with Dr. Chen at 3" and "Tuesday, no Wednesday". */
function mergeTargets(text: string, phrases: Phrase[], today: string): Phrase[] {
  const merged: Phrase[] = [];
  for (const phrase of phrases) {
    const previous =
      phrase.role === "target" ? merged.findLast(({ role }) => role === "target") : undefined;
    if (!previous) {
      merged.push({ ...phrase });
      continue;
    }
    const separator = text.slice(previous.end, phrase.start);
    const isCorrection =
      CORRECTION_WORD.test(separator.replace(/^ instead\b/, "")) ||
      /^ instead\b(?! of)/.test(getTextAfter(text, phrase.end));
    const isAlternative = !isCorrection && ALTERNATIVE_WORD.test(separator);
    const hasTwoDays = hasDay(previous.value) && hasDay(phrase.value);
    const conjunction =
      (isCorrection && hasTwoDays && !previous.value.weekOf) ||
      (isAlternative && (hasTwoDays || /\bor\b/.test(separator)))
        ? undefined
        : mergeValues(previous.value, phrase.value);
    // "Today" is often incidental: "I chipped a tooth today, can I come tomorrow?"
    const isIncidental =
      hasTwoDays &&
      previous.value.date === today &&
      !previous.value.weekday &&
      !LIST_SEPARATOR.test(separator) &&
      !previous.value.clock;
    if (isIncidental && (!conjunction || conjunction.problem)) previous.value = phrase.value;
    else if (conjunction) previous.value = conjunction;
    else if (isCorrection || / to $/.test(separator))
      previous.value = applyCorrection(previous.value, phrase.value);
    else {
      merged.push({ ...phrase, value: { ...phrase.value, isUnrelated: !isAlternative } });
      continue;
    }
    previous.end = phrase.end;
  }
  return merged;
}

export function groupPhrases(text: string, terms: Term[], today: string): Phrase[] {
  const phrases = dropCircumstances(text, joinTerms(text, terms));
  return mergeTargets(text, assignRoles(text, groupLists(text, phrases)), today);
}
