// Dates that belong to a reason, as in "my insurance runs out in June", and request nothing.
import { getTextAfter, getTextBefore, hasDay, type Term } from "./calendar-term";
import { MOVE_VERB } from "./calendar-words";
import { CLAUSE_BOUNDARY, isSource } from "./classify-role";
import { isPastClause, precedesPastPredicate } from "./past-tense";

const PAST_EVENT =
  /\b(?:(?:was|were|got|felt|been) (?:\w+ )?(?:sick|ill|unwell|away|stuck|hurt|in pain)|broke|chipped|cracked|fell(?: out| off)?|came (?:out|off|loose)|started|began|noticed|missed|born|my last)\b/;
const UNRELATED_EVENT =
  /\b(?:(?:runs?|ran|running) out|expir\w+|lapses?|renews?|resets?|(?:insurance|coverage|benefits|school|job|term|classes) (?:\w+ )?(?:starts?|begins?|ends?|changes?)|(?:birthday|wedding|flight|trip|surgery|exam|interview|graduation) is|before (?:my|our|his|her|the) (?!appointment|\d)\w+(?= (?:on|in) $))\b/;
/** These are a reason only beside a booking request: a payday is a date for a payment. */
const PERSONAL_PLAN =
  /\b(?:(?:i|we|im|were|he|she|hes|shes) (?:am |are |is )?(?:fly|flies|flying|leaves?|leaving|get(?:ting)? (?:paid|married))|pick(?:ing)? up)\b/;
const BOOKING_REQUEST = /\b(?:book|appointments?|come|seen|anything)\b/;
/** A request between the event and the date makes the date its own: "it broke need Friday". */
const REQUEST_WORD =
  /\b(?:book\w*|schedule|re\w*(?:book|schedule)|move|need|want|like|prefer|come|see|seen|any\w*|available|free|do|try|for|to|please|pls)\b/;
const ELAPSED_SUFFIX = /^ (?:has|hasnt|is) (?:already )?(?:passed|gone|over)\b/;
/** `getMaskedText` gives this verb to a reported cancellation: "my flight on Friday got cancelled". */
const CANCELLED_EVENT_SUFFIX = /^ (?:just )?(?:got|was|is|has been) stopped\b/;
const REQUEST_SUFFIX = /^ (?:please|pls|works|would|if|is (?:good|fine|ok|best))\b/;
/** A later clause that refers back to the date. */
const ANAPHOR =
  /\b(?:(?<before>before|by)|(?<after>after)) (?:that|then)\b|\b(?:that day|then(?=$|[.!?]))/;

const SYMPTOM = /\b(?:hurt\w*|ach(?:e|es|ing)|pain\w*|sore|bleed\w*|sensitive|swollen|grinds?)\b/;
const LIST_CONJUNCTION = /^,? (?:and|or) (?:again )?(?:on |in )?$/;

/** Whether `clause` narrates an event or a symptom, with no request after it. */
export function isReasonClause(clause: string): boolean {
  const event = PAST_EVENT.exec(clause) ?? UNRELATED_EVENT.exec(clause) ?? SYMPTOM.exec(clause);
  return (
    isPastClause(clause) ||
    (event !== null && !REQUEST_WORD.test(clause.slice(event.index + event[0].length)))
  );
}

function isCircumstance(text: string, { start, end }: Term): boolean {
  const after = getTextAfter(text, end);
  if (ELAPSED_SUFFIX.test(after) || CANCELLED_EVENT_SUFFIX.test(after)) return true;
  if (REQUEST_SUFFIX.test(after)) return false;
  const clause = getTextBefore(text, start).split(CLAUSE_BOUNDARY).at(-1) ?? "";
  if (isPastClause(clause) || precedesPastPredicate(clause, after)) {
    // "My visit was on Friday, can I move it" identifies an appointment.
    const isChangeRequest = MOVE_VERB.test(text) || /\b(?:cancel|cant)\b/.test(text);
    if (!isChangeRequest || /\b(?:last|_)\b/.test(clause) || !isSource(clause, after, false))
      return true;
  }
  const event =
    PAST_EVENT.exec(clause) ??
    UNRELATED_EVENT.exec(clause) ??
    (BOOKING_REQUEST.test(text) ? PERSONAL_PLAN.exec(clause) : null);
  return event !== null && !REQUEST_WORD.test(clause.slice(event.index + event[0].length));
}

/** Drops each phrase of a reason, unless a later clause refers to it: "anything before that?" */
export function dropCircumstances(text: string, phrases: Term[]): Term[] {
  let droppedEnd: number | undefined;
  return phrases.flatMap((phrase): Term[] => {
    const { value, start, end } = phrase;
    // "I came on Monday and Tuesday", but not "I came on Monday and Tuesday would suit me".
    const isListItem =
      droppedEnd !== undefined &&
      LIST_CONJUNCTION.test(text.slice(droppedEnd, start)) &&
      /^(?:$|[.,;!])/.test(getTextAfter(text, end));
    const isDated = hasDay(value) || (value.clock ?? value.problem) !== undefined;
    if (!isDated || !(isListItem || isCircumstance(text, phrase))) return [phrase];
    droppedEnd = end;
    const anaphor = hasDay(value) ? ANAPHOR.exec(getTextAfter(text, end)) : null;
    if (!anaphor) return [];
    const dateBound = (["before", "after"] as const).find((name) => anaphor.groups?.[name]);
    return [{ ...phrase, value: { ...value, dateBound } }];
  });
}
