// The lines of a printed report that are not records: repeated headers, headings and footers.
import type { ImportColumn } from "../cells/detect-formats";
import type { ImportTable } from "./open-table";

export type ReportLineReason = "repeated_header" | "page_header" | "heading" | "footer";

const UNIT_PATTERN = /^(?:\(.*\)|\[.*\]|\p{Sc}|[A-Z]{3})$/u;
const PAGE_NUMBER_PATTERN = /\bpage:? \d+(?: ?(?:of|\/) ?\d+)?/gi;

const DATE = String.raw`(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\p{L}{3,9}\.? \d\d?,? \d{4}|\d\d?[- ]\p{L}{3,9},?[- ]\d{4})`;
const TIMESTAMP_PATTERN = new RegExp(
  String.raw`^(?:(?:mon|tue|wed|thu|fri|sat|sun)\p{L}*,? )?(?:${DATE}(?:(?:,? |T| at )\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)$`,
  "iu",
);

/** Each needs a digit, a colon or a phrase, so that Run Li and Page Turner are names. */
const FOOTER_PATTERN = new RegExp(
  [
    String.raw`(?:(?:report|date|data) )?(?:generated|printed|exported|created|prepared|downloaded|run)(?::| (?:on|at|by|from|for|with|date)\b| \P{L}*\d| ${DATE})`,
    String.raw`(?:as (?:of|at)|report date|print date)\b.*\d`,
    String.raw`(?:accrual|cash) basis\b`,
    String.raw`page:? \d+(?: ?(?:of|/) ?\d+)?$`,
    String.raw`\W*end of (?:report|file|list|data|export)\b`,
    String.raw`\W*(?:confidential|continued)(?:\W*$| ?[-–—:.]| (?:on|from|information|patient)\b)`,
    String.raw`(?:©|copyright |(?:source|notes?|filters?|criteria):|\*+ ?\p{L}+ \p{L}+ \p{L}+ \p{L}+)`,
    String.raw`\(?[\d,]+ (?:row|record|result|patient|client|customer|account|appointment)(?:s|\(s\))?(?: (?:affected|found|selected|exported|listed|total))?\)?\.?$`,
    String.raw`(?:(?:number of|no\. of) \p{L}+|(?:\p{L}+ )?count|rows|records)(?::? [\d,]+|:)$`,
    String.raw`(?:percent(?:age)?s?|%) of total\b`,
  ]
    .map((pattern) => `^${pattern}`)
    .join("|"),
  "iu",
);

/** A name has few uncapitalized words, and they are short: "de la", "van der". */
function isSentence(text: string): boolean {
  return /^\W*\p{Lu}.*\.$/u.test(text) && (text.match(/ \p{Ll}{4}/gu)?.length ?? 0) >= 3;
}

/** A page header has at most a left, a center and a right part. */
const MAX_PAGE_HEADER_CELLS = 3;

const isFooterText = (text: string): boolean =>
  FOOTER_PATTERN.test(text) || TIMESTAMP_PATTERN.test(text);

const toPageKey = (text: string): string =>
  text.replace(PAGE_NUMBER_PATTERN, "").replace(/\s+/g, " ").trim().toLowerCase();

/** Returns a function that gives the reason to skip a non-blank row, or null if it may be a record. */
export function createReportLineClassifier(
  { header, headerLines, titleLines }: ImportTable,
  columns: ImportColumn[],
): (cells: string[], isBeforeData: boolean) => ReportLineReason | null {
  const headerCells = new Set([header, ...headerLines].flat().map((name) => name.toLowerCase()));
  const minHeaderCells = Math.min(2, ...headerLines.map((line) => line.filter(Boolean).length));
  const titleKeys = new Set(titleLines.map(toPageKey));
  const fieldsByIndex = new Map(columns.map(({ index, field }) => [index, field]));

  return (cells, isBeforeData) => {
    const texts = cells.filter(Boolean);
    const [firstText = ""] = texts;
    const firstIndex = cells.indexOf(firstText);
    const firstField = fieldsByIndex.get(firstIndex);
    if (
      texts.length >= minHeaderCells &&
      texts.every((text) => headerCells.has(text.toLowerCase()))
    )
      return "repeated_header";
    // A row of units. One word in capitals may be a name.
    const isLoneWord =
      texts.length === 1 && firstField?.type !== "money" && /^\p{L}+$/u.test(firstText);
    if (isBeforeData && !isLoneWord && texts.every((text) => UNIT_PATTERN.test(text)))
      return "heading";

    if (texts.length === 1 && (firstText.startsWith("# ") || isSentence(firstText)))
      return "footer";
    const isPercentageRow =
      texts.length > 1 &&
      /^(?:percent|pct\b|%|[\d.]+ ?%)/i.test(firstText) &&
      texts.slice(1).every((text) => text.endsWith("%"));
    if (isPercentageRow) return "footer";
    if (texts.length <= MAX_PAGE_HEADER_CELLS && titleKeys.has(toPageKey(texts.join(" "))))
      return "page_header";
    if (isFooterText(firstText)) {
      const otherTexts = cells.filter(
        (text, index) => text !== "" && index > firstIndex && fieldsByIndex.has(index),
      );
      // A record can start with a date or a note, but then it has other values.
      const isFooterPart = (text: string): boolean =>
        isFooterText(text) ||
        titleKeys.has(toPageKey(text)) ||
        (FOOTER_PATTERN.test(firstText) && !/\p{L}/u.test(text));
      if (otherTexts.every(isFooterPart)) return "footer";
    }
    const isHeading =
      texts.length === 1 && (!firstField || (firstIndex === 0 && firstField.type === "date"));
    return isHeading ? "heading" : null;
  };
}
