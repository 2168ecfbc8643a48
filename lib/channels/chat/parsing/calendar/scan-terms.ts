import { compilePattern } from "@/lib/shared/text/message/patterns";
import { defineRule, getTextAfter, getTextBefore, type Term, type TermRule } from "./calendar-term";
import { MONTH, WEEKDAY } from "./calendar-words";
import { DATE_RULES } from "./date-rules";
import { POSITION_IN_MONTH_RULE, RANGE_RULES } from "./range-rules";
import { DURATION, RELATIVE_RULES } from "./relative-rules";
import { TIME_RULES } from "./time-rules";

const PERIOD = compilePattern`morning|afternoon|evening|night|day|weekend|week|month|year|${WEEKDAY}`;

/** A verb in the past tense, with its object or particle. */
const NARRATION_PREFIX =
  /\b(?:broke|chipped|cracked|fell|lost|woke|started|came|noticed|called|paid|happened)(?: (?:a|my|his|her|the) \w+| (?:up|out|off|it|\w+ing))? $/;

/** Greetings, idioms and narration of the past. */
const IGNORED_RULES: TermRule[] = [
  defineRule(
    compilePattern`(?:good|(?:a|your) (?:good|great|nice|lovely|wonderful)|enjoy (?:the|your)|happy|all|that|per|each|every(?! ${WEEKDAY})) ${PERIOD}(?! (?:at )?\d)|1:1|24/7|1 on 1`,
    { isIgnored: true },
  ),
  defineRule(/today|this (?:morning|afternoon|evening|week)/, (_, { before }) =>
    NARRATION_PREFIX.test(before) ? { isIgnored: true } : undefined,
  ),
  defineRule(/^(?:morning|afternoon|evening)(?=[,!.]? (?:i|id|im|we|my|can|could)\b)/, {
    isIgnored: true,
  }),
  defineRule(
    compilePattern`(?:yesterdays?|(?:last|this past) (?:${PERIOD}|${MONTH})(?! (?:of|in) )|since (?:last |this |the )?(?:${PERIOD}|${MONTH}(?: \d\d?(?:th)?)?|yesterday|\d\d?th))(?: (?:morning|afternoon|evening|night))?|${DURATION} ago`,
    (_, { before }) =>
      /\b(?:for|to|cancel(?: \w+){0,3}) $/.test(before)
        ? { problem: { kind: "invalid_date" } }
        : { isIgnored: true },
  ),
];

/** Matches what has the form of a date or time and no meaning in the other rules. */
const UNPARSED_RULE = defineRule(
  /\d{1,4}(?:[/:]\d{1,4}){1,3}(?: [ap]m)?|\d{1,4} (?:[ap]m|oclock)|(?<=\bat )\d\d(?=$|[.,!?] )|(?:next|this) (?:year|spring|summer|fall|autumn|winter)|(?<=\bor (?:the )?)next(?=$|[.,!?])|\d\d? \d\d? 20\d\d|(?:half|quarter|\d\d?) past(?! due)|fortnight|christmas|xmas|easter|thanksgiving|halloween|new years?|(?:labor|memorial|independence|valentines|presidents|veterans|mothers|fathers) day|(?:spring|winter|summer) break/,
  { problem: { kind: "unparsed_calendar_words" } },
);

/** Counts and references that the other rules would parse in part, giving a wrong value. */
const UNSUPPORTED_RULE = defineRule(
  compilePattern`(?:the )?[1-5]th ${WEEKDAY}(?! (?:of|in) )|\d\d? (?:(?:business|working|next|coming|upcoming) (?:day|week|month)s|${WEEKDAY}s)|(?<!\b(?:next|nxt|this|a|the|that|following|coming|\d) )week \d\d?(?= \d)|(?<=\bbut (?:the )?)next(?=$|[.,!?]| 1\b| one)|(?<=\b${WEEKDAY},? (?:but )?)the (?:one|1) (?:after|before)|${WEEKDAY} before(?= (?:${MONTH}|the \d))`,
  { problem: { kind: "unparsed_calendar_words" } },
);

/** The first rule that accepts a token applies. */
const RULES: TermRule[] = [
  ...IGNORED_RULES,
  UNSUPPORTED_RULE,
  POSITION_IN_MONTH_RULE,
  ...DATE_RULES,
  ...RANGE_RULES,
  ...RELATIVE_RULES,
  ...TIME_RULES,
  // A length of time, as in "it has hurt for 3 days". `findUnparsedTerms` reports the others.
  defineRule(DURATION, { isDuration: true }),
  UNPARSED_RULE,
];

/** No request has more terms. The limit bounds the cost of composing them. */
const MAX_TERM_COUNT = 24;

function matchTerm(text: string, start: number, localNow: string): Term | undefined {
  for (const { pattern, parse } of RULES) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) continue;
    const end = start + match[0].length;
    const value = parse(match.groups ?? {}, {
      today: localNow.slice(0, 10),
      localNow,
      before: getTextBefore(text, start),
      after: getTextAfter(text, end),
    });
    if (value) return { value, start, end };
  }
  return undefined;
}

/** Returns the disjoint calendar terms of `text`, including the ignored ones, in order. */
export function scanTerms(text: string, localNow: string): Term[] {
  const terms: Term[] = [];
  let previousEnd = 0;
  // A token includes its decimal part, so that the 50 of "112.50" starts no term.
  for (const { index } of text.matchAll(/[\p{L}\d]+(?:(?<=\d)[.,:]\d+)*/gu)) {
    const term = index < previousEnd ? undefined : matchTerm(text, index, localNow);
    if (!term) continue;
    previousEnd = term.end;
    if (terms.length === MAX_TERM_COUNT) {
      return [...terms, { ...term, value: { problem: { kind: "unparsed_calendar_words" } } }];
    }
    if (!term.value.isDuration) terms.push(term);
  }
  return terms;
}
