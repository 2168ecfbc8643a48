import { parseLast4, parseSpokenDigits, parseZipCode } from "../parse-digits";
import { normalizeCode, STATEMENT_CODE_PATTERN } from "../reference";
import { parseBirthDate } from "./parse-birth-date";

interface ParsedVerificationAnswers {
  last4?: string;
  zip?: string;
  dateOfBirth?: string;
  statementCode?: string;
}
type AnswerField = "last4" | "zip";

/** Consecutive digit tokens, and the answer field that labels them. */
interface DigitSequence {
  tokens: string[];
  label?: AnswerField;
}

const MAX_CHARACTERS = 2000;
/** Numbers that are not answers. Submitting one would consume a verification attempt. */
const IGNORED_NUMBER_PATTERNS = [
  // Money.
  /[$€£] ?[\d,.]+|\b\d{1,6} (?:dollars|a month)/g,
  // Dates and times.
  /\b\d\d?[:/]\d\d?(?:\/\d+)?|\b\d{4}-\d\d-\d\d\b/g,
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?(?:st|nd|rd|th)?,? )?(?:19|20)\d\d\b/g,
  // Phone numbers, card numbers and references.
  /\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b/g,
  /\b\d{4}(?:[ -]?\d{4}){3}\b/g,
  /\b[a-z]{3}-(?=\d{0,7}[a-z])[a-z\d]{8}\b/g,
];
/** "Last four" and "4 digits" are labels, not digits of the answer. */
const LAST4_LABEL = /\b(?:last|final) ?(?:four|4)\b(?: digits)?|\b(?:four|4) digits\b/g;
const FIELDS_BY_KEYWORD = new Map<string, AnswerField>([
  ...["account", "acct", "ends", "ending"].map((word) => [word, "last4"] as const),
  ...["zip", "zipcode", "postal", "postcode"].map((word) => [word, "zip"] as const),
]);
/** These are numeric only next to other number words, so `parseSpokenDigits` rejects them alone. */
const MULTIPLIER_WORDS = new Set(["double", "triple", "hundred", "thousand"]);

/**
 * Whether there are 4 digits since token index `from`. If not, "0, 2, 1, 3, 9" continues past a
 * comma.
 */
function isAnswerComplete({ tokens }: DigitSequence, from: number): boolean {
  return (parseSpokenDigits(tokens.slice(from).join(" ")) ?? "").length >= 4;
}

function findDigitSequences(message: string): DigitSequence[] {
  const normalized = message.slice(0, MAX_CHARACTERS).normalize("NFKC").slice(0, MAX_CHARACTERS);
  const text = IGNORED_NUMBER_PATTERNS.reduce(
    (each, pattern) => each.replace(pattern, " ; "),
    normalized.toLowerCase(),
  )
    .replace(LAST4_LABEL, " account ")
    .replace(/\b(?:five|5) digits?\b/g, " ")
    .replace(/\b(hundred|thousand) and\b/g, "$1")
    // "Oh, it is" is not a zero.
    .replace(/^oh,(?= (?:it|my|the|sure|ok|yes|sorry|\d{4}))/, "");
  const sequences: DigitSequence[] = [];
  let label: AnswerField | undefined;
  let sequence: DigitSequence | undefined;
  let lastSeparatorIndex = 0;
  for (const token of text.match(/\d+(?:-\d+)*|[a-z]+|[;/&,.]/g) ?? []) {
    if (MULTIPLIER_WORDS.has(token) || parseSpokenDigits(token) !== null) {
      if (!sequence) sequences.push((sequence = { tokens: [], label }));
      sequence.tokens.push(token);
      label = undefined;
    } else if (token === "," || token === ".") {
      if (sequence && isAnswerComplete(sequence, lastSeparatorIndex)) sequence = undefined;
      lastSeparatorIndex = sequence?.tokens.length ?? 0;
    } else if (token !== "dash") {
      [sequence, lastSeparatorIndex] = [undefined, 0];
      const field = FIELDS_BY_KEYWORD.get(token);
      // "Account and zip are" has both labels, so the number's format decides.
      if (field) label = label && label !== field ? undefined : field;
    }
  }
  // A trailing label means that labels follow their values: "02139 is my zip".
  if (label && !sequences[0]?.label) {
    return sequences.map((each, index) => ({
      ...each,
      label: sequences[index + 1]?.label ?? label,
    }));
  }
  return sequences;
}

const isZip = (digitToken: string): boolean => /^\d{5}(?:-\d{4})?$/.test(digitToken);

/** Splits a sequence that has two space-separated answers. */
function splitDigitSequence({ tokens, label }: DigitSequence): DigitSequence[] {
  const areCompleteNumbers =
    tokens.length > 1 && tokens.every((digitToken) => /^\d{4}/.test(digitToken));
  if (areCompleteNumbers) {
    // Groups without a ZIP code form one long account number.
    if (!tokens.some(isZip)) return tokens.length > 2 || label ? [{ tokens, label }] : [];
    return tokens.map((digitToken, index) => ({
      tokens: [digitToken],
      label: index ? undefined : label,
    }));
  }
  const digits = parseSpokenDigits(tokens.join(" ")) ?? "";
  // Nine separate digits are `last4` followed by `zip`, the order of the prompt.
  if (!label && tokens.length > 2 && digits.length === 9) {
    return [{ tokens: [digits.slice(0, 4)] }, { tokens: [digits.slice(4)] }];
  }
  return [{ tokens, label }];
}

/** Assigns each number to a field by its label, or else by its format. */
export function parseVerificationAnswers(message: string): ParsedVerificationAnswers {
  const prefix = message.slice(0, MAX_CHARACTERS);
  const [code] = prefix.match(STATEMENT_CODE_PATTERN) ?? [];
  if (code !== undefined) return { statementCode: normalizeCode(code) };
  const { dateOfBirth, rest } = parseBirthDate(prefix);
  const answers: ParsedVerificationAnswers = dateOfBirth === undefined ? {} : { dateOfBirth };
  const sequences = findDigitSequences(rest).flatMap(splitDigitSequence);
  // Labeled answers are processed last, so they take precedence.
  for (const { tokens, label } of sequences.toSorted(
    (a, b) => Number(!!a.label) - Number(!!b.label),
  )) {
    const text = tokens.join(" ");
    const name = label ?? (isZip(text) || isZip(parseSpokenDigits(text) ?? "") ? "zip" : "last4");
    const value = name === "zip" ? parseZipCode(text) : parseLast4(text);
    if (value !== null) answers[name] = value;
  }
  return answers;
}

/** Whether `answers` suffice for a verification attempt. */
export function areAnswersComplete(answers: ParsedVerificationAnswers): boolean {
  const { last4, zip, dateOfBirth, statementCode } = answers;
  return statementCode !== undefined || (last4 !== undefined && (zip ?? dateOfBirth) !== undefined);
}
