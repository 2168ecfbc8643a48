// Reports temporal words that no rule consumed, so that a date is never parsed only in part.
import { compilePattern } from "@/lib/shared/text/message/patterns";
import { getTextAfter, getTextBefore, type Term } from "./calendar-term";
import { MOVE_VERB, WEEKDAY } from "./calendar-words";
import { isReasonClause } from "./circumstances";
import { CLAUSE_BOUNDARY } from "./classify-role";
import { DURATION } from "./relative-rules";

const NAMED_PERIOD =
  /(?<!\b(?:happy|merry|good|great|nice) )(?:holidays?|hanukkah|passover|ramadan|eid|diwali|lent|mlk|spring(?:time)?|summer(?:time)?|autumn|winter(?:time)?|(?<=\b(?:the|in|early|late) )fall|semester|payday|lunch(?! at \d)|(?:dinner|supper|tea|bed|day|night) ?time|(?<=\b(?:at|around|by|over|until) )(?:breakfast|brunch|dinner|supper)|dawn|dusk|sunrise|sunset|overnight|midweek|weekends?|nights?|fortnights?)(?! (?:st|street|ave|avenue|road|rd|guard)\b)/;
/** Excludes a person and their appointment, which `resolveAdjacentBooking` resolves. */
const EVENT_RELATIVE =
  /(?<!\b(?:look|looks|looking|named|here|been|you|seen) )(?:before|after|prior to|during)(?! (?:me|mine|him|hers|thems?|theirs|(?:my|his|her|their)(?= appointment| please| pls| on\b|$|[.,!?]))\b)(?: (?:my|our|his|her|their|the|a|an))? (?!(?:all|thanks?|please|pls|and|but|so|or|is|it|that|then|hours)\b)[a-z]+/;
/** A unit that modifies a noun, as in "a 6 month checkup" and "7 years old", is not a date. */
const QUANTIFIED_UNIT = compilePattern`(?<!\b(?:for|takes?|lasts?|only|just|wait|than|been|its|is|hes|shes|im|times|once|twice) (?:about |over |almost |the (?:last|past) )?)(?:${DURATION}|(?:several|some(?= \w+s\b)|many|other(?= week)|last(?= \w+ (?:of|in)\b)|(?:end|start|beginning|middle|rest) of(?: the| this)?|in|this|next|following|coming|mid) (?:day|week|wk|month|year|quarter)s?)(?![ -](?:old|olds|appointment|check\w*|clean\w*|visit|recall|follow\w*|exam|slot|session|long|late|early|plan|notice)\b)`;
const ORDINAL = compilePattern`(?<!\b(?:my|your|his|her|our|their|a|at) )(?:\d\d?th|last)(?= (?:${WEEKDAY}|week|weekend|half|part)\b)`;
const DATE_LIKE_NUMBER =
  /(?<=\b(?:on|on the|in|of|from|for|until|before|after|by|year) )20\d\d|(?<=\bon (?:the )?)\d\d?(?= ?(?:$|[,!?]|\.(?!\d)|at\b|please|pls))|\d\d?(?:[-/.]\d\d?){1,2}(?! [a-z]+s\b)/;
const TEMPORAL_WORDS = compilePattern`(?<![\w$.:/-])(?:${EVENT_RELATIVE}|${NAMED_PERIOD}|(?<numeric>${QUANTIFIED_UNIT}|${ORDINAL}|${DATE_LIKE_NUMBER}))(?!\w)`;

const SCHEDULING_REQUEST = compilePattern`${MOVE_VERB}|\b(?:book|schedule|come|anything|something|sometime|availab\w+|openings?|slots?|(?:an?|another) appointment|(?:how|what) about|(?:can|could) (?:we|i|you) do|make it|prefer\w*|instead)\b|^appointment\b`;
/** The only other words of a short answer, such as "in the spring please". */
const ANSWER_WORDS =
  /\b(?:in|on|at|the|around|over|just|right|early|late|maybe|please|pls|no|ok|actually|works|is|would|be|good|fine|best|better)\b|\W/g;
const QUESTION_CLAUSE =
  /^ ?(?:whats?|which|why|who|where|how|should)\b(?! about| times?\b| do you have)/;
const MONEY_WORD = /\b(?:pay\w*|paid|owed?|bills?|balance|afford|instal+ments?|plan)\b/;

/** Whether the event has its own date, as in "before my wedding on June 8". */
function isDatedEvent(
  text: string,
  { start, end }: Omit<Term, "value">,
  consumed: Term[],
): boolean {
  const next = consumed.find((term) => term.start > end);
  return (
    next !== undefined &&
    /^(?:before (?:my|our|his|her|the) \w+|after (?:i|we) (?:\w+ ){0,3}\w+) (?:on|in) $/.test(
      text.slice(start, next.start),
    )
  );
}

/** Whether the event only explains the exact time before it: "at 1 pm after I drop Sam off". */
function followsExactTime(text: string, start: number, consumed: Term[]): boolean {
  return (
    /^(?:before|after) (?:i|we)\b/.test(text.slice(start)) &&
    consumed.some(
      ({ value, end }) =>
        value.clock !== undefined && !value.bound && /^,? $/.test(text.slice(end, start)),
    )
  );
}

/**
 * Returns a problem term for the first temporal phrase of `text` outside `consumed`. Without
 * `hasRequestedTerm`, only a scheduling request or a short answer has any.
 */
export function findUnparsedTerms(
  text: string,
  consumed: Term[],
  hasRequestedTerm: boolean,
): Term[] {
  return text
    .matchAll(TEMPORAL_WORDS)
    .flatMap((match): Term[] => {
      const [start, end] = [match.index, match.index + match[0].length];
      if (consumed.some((term) => term.start < end && start < term.end)) return [];
      const [before, after] = [getTextBefore(text, start), getTextAfter(text, end)];
      const clause = before.split(CLAUSE_BOUNDARY).at(-1) ?? "";
      const context = `${before} ${after}`;
      const isRequest =
        hasRequestedTerm ||
        context.search(SCHEDULING_REQUEST) >= 0 ||
        context.replace(ANSWER_WORDS, "") === "";
      if (!isRequest || QUESTION_CLAUSE.test(clause) || isReasonClause(clause)) return [];
      if (match.groups?.numeric && MONEY_WORD.test(context)) return [];
      if (isDatedEvent(text, { start, end }, consumed) || followsExactTime(text, start, consumed))
        return [];
      return [{ value: { problem: { kind: "unparsed_calendar_words" } }, start, end }];
    })
    .take(1)
    .toArray();
}
