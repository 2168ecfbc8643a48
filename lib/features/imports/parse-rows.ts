import { createFormatDetector, type ImportColumn } from "./cells/detect-formats";
import type { CellFormats, ImportFields, ImportRow } from "./cells/import-field";
import { normalizeCell, parseCells } from "./cells/parse-cells";
import { formatColumnLetters, type SheetPosition } from "./file/join-sheets";
import type { ImportTable } from "./file/open-table";
import { createReportLineClassifier } from "./file/report-lines";
import { TotalRowValidator } from "./file/total-rows";
import { addQuestion, addToRowGroup } from "./import-findings";
import type { ImportReport, RowError } from "./import-report";

const SAMPLE_ROWS = 10;

/** The field that `report.totalMinor` sums. */
const TOTAL_FIELD = "balanceMinor";

const UNPAIRED_QUOTE_MESSAGE =
  "A quotation mark opens here and is not closed in its cell, or the line is far too long.";
const EXTRA_CELLS_MESSAGE =
  "There are more cells than columns. Put a cell with a separator in quotes.";

/** Parses `table` in batches, and updates the `rows`, `totalMinor`, `sample` and findings of `report`. */
export async function* parseRows(
  table: ImportTable,
  fields: ImportFields,
  formats: CellFormats,
  report: ImportReport,
): AsyncGenerator<{ rows: ImportRow[]; errors: RowError[] }> {
  const columns = Object.entries(fields).map(([key, field]): ImportColumn => {
    const number = report.columns[key];
    return { key, field, index: number === undefined ? null : number - 1 };
  });
  const detectFormats = createFormatDetector(table, columns, formats);
  const classifyReportLine = createReportLineClassifier(table, columns);
  const totals = new TotalRowValidator(columns, formats);
  const unusedIndexes = [...table.header.keys()].filter(
    (index) => !columns.some((column) => column.index === index),
  );
  // A column without a name is listed only if it has a value.
  const emptyIndexes = new Set(unusedIndexes.filter((index) => table.header[index] === ""));
  let currentSheet: SheetPosition | undefined;

  for (const question of table.findings.questions) addQuestion(report, question);
  report.skipped.push(...table.findings.skipped);

  for await (const batch of table.batches()) {
    await detectFormats(batch);
    const rows: ImportRow[] = [];
    const errors: RowError[] = [];
    for (const source of batch) {
      const { line, sheet } = source;
      if (currentSheet && sheet !== currentSheet) {
        totals.startSheet();
        addToRowGroup(report.flagged, "next_sheet", sheet.lineOffset + 1, sheet.name);
      }
      currentSheet = sheet;
      const cells = source.cells?.map(normalizeCell);
      if (!cells) errors.push({ row: line, message: UNPAIRED_QUOTE_MESSAGE });
      if (!cells?.some(Boolean)) continue;

      const total = totals.validateRow(cells);
      if (total?.errorMessage) errors.push({ row: line, message: total.errorMessage });
      const skipReason = total?.reason ?? classifyReportLine(cells, report.rows === 0);
      if (skipReason === "heading") totals.addHeading(joinCells(cells));
      if (skipReason) {
        addToRowGroup(report.skipped, skipReason, line, joinCells(cells));
        continue;
      }

      const parsed = parseCells(source, cells, columns, formats, report);
      const { values, errorMessages } = parsed;
      if (cells.slice(table.header.length).some(Boolean))
        errorMessages.unshift(EXTRA_CELLS_MESSAGE);
      const isComplete = errorMessages.length === 0 && !parsed.isAmbiguous;
      totals.addRow(cells, values, isComplete);
      if (source.isHidden) addToRowGroup(report.flagged, "hidden_row", line, joinCells(cells));
      for (const index of emptyIndexes) if (cells[index]) emptyIndexes.delete(index);
      report.rows += 1;
      if (typeof values[TOTAL_FIELD] === "number") report.totalMinor += values[TOTAL_FIELD];
      if (report.sample.length < SAMPLE_ROWS) {
        const matchedValues = Object.entries(values)
          .filter(([key]) => key in report.columns)
          .map(
            ([key, value]) => [key, value && (fields[key]?.toSample?.(value) ?? value)] as const,
          );
        report.sample.push(Object.fromEntries(matchedValues));
      }
      if (errorMessages.length > 0) errors.push({ row: line, message: errorMessages.join(" ") });
      if (isComplete) rows.push({ line, values });
    }
    yield { rows, errors };
  }
  report.unusedColumns = unusedIndexes
    .filter((index) => !emptyIndexes.has(index))
    .map(
      (index) => table.header[index]?.replace(/^$/, `Column ${formatColumnLetters(index)}`) ?? "",
    );
}

function joinCells(cells: string[]): string {
  return cells.filter(Boolean).join(", ");
}
