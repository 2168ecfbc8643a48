import type { CalendarExpression } from "../calendar-expression";
import { getTextAfter, getTextBefore, type Term } from "./calendar-term";
import { MOVE_VERB } from "./calendar-words";

export type Role = CalendarExpression["role"];

/** A negation reaches a phrase only across these words. */
const NEGATION_SCOPE =
  /(?: (?:do|make|it|come|go|get|there|here|in|be|free|available|able|to|on|at|for|the|a|this|that|really|usually|even|want|like|work|any|anything|anytime|time|all|day|from|during|between|of|town|good|off|out|finish|leave|done|home|school|_))* $/;
const NEGATION_WORD =
  /\b(?:not|never|nothing|neither|except|excluding|avoid|(?:other|rather) than|apart from|besides|any\w*(?: \w+){0,2} but|cant|couldnt|wont|dont|unable|isnt|arent)/;
/** Statements of being occupied, which exclude a time without a negation. */
const BUSY_WORD =
  /\b(?:busy|unavailable|away|out of town|traveling|on vacation|(?:i|we|he|she) works?|working|(?:at|in) (?:work|school|class)|(?:(?<!\b(?:can|could) )(?:i|we|he|she) (?:have|has)|got) (?:a |an )?(?:work|school|class|lunch|meeting|practice|plans|conflict|something else))/;
const NEGATION_PREFIX = new RegExp(
  `(?:${NEGATION_WORD.source}|${BUSY_WORD.source})${NEGATION_SCOPE.source}`,
);
/** "Why not Friday" and "if not Friday" suggest it. */
const SUGGESTION_PREFIX =
  /\b(?:why (?:not|dont (?:we|you))|if not,?|(?:is|was) there (?:really )?(?:nothing|not)|isnt there|(?:cant|couldnt|dont) (?:you|we|i))(?: \w+){0,3} $/;
const NEGATION_SUFFIX =
  /^(?: _)? (?:(?:really |just |usually )?(?:doesnt|dont|wont|wouldnt|no longer|never) (?:really )?(?:works?|suits?|do|be (?:good|ok|possible))\b(?! you)|(?:is|are|s) (?:no good|bad|too|not|out|impossible|hard|difficult|tough)\b|isnt\b|arent\b|no good|not (?:good|possible|ok)|(?:i|we) cant(?: do| make it| come)?(?:$|[.,!])|im (?:busy|away|working))/;

export const CLAUSE_BOUNDARY =
  /[.,;!?]|\b(?:but|and|so|then|because)\b|(?=\b(?:can|could) (?:i|we|you|u)\b|\b(?:how|what) about\b)/;
const POSSESSIVE = /\b(?:my|our|his|her|their)\b/;
const RELATIVE_NOUN =
  /\b(?:son|daughter|wife|husband|kids?|child|children|mom|mother|dad|father|partner|baby|self)\b/;
const REQUEST_VERB =
  /\b(?:book|schedule|set|put|get|(?<!dont )(?:want|need)|like|prefer|(?<!cant )(?:make|do)|(?:can|could) (?:i|we) have|should|be)\b/;
const EXISTING_APPOINTMENT =
  /(?<!\b(?:can|could|may|might|shall) )\b(?:(?:i|we|he|she) (?:already |currently )?(?:have|has|had|booked|made)|ive got) (?:an?|my|the) |\b(?:im|hes|shes|were|its|currently|already) (?:booked|scheduled|down)\b/;

export function isNegated(before: string, phrase: string, after: string): boolean {
  if (NEGATION_SUFFIX.test(after)) return true;
  // "No mornings" and "no later than 3", but not "no Wednesday", which is a correction.
  if (/\bno $/.test(before)) return /^(?:\w+(?:day|ing|noon|end)s\b|\w+ than\b)/.test(phrase);
  return NEGATION_PREFIX.test(before) && !SUGGESTION_PREFIX.test(before);
}

/** Extends a negated limit over its negation, which is consumed by inverting the limit. */
export function includeNegation(text: string, term: Term): Term {
  const { value, start, end } = term;
  const [before, after] = [getTextBefore(text, start), getTextAfter(text, end)];
  const isLimit = (value.bound ?? value.dateBound) !== undefined && !value.endClock;
  if (!isLimit || !isNegated(before, text.slice(start, end), after)) return term;
  const suffix = NEGATION_SUFFIX.exec(after)?.[0];
  if (suffix) return { ...term, end: end + suffix.length };
  return { ...term, start: start - (NEGATION_PREFIX.exec(before)?.[0] ?? "no ").length };
}

/** Whether a comma ends the negation of `first`, as in "not tomorrow, Friday". */
export function isContrast(text: string, first: Term, second: Term): boolean {
  const hasComma = text.slice(first.end, second.start).includes(",");
  return hasComma && isNegated(getTextBefore(text, first.start), "", "");
}

/** Whether the phrase between `before` and `after` identifies an existing appointment. */
export function isSource(before: string, after: string, precedesDestination: boolean): boolean {
  const clause = before.split(CLAUSE_BOUNDARY).at(-1) ?? "";
  if (/\b(?:instead of|in place of|my|our|his|her|their) (?:the |on |at )?$/.test(clause))
    return true;
  // "I won't make the 3 pm appointment".
  if (/\b(?:make|attend|miss|keep) the $/.test(clause) && NEGATION_WORD.test(clause))
    return /^ (?:appointment|booking|reservation)\b/.test(after);
  const verb = new RegExp(`${MOVE_VERB.source}|\\b(?:cancel\\w*|call off)\\b`).exec(clause);
  if (precedesDestination && (verb !== null || clause.endsWith("from "))) return true;
  if (/^ (?:works|would|instead\b(?! of)|is (?:good|fine|ok|better|best))/.test(after))
    return false;
  if (verb) {
    const object = clause.slice(verb.index + verb[0].length);
    if (/^ca/.test(verb[0])) return !/\b(?:re)?book\b/.test(object);
    return !/\b(?:to|for|until|till?|into|mind)\b|\b(?:it|that|back|up) (?:on |at )?$/.test(object);
  }
  if (/^ (?:one|appointment) (?:to|is)\b/.test(after) && MOVE_VERB.test(after)) return true;
  if (EXISTING_APPOINTMENT.test(clause))
    return !/\b(?:question|opening|preference|request)\b/.test(clause);
  return (
    POSSESSIVE.test(clause) &&
    !REQUEST_VERB.test(clause) &&
    !RELATIVE_NOUN.test(clause) &&
    /\b(?:my|our|his|her|their) (?:\w+ ){1,2}(?:is |was |still )*(?:on |at )?$/.test(clause)
  );
}
