import { stripVTControlCharacters } from "node:util";
import { formatCellAddress, type TableLine } from "../file/join-sheets";
import { addQuestion, addToRowGroup, type ImportFindings } from "../import-findings";
import type { ImportColumn } from "./detect-formats";
import { AmbiguousCellError, CellParseError, type CellFormats } from "./import-field";
import { isPlaceholder } from "./placeholders";

/** A spreadsheet's error values, which it also writes to CSV. A column that is too narrow has "###". */
const FORMULA_ERROR_PATTERN = /^(?:#(?:[A-Z][A-Z_/\d]*[!?]|N\/A|GETTING_DATA|#{2,})|Err:\d{3})$/;

const ENCODING_ERROR = new CellParseError(
  "has a character that was lost. Choose the file's encoding (encoding=windows-1252), or save it as CSV UTF-8",
);

/** A rule of dashes, or a Markdown code fence. */
const BLANK_CELL_PATTERN = /^(?:[-–—_=]*|```\w*)$/;

export function normalizeCell(cell: string): string {
  const text = /[^ -~]/.test(cell)
    ? stripVTControlCharacters(cell)
        .replace(/[\s\p{Cc}\p{Cs}\u200b]+/gu, " ")
        .replace(/[‘’]/g, "'")
        .trim()
    : cell.trim();
  // ="02134" and '02134 are spreadsheet escapes that preserve a leading zero.
  return BLANK_CELL_PATTERN.test(text) ? "" : text.replace(/^="(.*)"$|^'(?=[\d+])/, "$1");
}

interface ParsedCells {
  values: Record<string, unknown>;
  errorMessages: string[];
  /** True if a value is null only because a question in `findings` is open. */
  isAmbiguous: boolean;
}

/** Parses the normalized `cells` of `source`. Adds ignored cells and questions to `findings`. */
export function parseCells(
  source: TableLine,
  cells: string[],
  columns: ImportColumn[],
  formats: CellFormats,
  findings: ImportFindings,
): ParsedCells {
  const parsed: ParsedCells = { values: {}, errorMessages: [], isAmbiguous: false };
  for (const column of columns) {
    const { key, field, index } = column;
    const text = index === null ? "" : (cells[index] ?? "");
    parsed.values[key] = null;
    if (index === null || text === "" || isPlaceholder(text, column, cells, columns)) {
      if (field.isRequired) parsed.errorMessages.push(`${field.label} is empty.`);
      else if (text !== "") addToRowGroup(findings.ignoredCells, key, source.line, text);
      continue;
    }
    const value = FORMULA_ERROR_PATTERN.test(text)
      ? new CellParseError(
          `in cell ${formatCellAddress(source, index)} is a spreadsheet error. Correct the cell and save the file again`,
        )
      : text.includes("\ufffd")
        ? ENCODING_ERROR
        : field.parse(text, formats);
    if (!(value instanceof CellParseError)) {
      parsed.values[key] = value;
      if (value === null && field.isRequired) parsed.errorMessages.push(`${field.label} is empty.`);
      continue;
    }
    const message = `${field.label} "${text.slice(0, 60).replace(/\p{Cs}/u, "")}" ${value.message}.`;
    if (value instanceof AmbiguousCellError) {
      const { option, choices } = value;
      const question = `Line ${source.line}: ${message} Which is right?`;
      addQuestion(findings, { option, choices, input: "one", message: question });
      parsed.isAmbiguous = true;
    } else if (field.isDetail) addToRowGroup(findings.ignoredCells, key, source.line, text);
    else parsed.errorMessages.push(message);
  }
  return parsed;
}
