// Text that other systems export in place of an empty value.
import type { ImportColumn } from "./detect-formats";

/** "NA" is excluded, because Na is a name. */
const NULL_WORD_PATTERN = /^(?:n\/a|null|none|\\N|[(<[](?:null|none|blank|empty)[)>\]])$/i;
const SURNAME_PATTERN = /^(?:null|none)$/i;

/** An input mask that was never filled in, such as "( ) -", "/ /" or "(___) ___-____". */
const EMPTY_MASK_PATTERN = /^[-()/_. ]+$/;

/** Zero, and the minimum, maximum and epoch dates of .NET, SQL Server and spreadsheets. */
const NULL_DATES = [
  String.raw`0+([-/.])0+\1[0]+`,
  String.raw`(?:0001|1753|1900)[-/.]0?1[-/.]0?[01]|0?1[-/.]0?[01][-/.](?:0001|1753|1900)`,
  String.raw`(?:1899|9999)[-/.]12[-/.]3[01]|(?:12[-/.]3[01]|3[01][-/.]12)[-/.](?:1899|9999)`,
];
const NULL_DATE_PATTERN = new RegExp(
  String.raw`^(?:${NULL_DATES.join("|")})(?:[T ](?:0?0:00(?::00(?:\.0+)?)?Z?|12:00(?::00)? ?AM))?$`,
  "i",
);

/** `cells` and `columns` are those of the whole row. */
export function isPlaceholder(
  text: string,
  { key, field }: ImportColumn,
  cells: string[],
  columns: ImportColumn[],
): boolean {
  if (NULL_WORD_PATTERN.test(text)) {
    if (key !== "lastName" || !SURNAME_PATTERN.test(text)) return true;
    // Null and None are surnames, unless the first name is a placeholder too.
    const firstNameIndex = columns.find((column) => column.key === "firstName")?.index ?? -1;
    return NULL_WORD_PATTERN.test(cells[firstNameIndex] ?? "");
  }
  if (field.isRequired || (!field.isDetail && field.type !== "date")) return false;
  return (
    EMPTY_MASK_PATTERN.test(text) ||
    NULL_DATE_PATTERN.test(text) ||
    (field.type === "date" && /^0+$/.test(text))
  );
}
