import type { ImportTable } from "../file/open-table";
import type { SheetLine } from "../file/sheet";
import type { CellFormats, ImportField } from "./import-field";
import { detectDecimalSeparator } from "./parse-amount";
import { detectDateOrder } from "./parse-date";

export interface ImportColumn {
  key: string;
  field: ImportField;
  /** 0-based. Null if the file has no such column. */
  index: number | null;
}

/**
 * Returns a function that sets `formats.dateOrder` and `formats.decimal` when a batch first has an
 * ambiguous value (03/04/2026 or 1,234), by scanning the whole `table` for unambiguous ones. A setting
 * stays undefined if the scan finds no format or both.
 */
export function createFormatDetector(
  table: ImportTable,
  columns: ImportColumn[],
  formats: CellFormats,
): (batch: SheetLine[]) => Promise<void> {
  const scannedTypes = new Set<ImportField["type"]>();

  async function detectFormat<Format>(
    batch: SheetLine[],
    type: ImportField["type"],
    detectCellFormat: (text: string) => Format | "either" | null,
  ): Promise<Format | undefined> {
    const columnIndexes = columns.flatMap(({ field, index }) =>
      field.type === type ? (index ?? []) : [],
    );
    const listFormats = (lines: SheetLine[]): (Format | "either" | null)[] =>
      lines.flatMap(({ cells }) =>
        columnIndexes.map((index) => detectCellFormat(cells?.[index]?.trim() ?? "")),
      );
    if (scannedTypes.has(type) || !listFormats(batch).includes("either")) return undefined;
    scannedTypes.add(type);
    const detected = new Set<Format>();
    for await (const lines of table.batches()) {
      for (const format of listFormats(lines))
        if (format !== null && format !== "either") detected.add(format);
    }
    return detected.size === 1 ? [...detected][0] : undefined;
  }

  return async (batch) => {
    formats.dateOrder ??= await detectFormat(batch, "date", detectDateOrder);
    formats.decimal ??= await detectFormat(batch, "money", (text) =>
      detectDecimalSeparator(text, formats.currency),
    );
  };
}
