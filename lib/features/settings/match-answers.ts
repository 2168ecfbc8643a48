import { distance } from "fastest-levenshtein";
import type { BusinessAnswer } from "@/lib/platform/settings/business-settings";

/** Words of a topic such as "Where to park" that do not identify it. */
const STOP_WORDS = new Set(
  "a an the and or of to for in on at with about i we you my our your do does is are can how what where when".split(
    " ",
  ),
);

/** Lowercase words without stop words, diacritics or a plural suffix. */
function tokenizeText(text: string): string[] {
  const plainText = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  return (plainText.match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => (word.length > 3 ? word.replace(/ies$/, "y").replace(/(?<!s)s$/, "") : word));
}

const sortLetters = (word: string): string => Array.from(word).sort().join("");

/** Allows one edit or transposition from 6 letters, and two edits from 9. */
function isSimilarWord(typed: string, expected: string): boolean {
  if (typed === expected) return true;
  if (expected.length < 6 || typed.length < 5 || typed[0] !== expected[0]) return false;
  const maxEdits = expected.length >= 9 || sortLetters(typed) === sortLetters(expected) ? 2 : 1;
  return distance(typed, expected) <= maxEdits;
}

interface AnswerMatches {
  answers: BusinessAnswer[];
  /** True if `question` has no words but the matched ones. */
  isTopicOnly: boolean;
}

/**
 * The answers that have a topic or keyword phrase whose words are all in `question`. An answer is
 * omitted if another one matches the same words and more.
 */
export function matchAnswers(answers: BusinessAnswer[], question: string): AnswerMatches {
  const words = tokenizeText(question);
  const matches = answers
    .map((answer) => {
      const phrases = `${answer.topic},${answer.keywords}`.split(/[,;\n]| and | or /i);
      const indexes = phrases.flatMap((phrase) => {
        const phraseIndexes = tokenizeText(phrase).map((expected) =>
          words.findIndex((typed) => isSimilarWord(typed, expected)),
        );
        return phraseIndexes.includes(-1) ? [] : phraseIndexes;
      });
      return { answer, indexes: new Set(indexes) };
    })
    .filter(({ indexes }) => indexes.size > 0);
  const bestMatches = matches.filter(
    ({ indexes }) =>
      !matches.some(
        (other) => other.indexes.size > indexes.size && indexes.isSubsetOf(other.indexes),
      ),
  );
  return {
    answers: bestMatches.map(({ answer }) => answer),
    isTopicOnly: words.every((_word, index) => matches.some(({ indexes }) => indexes.has(index))),
  };
}
