import { maskSecrets, TEXT_MASK } from "./mask-secrets";

/** Twelve digits or more, however they are grouped: a card or a bank account, and no phone number. */
const LONG_NUMBER = /\d(?:[\s.-]{0,3}\d){11,}/;
const SPOKEN_DIGITS =
  /(?:\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|\d)\b[\s,-]{0,3}){4}/i;

/** A reference, or digit groups with their separators, so that a number is never masked in part. */
const NUMERIC_TOKEN =
  /\b[a-z]{3}-(?=\d{0,7}[a-z]|\d{8})[a-z\d]{8}\b|[$€£]?\d+(?:[.,:/\p{Pd}]\d+)*/giu;

const YEAR = String.raw`20[2-9]\d`;

/** Tokens with four consecutive digits that cannot be an account's digits or a ZIP code. */
const ALLOWED_TOKEN_PATTERNS = [
  // A reference.
  /^[a-z]/i,
  // An amount, or a range of amounts.
  /^[$€£]\d+(?:,\d{3})*(?:\.\d\d?)?(?:-[1-9]\d{0,3})?$|^\d+[.,]\d\d?$/,
  // A year or a range of years, and a date in either order.
  new RegExp(String.raw`^${YEAR}(?:[/-]${YEAR}|(?:[./-]\d\d?){1,2})?$`),
  /^\d\d?[./-]\d\d?[./-](?:19|20)\d\d$|^\d\d?[/-]20[2-9]\d$/,
  // A phone number.
  /^(?:\d{1,3}[.-])?(?:\d{3}[.-])?\d{3}[.-]\d{4}$/,
];

/** Precedes the last group of a phone number that is written with spaces. */
const PHONE_PREFIX_PATTERN = /\b\d{3}\)? \d{3} $/;

const SECRET_KEYWORD_PATTERN =
  /\b(zip|post(al)? ?code|last (four|4|name)|end(s|ing) (in|with)|account (number|no)|(statement|claim) code|card|cvv|cvc|expir|ssn|social security|dob\b|of birth|birth ?da|born\b|verif)/i;

/** Has one capture group, so `split` puts the amounts at odd indexes. */
const AMOUNT =
  /([$€£] ?\d{1,6}(?:,\d{3})?(?:\.\d\d)?(?![ -]?\d)|(?<!\d[ ,.-]?)\b\d{1,6}(?:,\d{3})?(?:\.\d\d)? (?:dollars|euros|pounds|(?:a|per) month)\b)/i;

function maskUnrecognizedNumbers(text: string): string {
  return text.replace(NUMERIC_TOKEN, (token, index: number) => {
    const isReadable =
      !/\d{4}/.test(token) ||
      ALLOWED_TOKEN_PATTERNS.some((pattern) => pattern.test(token)) ||
      (token.length === 4 && PHONE_PREFIX_PATTERN.test(text.slice(Math.max(0, index - 12), index)));
    return isReadable ? token : TEXT_MASK;
  });
}

/**
 * Masks a customer's `text` for storage. If it mentions a secret, every number but an amount of
 * money is masked. Otherwise dates, times and phone numbers are kept too.
 */
export function maskFreeText(text: string, isKnownSecret = false): string {
  const plain = text.normalize("NFKC");
  const isSecret =
    isKnownSecret ||
    [SECRET_KEYWORD_PATTERN, LONG_NUMBER, SPOKEN_DIGITS].some((pattern) => pattern.test(plain));
  const mask = isSecret ? maskSecrets : maskUnrecognizedNumbers;
  return plain
    .split(AMOUNT)
    .map((part, index) => (index % 2 === 0 ? mask(part) : part))
    .join("");
}
