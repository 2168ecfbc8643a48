// An aging bucket gives a range of ages. A charge gets the lowest, so it is never overdue too early.
import { addDays } from "@/lib/shared/time/calendar-date";

/** `maxDays` is null for an open-ended bucket. */
type BucketRange =
  | { kind: "current" | "older" }
  | { kind: "range"; minDays: number; maxDays: number | null }
  | { kind: "single"; days: number };

/** The date from which a report counts its buckets' days. */
export type AgingBasis = "due_date" | "service_date";

export interface AgingSchedule {
  basis: AgingBasis;
  /** The lowest age in each bucket, in the order of the bucket names. Null for "Current". */
  minDays: (number | null)[];
}

const FILLER_PATTERN =
  /\b(?:bal(?:ance)?|amount|amt|aged?|age?ing|ar|days?|d|old|past|due|overdue|late|from|usd)\b/g;
const UNIT_PATTERN = /\b(?:(months?|mos?|mths?)|(weeks?|wks?)|(years?|yrs?))\b/;

/** Returns null if `name` is not the name of an aging bucket. */
export function parseBucketName(name: string): BucketRange | null {
  const words = name
    .replace(/([a-z])([A-Z\d])|(\d)([a-zA-Z])/g, "$1$3 $2$4")
    .toLowerCase()
    .replace(/^bal(?=over)/, "bal ")
    .replace(/[_()[\]$:]|a\/r/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  if (/^(?:current|not (?:yet )?(?:over)?due|future|(?:coming|not past) due)$/.test(words))
    return { kind: "current" };
  if (words === "older") return { kind: "older" };

  const [unit, months, weeks] = UNIT_PATTERN.exec(words) ?? [];
  const unitDays = unit ? (months ? 30 : weeks ? 7 : 365) : 1;
  const text = words
    // A spreadsheet saves the column name 1-30 as a date.
    .replace(/^(?:30-jan|jan-30)$/, "1-30")
    .replace(new RegExp(UNIT_PATTERN, "g"), "")
    .replace(/^current\b/, "")
    .replace(FILLER_PATTERN, "")
    .replace(/\s+/g, " ")
    .trim();
  const [first, second] = (text.match(/\d+/g) ?? []).map((digits) => Number(digits) * unitDays);
  if (first === undefined || first > 3_650) return null;
  const shape = text.replace(/\d+/g, "N").replaceAll(" ", "");
  if (second !== undefined)
    return first < second && /^N(?:[-–—]>?|to|through|thru)?N$/.test(shape)
      ? { kind: "range", minDays: first, maxDays: second }
      : null;
  if (/^(?:<=?|≤|under|lessthan|upto)N$|^N(?:or|and)(?:less|under)$/.test(shape))
    return { kind: "range", minDays: 0, maxDays: first };
  if (/^(?:>|over|above|(?:more|older|greater)than)N$/.test(shape))
    return { kind: "range", minDays: first + 1, maxDays: null };
  if (/^(?:>=|≥)N$|^N(?:\+|plus|-?>|(?:and|or|&)?(?:over|more|older|above|up))$/.test(shape))
    return { kind: "range", minDays: first, maxDays: null };
  return shape === "N" ? { kind: "single", days: first } : null;
}

const MONTH_NAMES =
  "january february march april may june july august september october november december".split(
    " ",
  );

/** Parses "February", "Feb 2027", "Feb-27", and the first of a month, which a workbook stores for these. */
export function parseMonthName(name: string): { month: number; year: number | null } | null {
  const [, isoYear, isoMonth] = /^(\d{4})-(0[1-9]|1[0-2])(?:-01)?$/.exec(name) ?? [];
  if (isoYear) return { month: Number(isoMonth), year: Number(isoYear) };
  const [, word, digits] = /^([a-z]{3,9})\.?(?:[ '-]+((?:20)?\d\d))?$/i.exec(name) ?? [];
  const month = word ? MONTH_NAMES.findIndex((each) => each.startsWith(word.toLowerCase())) + 1 : 0;
  if (month === 0 || parseBucketName(name)) return null;
  return { month, year: digits ? 2000 + Number(digits.slice(-2)) : null };
}

/** Returns the ages on `asOf` of the days in the month `name`. With no year, it is the latest such month. */
function parseMonthRange(name: string, asOf: string): BucketRange | null {
  const parsed = parseMonthName(name);
  if (!parsed) return null;
  const { month } = parsed;
  const year = parsed.year ?? Number(asOf.slice(0, 4)) - (month > Number(asOf.slice(5, 7)) ? 1 : 0);
  const getAge = (dayMs: number): number => (Date.parse(asOf) - dayMs) / 86_400_000;
  const maxDays = getAge(Date.UTC(year, month - 1, 1));
  if (maxDays < 0) return { kind: "current" };
  return { kind: "range", minDays: Math.max(getAge(Date.UTC(year, month, 0)), 0), maxDays };
}

/**
 * The basis is the due date only if the file shows it: by its words, or by a "Current" bucket beside
 * one that starts at day 0 or 1. The service date is the default, because it gives later due dates.
 */
export function buildAgingSchedule(
  names: string[],
  titleLines: string[],
  asOf: string,
): AgingSchedule {
  const ranges = names.map((name) => parseBucketName(name) ?? parseMonthRange(name, asOf));
  const hasCurrent = ranges.some((range) => range?.kind === "current");
  const hasFirstRange = ranges.some((range) => range?.kind === "range" && range.minDays <= 1);
  const upperBounds = ranges.flatMap((range) =>
    range?.kind === "range" ? (range.maxDays ?? []) : range?.kind === "single" ? range.days : [],
  );
  const getDayAfter = (limit: number): number =>
    Math.max(-1, ...upperBounds.filter((days) => days < limit)) + 1;
  const minDays = ranges.map((range) => {
    if (range?.kind === "range") return range.minDays;
    // In "Current, 30, 60" a number is a lower bound. In "30, 60, 90" it is an upper bound.
    if (range?.kind === "single")
      return hasCurrent || hasFirstRange ? range.days : getDayAfter(range.days);
    return range?.kind === "older" ? getDayAfter(Infinity) : null;
  });

  const title = titleLines.join("\n");
  // Beside calendar months, "Current" can be the month of `asOf` instead of what is not yet due.
  const hasMonths = names.some(parseMonthName);
  const isFromDueDate =
    !/\b(?:by|from) (?:invoice|service|transaction) date/i.test(title) &&
    ((hasCurrent && hasFirstRange && !hasMonths) ||
      /\b(?:by|from) due date/i.test(title) ||
      names.some((name) => /\d/.test(name) && /past due|overdue|late/i.test(name)));
  return { basis: isFromDueDate ? "due_date" : "service_date", minDays };
}

/** Returns the latest dates that a charge in the bucket can have. `dueDays` is the payment term. */
export function calculateBucketDates(
  basis: AgingBasis,
  minDays: number | null,
  { asOf, dueDays }: { asOf: string; dueDays: number },
): { serviceDate: string; dueDate: string } {
  const serviceDate = addDays(asOf, -(minDays ?? 0));
  const isPastDue = basis === "due_date" && minDays !== null;
  return { serviceDate, dueDate: isPastDue ? serviceDate : addDays(serviceDate, dueDays) };
}
