import { addDays } from "@/lib/shared/time/calendar-date";
import { AmbiguousCellError, CellParseError, type CellFormats } from "./import-field";

type DateOrder = NonNullable<CellFormats["dateOrder"]>;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const YEAR_FIRST_PATTERN = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST_PATTERN = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_MONTH_NAME_PATTERN = /^(\d\d?)(?:st|nd|rd|th)?[-. ]*([a-z]{3})[a-z]*[-., ]*(\d{4}|\d\d)$/;
const MONTH_NAME_DAY_PATTERN = /^([a-z]{3})[a-z]*[-. ]+(\d\d?)(?:st|nd|rd|th)?[-, ]+(\d{4}|\d\d)$/;
const WEEKDAY_PATTERN = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+/;
const TRAILING_TIME_PATTERN = /(?:t|,? |,? at )(\d\d?:\d\d.*)$/;

/** Day 0 of a spreadsheet's serial dates. */
const SERIAL_EPOCH = "1899-12-30";

/** A two-digit year resolves to at most this many years after the current year. */
const YEARS_AHEAD = 10;

export function splitDateTime(text: string): { date: string; time: string | null } {
  const normalized = text.normalize("NFKC").toLowerCase().replace(WEEKDAY_PATTERN, "");
  return {
    date: normalized.replace(TRAILING_TIME_PATTERN, ""),
    time: TRAILING_TIME_PATTERN.exec(normalized)?.[1] ?? null,
  };
}

/** Returns "either" for an ambiguous date such as 03/04/2026, and null if the order is irrelevant. */
export function detectDateOrder(text: string): DateOrder | "either" | null {
  const [, first, separator, second] = YEAR_LAST_PATTERN.exec(splitDateTime(text).date) ?? [];
  const [firstNumber, secondNumber] = [Number(first), Number(second)];
  if (!separator || firstNumber === secondNumber || Math.min(firstNumber, secondNumber) > 12)
    return null;
  return firstNumber > 12 ? "day-first" : secondNumber > 12 ? "month-first" : "either";
}

/** Returns YYYY-MM-DD, ignoring a trailing time. */
export function parseDateCell(
  text: string,
  formats: CellFormats,
  yearsAhead = YEARS_AHEAD,
): string | CellParseError {
  const parts = parseDateParts(text, formats);
  if (parts instanceof CellParseError) return parts;
  const [parsedYear = NaN, month = NaN, day = NaN] = parts;
  const maxYear = Number(formats.today.slice(0, 4)) + yearsAhead;
  // The year of 0001-01-01 is not abbreviated.
  const isAbbreviated = parsedYear < 100 && !/\d{4}/.test(splitDateTime(text).date);
  const year = isAbbreviated ? maxYear - ((maxYear - parsedYear) % 100) : parsedYear;
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1900 && year < 2200 && date.getUTCMonth() === month - 1 && day <= 31
    ? date.toISOString().slice(0, 10)
    : new CellParseError("is not a date, such as 2026-10-15");
}

/** Returns `[year, month, day]`, which contains NaN if `text` matches no pattern. */
function parseDateParts(text: string, { dateOrder }: CellFormats): number[] | CellParseError {
  const { date } = splitDateTime(text);
  const iso = YEAR_FIRST_PATTERN.exec(date);
  if (iso) return iso.slice(1).filter(Boolean).map(Number);
  if (/^\d{5}(\.\d+)?$/.test(date))
    return addDays(SERIAL_EPOCH, parseInt(date)).split("-").map(Number);

  const [, first, , second, year] = YEAR_LAST_PATTERN.exec(date) ?? [];
  if (year) {
    const detectedOrder = detectDateOrder(text);
    if (detectedOrder === "either" && !dateOrder) {
      return new AmbiguousCellError("could have the day or the month first", "dateOrder", [
        { value: "month-first", label: "Month first: 03/04 is March 4" },
        { value: "day-first", label: "Day first: 03/04 is April 3" },
      ]);
    }
    const isDayFirst = (detectedOrder === "either" ? dateOrder : detectedOrder) === "day-first";
    return (isDayFirst ? [year, second, first] : [year, first, second]).map(Number);
  }

  const [dayFirst, nameFirst] = [
    DAY_MONTH_NAME_PATTERN.exec(date),
    MONTH_NAME_DAY_PATTERN.exec(date),
  ];
  const month = MONTHS.indexOf(dayFirst?.[2] ?? nameFirst?.[1] ?? "") + 1;
  return [Number((dayFirst ?? nameFirst)?.[3]), month, Number(dayFirst?.[1] ?? nameFirst?.[2])];
}
