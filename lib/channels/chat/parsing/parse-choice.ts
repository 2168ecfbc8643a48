import { compilePattern, CONSUMED_PLACEHOLDER } from "@/lib/shared/text/message/patterns";
import { selectEntityMatch } from "@/lib/shared/text/message/select-entity-match";
import { MONTH, WEEKDAY } from "./calendar";
import { DISCOURSE_MARKERS } from "./words/word-classes";

interface ParsedChoice {
  ordinal?: number;
  number?: number;
  /** The text without the selection, so that "the 4th one" is not also parsed as a date. */
  rest: string;
}

const OPTION_NOUN = /one|option|choice|slot|time|plan|offer|opening|appointment|available/;
const ORDINAL_PATTERN = compilePattern`\b(?:the )?(?:(\d\d?)th|last|latest|earliest) ${OPTION_NOUN}\b|(?:\b(?:option|choice|number|slot|plan) #?|#)(\d\d?)\b(?![:./]\d| [ap]m| oclock| in the)`;
/** "My first appointment" and "last time" are about the past. */
const ORDINAL_EXCLUSION = /^(?!the )\w+ (?:time|appointment)$/;

/** "March 3rd appointment" and "the 13th appointment" are dates. */
const DATED_APPOINTMENT = compilePattern`(?<=\b(?:${MONTH}|${WEEKDAY}) )(?:the )?\d\d?th appointment|\b(?:the )?(?:[6-9]|\d\d)th appointment`;
/** Without options, these request the earliest slot. */
const EARLIEST_SLOT = /earliest|1th (?:available|opening|slot)/;

/** Words that are ignored around a short answer. */
const FILLER_WORDS =
  /\b(?:please|thanks|thank you|ok|okay|yes|no|actually|just|ill take|ill have|lets do|go with|i want|id like|works|(?:is )?(?:fine|good)|instead|again|then|so|well|(?:al|all )?right|sure|yeah|maybe|i guess)\b|[,!?]|\.(?!\d)/g;
const REPLACED_NUMBER = /\b(?:instead of|rather than|not) \d{1,6}\b/g;
const QUANTITY = /(?<![\d:/.-])\b\d{1,6}(?:\.\d\d?)?\b(?![:/-]\d)/g;
/** No option list is longer. A larger number is an amount or a verification answer. */
const MAX_ORDINAL = 99;

/** Parses a list position. If `hasOptions` is true, "the second" alone is a position, not a date. */
export function parseChoice(text: string, hasOptions: boolean): ParsedChoice {
  const stripped = text
    .replace(REPLACED_NUMBER, "")
    .replace(FILLER_WORDS, "")
    .replace(/[a-z]+/g, (word) => (DISCOURSE_MARKERS.has(word) ? "" : word))
    .trim();
  if (/^\d{1,6}(?:\.\d\d?)?$/.test(stripped)) {
    const number = Number(stripped);
    // Without options, "3 instead of 2" may correct an hour or a count.
    if (!hasOptions && text.search(REPLACED_NUMBER) >= 0) return { number, rest: `at ${stripped}` };
    const isPosition = /^[1-9]\d*$/.test(stripped) && number <= MAX_ORDINAL;
    return { number, ordinal: isPosition ? number : undefined, rest: "" };
  }
  if (/^(?:the )?last$/.test(stripped)) return { ordinal: -1, rest: "" };
  const bareOrdinal = hasOptions ? /^(?:the )?(\d\d?)th$/.exec(stripped) : null;
  if (bareOrdinal) return { ordinal: Number(bareOrdinal[1]), rest: "" };

  const dateIndexes = new Set([...text.matchAll(DATED_APPOINTMENT)].map(({ index }) => index));
  const positions = [...text.matchAll(ORDINAL_PATTERN)].filter(
    ({ 0: matchedText, index }) =>
      !dateIndexes.has(index) && (hasOptions || !EARLIEST_SLOT.test(matchedText)),
  );
  const matches = positions
    .filter(([matchedText]) => !ORDINAL_EXCLUSION.test(matchedText))
    .map(({ 0: matchedText, 1: nth, 2: numbered, index }) => ({
      value: Number(nth ?? numbered ?? (matchedText.includes("earliest") ? 1 : -1)),
      start: index,
      end: index + matchedText.length,
      weight: 0,
    }));
  return {
    ordinal: selectEntityMatch(text, matches)?.value,
    rest: positions.reduceRight(
      (rest, { 0: { length }, index }) =>
        rest.slice(0, index) + CONSUMED_PLACEHOLDER + rest.slice(index + length),
      text,
    ),
  };
}

/** `text` must already have its dates, times and amounts removed. */
export function parseQuantity(text: string): number | undefined {
  const matches = [...text.matchAll(QUANTITY)].map(({ 0: digits, index }) => ({
    value: Number(digits),
    start: index,
    end: index + digits.length,
    weight: 0,
  }));
  return selectEntityMatch(text, matches)?.value;
}
