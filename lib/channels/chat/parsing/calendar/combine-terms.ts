// Attaches prepositions to terms, and combines adjacent terms into ranges and shifted dates.
import { getTextAfter, getTextBefore, type Term, type TermValue } from "./calendar-term";
import { MOVE_VERB } from "./calendar-words";
import { isContrast } from "./classify-role";
import { findDayOfMonth, findWeekday, getDateInMonth } from "./date-arithmetic";
import { mergeValues } from "./merge-values";

const BOUND_PREFIX =
  /\b(?:(?<before>before|(?:earlier|sooner) than|prior to)|(?<by>by|until|till?|up to|through)|(?<after>after|later than|past)|(?<from>starting(?: from| on)?|on or after|as of|(?:gets? (?:off|out)|finish(?:es)?)(?: of)?(?: work| school)? at|any ?time from)) (?:about |around )?$/;
const BOUND_SUFFIX =
  /^ (?:(?<from>onwards?|or (?:later|after)|and (?:later|after)|at the earliest)|or (?:earlier|before|sooner)|at the latest)\b(?! \d| than)/;
const RANGE_SEPARATOR = /^ ?(?:-|through|thru|until|till?) ?$/;
const AVAILABILITY_WORD =
  /\b(?:any\w*|some\w*|free|available|open|away|busy|out|vacation|cant|not)\b/;

function isRange(text: string, first: Term, second: Term): boolean {
  const separator = text.slice(first.end, second.start);
  const before = getTextBefore(text, first.start);
  if (separator === " and ") return before.endsWith("between ");
  if (separator !== " to ")
    return RANGE_SEPARATOR.test(separator) && (separator.includes("-") || !MOVE_VERB.test(before));
  // "From Friday to Monday" more often moves an appointment than gives a range.
  return (
    !MOVE_VERB.test(before) && (first.value.clock !== undefined || AVAILABILITY_WORD.test(before))
  );
}

function combineRange(first: TermValue, second: TermValue): TermValue | undefined {
  if (first.clock && second.clock)
    return { clock: first.clock, endClock: second.clock, bound: "after" };
  if (!first.date || !second.date) return undefined;
  // In "the 3rd to the 5th of July", the month applies to both.
  const from =
    first.dayOfMonth && second.hasMonth ? getDateInMonth(second.date, first.dayOfMonth) : undefined;
  if (from && from <= second.date) return { dateRange: { from, to: second.date } };
  let to: string | undefined = second.date;
  if (second.dayOfMonth) to = findDayOfMonth(first.date, second.dayOfMonth);
  else if (second.weekday && to < first.date) to = findWeekday(first.date, second.weekday);
  return to && to >= first.date
    ? { dateRange: { from: first.date, to } }
    : { problem: { kind: "invalid_date" } };
}

function combinePair(text: string, first: Term, second: Term): TermValue | undefined {
  const separator = text.slice(first.end, second.start);
  const [left, right] = [first.value, second.value];
  if (left.transformNext && right.date && separator === " ") return left.transformNext(right.date);
  // A weekday and its date are one operand: "after Friday the 15th".
  if (left.weekday && right.date && !right.weekday && /^,? (?:the )?$/.test(separator)) {
    const merged = mergeValues(left, right);
    return merged?.problem && isContrast(text, first, second) ? undefined : merged;
  }
  if (left.clock && right.clock?.meridiem && /^ ?(?:-|to|or|and|until|till?) ?$/.test(separator)) {
    // In "7 or 8 pm", only the second time has am or pm.
    if (left.clock.hour % 12 <= right.clock.hour % 12) left.clock.meridiem ??= right.clock.meridiem;
    left.isUnmarked = false;
  }
  return isRange(text, first, second) ? combineRange(left, right) : undefined;
}

function combineAdjacentTerms(text: string, terms: Term[]): Term[] {
  const combined: Term[] = [];
  for (const term of terms) {
    const previous = combined.at(-1);
    const value = previous && combinePair(text, previous, term);
    if (value) combined[combined.length - 1] = { value, start: previous.start, end: term.end };
    else combined.push(term);
  }
  return combined;
}

function attachBound(text: string, term: Term): Term {
  const { value, start, end } = term;
  if (value.endClock || !(value.clock ?? value.date ?? value.dateRange)) return term;
  const before = getTextBefore(text, start);
  const prefix = BOUND_PREFIX.exec(before);
  const suffix = prefix ? null : BOUND_SUFFIX.exec(getTextAfter(text, end));
  const groups = (prefix ?? suffix)?.groups;
  // "Postpone it until Friday" and "stop by Friday" give the date itself.
  const isParticle =
    groups?.by &&
    /\b(?:(?:stop|come|swing|drop) by|(?:postpone|push|delay|move|wait)\b[\w ]* (?:until|till?)) $/.test(
      before,
    );
  if (!groups || isParticle) return term;
  const dateBound = (["before", "after", "from"] as const).find((name) => groups[name]) ?? "by";
  const bound = dateBound === "before" || dateBound === "by" ? "before" : "after";
  return {
    value: value.clock ? { ...value, bound, isUnmarked: false } : { ...value, dateBound },
    start: start - (prefix?.[0].length ?? 0),
    end: end + (suffix?.[0].length ?? 0),
  };
}

export function combineTerms(text: string, terms: Term[]): Term[] {
  const combined: Term[] = [];
  for (const term of combineAdjacentTerms(text, terms)) {
    const previousEnd = combined.at(-1)?.end ?? 0;
    // The "later" of "3 or later" is already part of the previous term.
    if (term.start < previousEnd) continue;
    const bounded = attachBound(text, term);
    combined.push(bounded.start < previousEnd ? term : bounded);
  }
  return combined;
}
