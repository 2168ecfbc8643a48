import { compileAlternation, hasNonNegatedMatch } from "@/lib/shared/text/message/patterns";

const SYMPTOM = compileAlternation(
  /pain(?:s|ful)?|hurt(?:s|ing)?|ach(?:e|es|ing)|(?:tooth|ear|back|head) ?ache|sore|throbbing|agony|killing me/,
  /swollen|swell(?:s|ing|ed)|puff\w+ up|puffy|inflamed|bleed(?:s|ing)?|abscess\w*|infect(?:ed|ion)/,
  /(?:broken?|chipped|cracked|lost) (?:\w+ ){0,2}(?:tooth|teeth|crown|filling)|(?:tooth|crown|filling) (?:\w+ ){0,2}(?:broken?|chipped|cracked|(?:fell|came) (?:out|off))/,
  /urgent(?:ly)?|(?:dental|medical) emergency|emergency (?:\w+ )?(?:appointment|visit|slot|booking|exam)/,
);
/** A negation, or a question about a future treatment ("will it hurt?"). */
const NEGATION_PREFIX =
  /\b(?:no|not|non|nothing|isnt|doesnt|dont|without|no longer|will (?:it|that)|(?:does|is|would) (?:it|that|an? \w+)|going to)[ -](?:(?:an?|any|in|have|be|really|very|that|too|super|more|chest|tooth) ){0,3}$/;
const UNRELATED_URGENCY = /\b(?:something urgent|urgent (?:meeting|work|trip|matter))\b/g;

/** Whether canonical `text` reports pain, swelling or injury, or requests an urgent visit. */
export function isUrgent(text: string): boolean {
  return hasNonNegatedMatch(text.replace(UNRELATED_URGENCY, ""), SYMPTOM, NEGATION_PREFIX);
}
