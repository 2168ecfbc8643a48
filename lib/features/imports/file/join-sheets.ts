import { setImmediate } from "node:timers/promises";
import { normalizeColumnName } from "./match-columns";
import type { SheetWithHeader } from "./select-sheets";
import type { SheetLine } from "./sheet";

/** Where one sheet's lines and columns are in the joined table. */
export interface SheetPosition {
  name: string | undefined;
  /** Added to the sheet's own line numbers, so that each line of the table has a unique number. */
  lineOffset: number;
  /** The table's column index for each of the sheet's columns. */
  columnIndexes: number[];
}

export interface TableLine extends SheetLine {
  sheet: SheetPosition;
}

/** Appends the sheets' data lines, aligning their columns by name. */
export function joinSheets(sheets: SheetWithHeader[]): {
  header: string[];
  batches: () => AsyncIterable<TableLine[]>;
} {
  const header: string[] = [];
  const keys: string[] = [];
  const sources = sheets.map((source) => {
    const usedIndexes = new Set<number>();
    const columnIndexes = source.header.names.map((name) => {
      const key = normalizeColumnName(name);
      const match = keys.findIndex((other, index) => other === key && !usedIndexes.has(index));
      const index = match >= 0 ? match : keys.push(key) - 1;
      header[index] ??= name;
      usedIndexes.add(index);
      return index;
    });
    return { ...source, columnIndexes };
  });

  function alignCells(cells: string[], columnIndexes: number[]): string[] {
    const aligned = header.map(() => "");
    for (const [index, target] of columnIndexes.entries()) aligned[target] = cells[index] ?? "";
    return [...aligned, ...cells.slice(columnIndexes.length)];
  }

  async function* batches(): AsyncGenerator<TableLine[]> {
    let lastLine = 0;
    for (const { sheet, header: sheetHeader, columnIndexes } of sources) {
      const position = { name: sheet.name, lineOffset: lastLine, columnIndexes };
      for await (const batch of sheet.cachedBatches ?? sheet.batches()) {
        const lines = batch
          .filter(({ line }) => line > sheetHeader.lastLine)
          .map(({ line, cells, isHidden = false }) => ({
            line: position.lineOffset + line,
            cells: cells && sources.length > 1 ? alignCells(cells, columnIndexes) : cells,
            isHidden,
            sheet: position,
          }));
        lastLine = lines.at(-1)?.line ?? lastLine;
        yield lines;
        // Cached batches would otherwise block the event loop for a whole pass.
        await setImmediate();
      }
    }
  }
  return { header, batches };
}

/** The address that a spreadsheet shows for a cell of the joined table, such as "C7" or "North!C7". */
export function formatCellAddress({ line, sheet }: TableLine, columnIndex: number): string {
  const cell = `${formatColumnLetters(sheet.columnIndexes.indexOf(columnIndex))}${line - sheet.lineOffset}`;
  return sheet.name ? `${sheet.name}!${cell}` : cell;
}

/** Index 0 is "A", and 26 is "AA". */
export function formatColumnLetters(index: number): string {
  if (index < 0) return "";
  return formatColumnLetters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
}
