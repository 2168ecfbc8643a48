import { joinTokens, type Token } from "../words/tokenize-message";
import type { NameMention } from "./name-mention";

/** `third_party` is mentioned without attending, and `uncertain` competes with the sender. */
export type PersonRole = "attendee" | "third_party" | "uncertain";

const CLAUSE_BOUNDARY = /[,.;!?]| (?:so|but|because|since|and)\b/;
const ATTENDEE_PREFIX =
  /\b(?:for|book|schedule|add|get|put|bring|fit|squeeze|see|move|cancel|reschedule|its|is|meant?)$/;
const ATTENDEE_PREDICATE =
  /^(?:(?:also|really|still|will|would|might|may) )*(?:needs?|wants?|like|(?:is )?(?:over)?due|has an? (?:\w+ )?(?:cavity|tooth\w*)|is (?:booked|scheduled))\b(?! me\b| to (?:drive|use|borrow))/;
/** The sender is the object: "can only drive me", "is giving me a ride". */
const SENDER_OBJECT_PREDICATE =
  /^(?:\w+ ){0,4}(?:(?:driv|tak|bring|drop|pick|giv|sen[dt]|refer|drove)\w*|com\w+ with) me\b|^is my (?:ride|driver|lift)\b/;
const THIRD_PARTY_PREDICATE =
  /^(?:\w+ ){0,3}(?:recommend\w+|referred|suggested|driv(?:es?|ing)|babysit\w*|paying|(?:the|my|our) car)\b/;
const THIRD_PARTY_PREFIX =
  /\b(?:(?:pick|drop)(?:p?ing)? (?:up|off)|collect|(?:ride|lift) (?:from|with)|(?:referred|recommended) by)$/;
const SENDER_CLAIM =
  /\b(?:(?:put|fit|squeeze|get|pencil|sign) me (?:down|in|up)|(?:book|schedule) me|for myself|im (?:over)?due)\b/;
const FIRST_PERSON = /\b(?:i|im|id|ill|ive|me|(?:book|schedule) my)\b/;
const SUBORDINATOR = /\b(?:while|when|once|until|after|before|with)$/;
/** Only a preposition, a particle or a time follows the name, so it is the subject of no verb. */
const VERBLESS_PREDICATE =
  /^(?:$|\d|(?:at|on|for|in|too|instead|please|not|next|this|tomorrow|\w+day)\b)/;
const ATTENDEE_PRONOUN =
  /\b(?:for|book|get|bring|put|fit|see|move|cancel) (?:him|her|his|hers|them)\b|\b(?:s?he|they) (?:needs?|wants?|come|be seen)\b/;

/** Classifies a person by the clause around `mention`. `requestText` is the request's corrected text. */
export function classifyPersonRole(
  tokens: Token[],
  { start, end, isPossessive }: NameMention,
  requestText: string,
): PersonRole {
  if (ATTENDEE_PRONOUN.test(requestText)) return "attendee";
  const before = joinTokens(tokens.slice(Math.max(0, start - 3), start), "word");
  const after = tokens
    .slice(end)
    .map(({ prefix, word }) => prefix + word)
    .join("");
  const predicate = after.split(CLAUSE_BOUNDARY, 1).join("").trim();
  if (!isPossessive && THIRD_PARTY_PREFIX.test(before)) return "third_party";
  if (ATTENDEE_PREFIX.test(before)) return "attendee";
  const hasSenderClaim = SENDER_CLAIM.test(requestText);
  if (isPossessive || ATTENDEE_PREDICATE.test(predicate))
    return hasSenderClaim ? "uncertain" : "attendee";
  if (SENDER_OBJECT_PREDICATE.test(predicate) || THIRD_PARTY_PREDICATE.test(predicate))
    return "third_party";
  const competesWithSender = FIRST_PERSON.test(requestText) && !VERBLESS_PREDICATE.test(predicate);
  return hasSenderClaim || competesWithSender || SUBORDINATOR.test(before)
    ? "uncertain"
    : "attendee";
}
