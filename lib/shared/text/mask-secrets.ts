import { STATEMENT_CODE_PATTERN } from "./reference";

export const TEXT_MASK = "[hidden]";

const NUMBER_WORDS = `zero nought one two three four five six seven eight nine ten eleven twelve
  (?:thir|four|fif|six|seven|eigh|nine)teen(?:th)? (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)
  hundred thousand first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? june? july? aug(?:ust)? sep(?:t|tember)?
  oct(?:ober)? nov(?:ember)? dec(?:ember)?`.split(/\s+/);

/** Words that are masked only when adjacent to a number: "oh two one", "double five", "May third". */
const AMBIGUOUS_NUMBER_WORDS = [
  "oh",
  "o",
  "double",
  "triple",
  "may",
  "to",
  "too",
  "for",
  "won",
  "ate",
];

const buildWordPattern = (choices: string[]): string =>
  String.raw`(?<![\p{L}\p{N}'’])(?:${choices.join("|")})(?![\p{L}\p{N}'’])`;

/** Matches the whole of any word that contains a digit, since it may be a reference. */
const NUMBER_PATTERN = buildWordPattern([String.raw`\p{L}*\p{N}[\p{L}\p{N}]*`, ...NUMBER_WORDS]);
const AMBIGUOUS_WORD_PATTERN = buildWordPattern(AMBIGUOUS_NUMBER_WORDS);
const SEPARATOR_PATTERN = String.raw`[\s,./-]{1,4}`;

const SECRET_PATTERNS = [
  STATEMENT_CODE_PATTERN,
  // A reference, which need have no digit, with or without its prefix.
  /\b(?:[a-z]{3}[- ]?)?[2-9bcdfghjkmnpqrstvwxz]{4}[- ]?[2-9bcdfghjkmnpqrstvwxz]{4}\b/gi,
  // Characters spelled one at a time.
  /(?<![\p{L}\p{N}'’])[\p{L}\p{N}](?:[\s,.-]{1,2}[\p{L}\p{N}](?![\p{L}\p{N}'’])){2,}/gu,
  new RegExp(
    `(?:${AMBIGUOUS_WORD_PATTERN}${SEPARATOR_PATTERN}){0,4}${NUMBER_PATTERN}(?:${SEPARATOR_PATTERN}(?:${NUMBER_PATTERN}|${AMBIGUOUS_WORD_PATTERN}))*`,
    "giu",
  ),
  /(?<=\b(?:last name|surname|family name)(?: on the account)?(?: is|['’]s|:) )[^.,!?]+/gi,
];

/** Masked first, because `SECRET_PATTERNS` would backtrack on so long a token. */
const LONG_WORD = /\S{60,}/g;

/**
 * Masks what could be a verification answer: digits, spoken numbers, dates, references and a stated
 * last name. It also masks amounts and times.
 */
export function maskSecrets(text: string): string {
  return [LONG_WORD, ...SECRET_PATTERNS].reduce(
    (masked, pattern) => masked.replace(pattern, TEXT_MASK),
    text,
  );
}

/** Whether `text` asks for a secret. The reply is then masked whole: no pattern detects a bare name. */
export function isSecretPrompt(text: string): boolean {
  return /last name|surname|family name|birth|statement code|\bzip\b|last (four|4)|(your|the|booking) reference\?/i.test(
    text,
  );
}
