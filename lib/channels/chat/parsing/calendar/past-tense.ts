// Detects clauses that narrate the past, as in "I had a filling on Tuesday".

/** "Were" needs a subject, because it is also the canonical form of "we're". */
const PAST_VERB =
  /\b(?:was|wasnt|(?<=\b(?:we|they|you|kids|teeth|gums|rays|xrays) )were|had|did|went|came|saw|seen (?=.*\blast\b)|visited|attended|took|happened|called|emailed|spoke|(?<=\b(?:i|we|he|she) (?:just |already )?)(?:paid|lost|finished)|(?:got|been) (?=.*\b(?:done|pulled|cleaned|filled|fixed|removed)\b))\b/;
/** Past forms that express a present wish, a plan, a condition or a correction. */
const NON_NARRATIVE =
  /\b(?:hop\w+|wonder\w*|think\w*|thought|look\w+|plan\w*|want\w*|wish\w*|try\w*|ask\w*|told|said|say\w*|offered|suggested|supposed|meant?|going to|gonna|due|if|whether|in mind|better|rather|booked|scheduled|did (?:you|u|i|we)|calling|talking|referring|typo|mistake|(?:it|that) was (?:for|to)|no it was|was after)\b/;
/** After a past verb, these start a request in a clause with no punctuation. */
const PRESENT_REQUEST =
  /\b(?:book|schedule|rebook|reschedule|move|cancel|need|like|prefer|come|any\w*|available|free|open\w*|do|make|can|could|would|will|is|are|have|has|please|pls|now|next(?! $)|another)\b/;
/** The date starts the clause: "Tuesday was my last visit". `parseChoice` may mask "last" as `_`. */
const PAST_PREDICATE =
  /^,? (?:was (?:my|our|his|her|the) +(?:last|_)|was when|(?:i|we|he|she) (?:had|went|came|saw|was))\b/;

/** Whether `clause`, which precedes a term, puts that term in the past. */
export function isPastClause(clause: string): boolean {
  const verb = PAST_VERB.exec(clause);
  return (
    verb !== null && !NON_NARRATIVE.test(clause) && !PRESENT_REQUEST.test(clause.slice(verb.index))
  );
}

/** Whether the term between `clause` and `after` starts a clause in the past tense. */
export function precedesPastPredicate(clause: string, after: string): boolean {
  // In "Tuesday, I had a filling fall out", the date may answer a question.
  const isClauseStart = /^ ?on $/.test(clause) || (clause.trim() === "" && !after.startsWith(","));
  return isClauseStart && PAST_PREDICATE.test(after) && !NON_NARRATIVE.test(after);
}
