import { z } from "zod";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String.raw`(?<month>${MONTHS.join("|")})[a-z]{0,6}\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;

const DATE_PATTERNS = [
  String.raw`${YEAR}-(?<month>\d\d)-${DAY}`,
  String.raw`(?<month>\d\d?)[/.-]${DAY}[/.-]${YEAR}`,
  `${MONTH} ${DAY},? ${YEAR}`,
  `${DAY} (?:of )?${MONTH},? ${YEAR}`,
].map((pattern) => new RegExp(String.raw`\b${pattern}\b`, "i"));

const BIRTH_KEYWORD_PATTERN = /\b(?:born|dob|birth(?:day|date)?)\b/i;

/**
 * Extracts a date of birth as YYYY-MM-DD, and returns the `rest` of `message`. A date counts only if
 * `message` labels it or `rest` is only a number, so that "I paid 1200 on 3/4/2026" is not an answer.
 */
export function parseBirthDate(message: string): { dateOfBirth?: string; rest: string } {
  for (const pattern of DATE_PATTERNS) {
    const { year, month = "", day = "" } = pattern.exec(message)?.groups ?? {};
    if (year === undefined) continue;
    const monthNumber = MONTHS.indexOf(month.toLowerCase()) + 1 || Number(month);
    const dateOfBirth = `${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`;
    const rest = message.replace(pattern, " ; ");
    const isAnswer =
      BIRTH_KEYWORD_PATTERN.test(rest) || /^\P{L}*\d\P{L}*$/u.test(rest.replace(/\band\b/i, ""));
    if (isAnswer && z.iso.date().safeParse(dateOfBirth).success) return { dateOfBirth, rest };
  }
  return { rest: message };
}
