import { CODE_ALPHABET, normalizeCode, STATEMENT_CODE_LENGTH } from "./reference";

const NUMBER_WORDS_BELOW_TWENTY =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const VALUES_BY_WORD = new Map<string, number>([
  ...NUMBER_WORDS_BELOW_TWENTY.map((word, value) => [word, value] as const),
  ...TENS_WORDS.map((word, index) => [word, 20 + index * 10] as const),
  ...["oh", "o", "nought"].map((word) => [word, 0] as const),
]);
const REPEAT_COUNTS_BY_WORD = new Map([
  ["double", 2],
  ["triple", 3],
]);
const SCALES_BY_WORD = new Map([
  ["hundred", 100],
  ["thousand", 1000],
]);

/** Ignored around a number. Any other word makes parsing fail. */
const FILLER_WORDS = new Set(
  "and dash hyphen um uh er it s its is that thats the my zip code ends ending in with number".split(
    " ",
  ),
);

/** "four thousand three hundred twenty-one" and "forty-three hundred": one quantity, not a row of digits. */
function parseQuantity(words: string[]): string | null {
  let [total, group] = [0, 0];
  for (const word of words) {
    const scale = SCALES_BY_WORD.get(word);
    const value = VALUES_BY_WORD.get(word);
    // Only single hundreds can follow the thousands.
    const fits = total === 0 || (scale === 100 && group < 10);
    if (scale !== undefined && group > 0 && group < scale && fits) {
      [total, group] = scale === 1000 ? [total + group * scale, 0] : [total, group * scale];
    } else if (value && group % (value < 10 ? 10 : 100) === 0 && group % 100 !== 10) {
      group += value;
    } else {
      return null;
    }
  }
  return String(total + group);
}

function parseDigitSequence(words: string[]): string | null {
  let digits = "";
  for (let index = 0; index < words.length; index += 1) {
    const [word = "", next = ""] = words.slice(index, index + 2);
    const value = VALUES_BY_WORD.get(word);
    const nextDigit = /^\d$/.test(next) ? Number(next) : (VALUES_BY_WORD.get(next) ?? 10);
    const times = REPEAT_COUNTS_BY_WORD.get(word);
    if (times !== undefined && nextDigit < 10) {
      digits += String(nextDigit).repeat(times);
      index += 1;
    } else if (value !== undefined && value >= 20 && nextDigit > 0 && nextDigit < 10) {
      digits += String(value + nextDigit);
      index += 1;
    } else if (value !== undefined || /^\d+$/.test(word)) {
      digits += value === undefined ? word : String(value);
    } else {
      return null;
    }
  }
  return digits;
}

/** Parses transcribed digits: "4 3 2 1", "43-21.", "forty-three twenty-one", "double five". */
export function parseSpokenDigits(spoken: string): string | null {
  const tokens =
    spoken
      .normalize("NFKC")
      .toLowerCase()
      .match(/\d+|[\p{L}\p{N}]+/gu) ?? [];
  const words = tokens.filter((word) => !FILLER_WORDS.has(word));
  if (words.length === 0) return null;
  return words.some((word) => SCALES_BY_WORD.has(word))
    ? parseQuantity(words)
    : parseDigitSequence(words);
}

/** Pads a JSON number to `length`, since it has no leading zeros. */
function toDigitString(input: string | number, length: number): string | null {
  if (typeof input === "string") return parseSpokenDigits(input);
  return Number.isSafeInteger(input) && input >= 0 ? String(input).padStart(length, "0") : null;
}

/** The last four digits, also of a whole account number. */
export function parseLast4(input: string | number): string | null {
  const digits = toDigitString(input, 4);
  return digits !== null && digits.length >= 4 ? digits.slice(-4) : null;
}

/** Five digits, also from ZIP+4, and from "2139" without its leading zero. */
export function parseZipCode(input: string | number): string | null {
  const digits = toDigitString(input, 5);
  if (digits === null || ![4, 5, 8, 9].includes(digits.length)) return null;
  return (digits.length % 4 === 0 ? `0${digits}` : digits).slice(0, 5);
}

const STATEMENT_CODE = new RegExp(`^[${CODE_ALPHABET}]{${STATEMENT_CODE_LENGTH}}$`);

/** Accepts any case and separators, and digits as words: "b c seven 4 dash …". */
export function parseStatementCode(input: string | number): string | null {
  const words =
    String(input)
      .normalize("NFKC")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const code = normalizeCode(
    words
      .filter((word) => word !== "dash" && word !== "hyphen")
      .map((word) => VALUES_BY_WORD.get(word) ?? word)
      .join(""),
  );
  return STATEMENT_CODE.test(code) ? code : null;
}
