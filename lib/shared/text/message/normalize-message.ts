import { normalizeNumbers } from "./normalize-numbers";
import { CONSUMED_PLACEHOLDER } from "./patterns";

/** Chat rejects longer messages. Truncating here bounds the work for other callers. */
const MAX_CHARACTERS = 2000;

/** Digit sequences that are never a date, a time or an amount. */
const IDENTIFIER_PATTERNS = [
  // Email and web addresses.
  /(?<!\S)\S+@[a-z]\S*\.\S+|\bhttps?:\S+/g,
  // References such as APT-7K3M9QXD.
  /\b[a-z]{3}-(?=[a-z]{0,7}\d|[^\Waeiou]{8})[a-z\d]{8}\b/g,
  // Phone numbers, with or without an area code.
  /(?:\+?\b1[ .-]?)?(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b|\b\d{3}-\d{4}\b|\+\d[\d -]{7,16}\d/g,
  // Card numbers, ZIP+4 and account numbers.
  /\b\d{4}(?:[ -]\d{4}){2,3}\b|\b\d{5}-\d{4}\b|\b\d{7,}\b/g,
];

const SPELLING_REPLACEMENTS: [RegExp, string][] = [
  [/\bo ?["'`]? ?clock\b/g, " oclock"],
  // Without its apostrophe, "we'd" would be a Wednesday.
  [/\bwe['‘’`]d\b/g, "we would"],
  // Apostrophes are often omitted, so patterns match only "cant" and "thats".
  [/['‘’`]/g, ""],
  [/\bcan ?not\b/g, "cant"],
  [/\bwill not\b/g, "wont"],
  [/\b(do|does|did|is|was|have|could|would) not\b/g, "$1nt"],
  [/\b(that|it|what) is\b/g, "$1s"],
  [/\bi am\b/g, "im"],
  [/(?<![a-z])([ap]) ?\. ?m\b(?: ?\.)?/g, "$1m"],
  [/(\d)([ap]m)\b/g, "$1 $2"],
  [/\b(dr|mr|mrs|ms|tues?|thurs?|jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec)\./g, "$1 "],
  [/\b(?:tom+or+ow?|tmrw?|tmw|tomo[zr]?|tomm?or?ro|2mo?ro|2mor+ow?)\b/g, "tomorrow"],
  [/\bafter noon\b/g, "afternoon"],
  [/\b(?:appts?|ap+oi?n?t\w{0,2}m\w{1,2}ts?)\b/g, "appointment"],
  [/(?<=-\d\d)t(?=\d\d:)/g, " "],
  [/@/g, " at "],
];

/** Lowercases `message`, applies `SPELLING_REPLACEMENTS` and removes identifiers. */
function normalizeMessage(message: string): string {
  // NFKC can expand text by a factor of 18, so it is truncated again afterward.
  let text = message.slice(0, MAX_CHARACTERS).normalize("NFKC").slice(0, MAX_CHARACTERS);
  text = text.toLowerCase().replace(/[‐-―]/g, "-").replace(/\s+/g, " ");
  for (const identifier of IDENTIFIER_PATTERNS)
    text = text.replace(identifier, CONSUMED_PLACEHOLDER);
  for (const [variant, spelling] of SPELLING_REPLACEMENTS) text = text.replace(variant, spelling);
  return text.replace(/ +/g, " ").trim();
}

/** The input format of every parser and pattern. */
export function toCanonicalText(message: string): string {
  return normalizeNumbers(normalizeMessage(message));
}
