import { parseSpokenDigits } from "../parse-digits";
import { compilePattern } from "./patterns";

const UNIT = /one|two|three|four|five|six|seven|eight|nine/;
const TEEN = /ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen/;
const TENS = /(?:twen|thir|for|fif|six|seven|eigh|nine)ty/;
const BELOW_100 = compilePattern`${TENS}(?:[ -]${UNIT}\b)?|${TEEN}|${UNIT}`;
const BELOW_1000 = compilePattern`${BELOW_100}(?: hundred(?:(?: and)? ${BELOW_100}\b)?)?`;
/** Matches one number, so that "four thirty" stays two numbers and can be parsed as a time. */
const CARDINAL = compilePattern`\b${BELOW_1000}(?: thousand(?:(?: and)? ${BELOW_1000}\b)?)?\b`;

/** In "two-thirty", the hyphen does not denote a range. */
const HYPHENATED_TIME = compilePattern`\b(${UNIT}|ten|eleven|twelve)-(?=fifteen|${TENS})`;

const ORDINALS = (
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth " +
  "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
).split(" ");
const ORDINAL = new RegExp(`\\b(?:(twenty|thirty)[ -])?(${ORDINALS.join("|")})\\b`, "g");

/** "One" is a pronoun in "the early one" and "one of them", unless a unit follows it. */
const PRONOUN_PREFIX =
  /(?:\b(?:the|that|this|which|another|any|no|last|next|like|want|need|have|book|get|there|earl\w+|late\w*|other|new|wrong|same|appointment|provider)|\d(?:st|nd|rd|th)?|day|\d [ap]m|the (?:morning|afternoon|evening)) $/;
const PRONOUN_SUFFIX = /^ (?:of|for|at|with|that|more|moment|sec\w*|question|thing)\b/;
const NUMBER_SUFFIX = /^ (?:[ap]m|oclock|fifteen|thirty|forty|payment|dollar|week|month)/;

function isPronoun(text: string, index: number): boolean {
  const after = text.slice(index + "one".length, index + 20);
  if (NUMBER_SUFFIX.test(after)) return false;
  const before = text.slice(Math.max(0, index - 20), index);
  if (/\b(?:at|around|after|before|until|past) $/.test(before) && !after.startsWith(" of"))
    return false;
  return PRONOUN_PREFIX.test(before) || PRONOUN_SUFFIX.test(after);
}

/** Converts number words to digits. Every ordinal gets "th", because only patterns read the result. */
export function normalizeNumbers(text: string): string {
  return text
    .replace(/\b(?:a|one|on) second\b(?! of)/g, "a moment")
    .replace(HYPHENATED_TIME, "$1 ")
    .replace(/\bthirtieth\b/g, "30th")
    .replace(ORDINAL, (_, tens: string | undefined, word: string) => {
      return `${Number(parseSpokenDigits(tens ?? "zero")) + ORDINALS.indexOf(word) + 1}th`;
    })
    .replace(/\ba (?=hundred|thousand)/g, "one ")
    .replace(CARDINAL, (words: string, index: number, whole: string) =>
      words === "one" && isPronoun(whole, index) ? words : (parseSpokenDigits(words) ?? words),
    )
    .replace(/(\d)(?:st|nd|rd| th)\b/g, "$1th");
}
