import { compileAlternation, hasNonNegatedMatch } from "@/lib/shared/text/message/patterns";

/** Matches even after a negation: a false positive costs little, and a false negative may not. */
const UNCONDITIONAL_EMERGENCY = compileAlternation(
  /(?:cant|couldnt|not|isnt|unable to|hard to|struggling to|stopped|trouble|difficulty|barely|hardly) breath\w*/,
  /short(?:ness)? of breath|cant catch \w+ breath|choking|turning blue|anaphyla\w+/,
  /(?:throat|tongue) (?:is )?(?:closing|swelling)|severe allergic/,
  /(?:heavy|severe|uncontroll\w+|lots? of) (?:bleeding|blood)(?! (?:tests?|work|pressure))/,
  /bleeding (?:\w+ ){0,2}(?:heav\w+|bad\w*|a lot|profusely|everywhere|(?:wont|doesnt) stop)/,
  /(?:wont|cant|doesnt) stop (?:the )?bleeding|(?:coughing|vomiting|throwing) (?:up )?blood/,
  /overdos\w+|(?:took|taken|swallowed) (?:too many|too much|a (?:whole )?bottle)|poison(?:ed)?(?! ivy)/,
  /suicid\w+|self.?harm\w*|(?:kill|harm|cutting)(?:ing)? (?:my|him|her)self|hurting myself/,
  /(?:to|gonna|might|will) (?:hurt|cut) myself|(?:end|ending|take|taking) my (?:own )?life|end it all/,
  /(?:want to|wanna|going to) die|dont want to (?:live|be alive)|better off dead/,
  /heart attack|(?:having|had) a (?:stroke|seizure)|seizing|unconscious|unresponsive|passed out|collapsed/,
  /(?:not|isnt|wont|cant|doesnt) (?:\w+ )?(?:wak(?:e|ing)(?! up (?:early|that|so|in time|before|by))|rouse)|(?:hes|shes|is) not (?:responding|moving)/,
  /(?:cant|couldnt|unable to|hard to|struggling to|trouble|difficulty|barely|hardly) swallow\w*/,
  /convuls\w+|slurr\w+|face (?:is )?droop\w*|no pulse|gasping|stabbed/,
  /ambulance|call 911/,
);

/** Ignored after `NEGATION_PREFIX`, as are the patterns below. */
const LIFE_THREATENING_SYMPTOM = compileAlternation(
  /chest (?:pains?|hurts?|is hurting|tightness|pressure|(?:is|feels) (?:\w+ )?tight)/,
  /(?:pains?|pressure|tightness) in (?:my|his|her|their|the) chest/,
  /allergic reaction|faint(?:ed|ing)|(?:feels?|feeling) faint|blacked out|concussion/,
  /(?:throat|tongue) (?:\w+ ){0,3}(?:swollen|swell\w*|puff\w+ up)|(?:swollen|swelling) (?:\w+ ){0,3}(?:throat|tongue)/,
  /head (?:injury|trauma|wound)|hit (?:my|his|her|their) head/,
);
const OTHER_EMERGENCY = compileAlternation(
  /(?<!\b(?:family|work|dental) )emergency(?! (?:contact|at work|(?:\w+ )?(?:appointment|visit|slot|booking|exam)))/,
  /(?:face|lips?|mouth|neck|eyes?) (?:\w+ ){0,3}(?:swollen|swell\w*|puff\w+ up)/,
  /(?:swollen|swelling) (?:\w+ ){0,3}(?:face|lips?|neck|eyes?)|facial swelling/,
  /(?:broken?|fractured?|dislocated?) (?:\w+ ){0,2}(?:jaw|nose|neck|skull|arm|leg|hip|wrist|ankle|ribs?|bones?)/,
  /(?:jaw|nose|neck|arm|leg|hip|wrist|ankle) (?:\w+ ){0,3}(?:broken|fractured|dislocated)/,
  /(?:high|bad) fever|knocked (?:\w+ ){0,3}out/,
  /(?:severe|unbearable|excruciating|extreme) (?:\w+ )?(?:pain|burns?|swelling)/,
);
const EMERGENCY_MENTION = compileAlternation(/emergency(?! contact)/);
/** "No chest pain" is negated, but "no, chest pain" is not. */
const NEGATION_PREFIX =
  /\b(?:no|not|non|isnt|wasnt|without|dont (?:have|think its))[ -](?:(?:an?|any|really|medical|dental) ){0,3}$/;

/** Whether canonical `text` reports a condition for which no appointment must be offered. */
export function isLifeThreatening(text: string): boolean {
  return (
    UNCONDITIONAL_EMERGENCY.test(text) ||
    hasNonNegatedMatch(text, LIFE_THREATENING_SYMPTOM, NEGATION_PREFIX)
  );
}

/** Whether canonical `text` has the `emergency` intent, which overrides its other requests. */
export function isEmergency(text: string): boolean {
  return isLifeThreatening(text) || hasNonNegatedMatch(text, OTHER_EMERGENCY, NEGATION_PREFIX);
}

/** Also true for "a family emergency" and "an emergency visit", whose requests are still served. */
export function requiresEmergencyMessage(text: string): boolean {
  return isEmergency(text) || hasNonNegatedMatch(text, EMERGENCY_MENTION, NEGATION_PREFIX);
}
