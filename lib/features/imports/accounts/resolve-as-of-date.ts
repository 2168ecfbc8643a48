import { formatDate } from "@/lib/shared/time/format-time";
import type { CellFormats } from "../cells/import-field";
import { parseDateCell } from "../cells/parse-date";
import { addQuestion, type ImportFindings } from "../import-findings";
import type { ImportOptions } from "../import-options";

const AS_OF_PATTERN =
  /\b(?:as[ -]?(?:of|at|on)(?: date)?|age?ing date|aged (?:on|to|through)|(?:period|month|year) end(?:ing|ed)|balances? (?:on|at|through))\b[:\s]*(.+)/i;
const MAX_DATE_WORDS = 5;

/** Returns every date that the title can mean: two for 03/04/2026 without a `dateOrder`. */
function listTitleDates(titleLines: string[], formats: CellFormats): string[] {
  const orders = formats.dateOrder ? [formats.dateOrder] : (["month-first", "day-first"] as const);
  for (const line of titleLines) {
    const words = AS_OF_PATTERN.exec(line)?.[1]?.split(/\s+/) ?? [];
    // Other text can follow the date, so the longest prefix that parses is used.
    for (let wordCount = MAX_DATE_WORDS; wordCount > 0; wordCount--) {
      const text = words
        .slice(0, wordCount)
        .join(" ")
        .replace(/[.,;)]+$/, "");
      const dates = orders
        .map((dateOrder) => parseDateCell(text, { ...formats, dateOrder }))
        .filter((date) => typeof date === "string");
      const pastDates = dates.filter((date) => date <= formats.today);
      if (dates.length > 0) return [...new Set(pastDates.length > 0 ? pastDates : dates)];
    }
  }
  return [];
}

interface AsOfInput {
  titleLines: string[];
  options: ImportOptions;
  formats: CellFormats;
  /** A script's date is today by default. An upload has no default. */
  isUpload: boolean;
}

/** Returns the date of the file's balances, or null after adding a question to `findings`. */
export function resolveAsOfDate(
  { titleLines, options, formats, isUpload }: AsOfInput,
  findings: ImportFindings,
): string | null {
  const { asOf, asOfSource } = options;
  const titleDates = listTitleDates(titleLines, formats);
  const [titleDate] = titleDates;
  const titleText = titleDates.map((date) => formatDate(date)).join(" or ");

  if (asOf !== undefined && asOfSource !== "title") {
    if (!titleDate || titleDates.includes(asOf) || asOfSource === "option") return asOf;
    addQuestion(findings, {
      option: "asOfSource",
      message: `The file's title says that it is as of ${titleText}, but you gave ${formatDate(asOf)}. Which is right?`,
      input: "one",
      choices: [
        { value: "title", label: `${titleText}, as the file says` },
        { value: "option", label: formatDate(asOf) },
      ],
    });
    return null;
  }
  if (asOf !== undefined && titleDates.includes(asOf)) return asOf;
  if (titleDate && titleDates.length === 1) return titleDate;
  if (!titleDate && (asOf !== undefined || !isUpload)) return asOf ?? formats.today;
  addQuestion(findings, {
    option: "asOf",
    message: titleDate
      ? `The date in the file's title could be ${titleText}. On what day were its balances true?`
      : "The file does not say when it was made. On what day were its balances true?",
    input: "date",
    choices: [],
  });
  return null;
}
