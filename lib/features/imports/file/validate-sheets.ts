import { setImmediate } from "node:timers/promises";
import type { SheetWithHeader } from "./select-sheets";
import { countChars, type SheetLine } from "./sheet";
import {
  assertWithinLimit,
  MAX_CELL_CHARS,
  MAX_CELLS,
  MAX_COLUMNS,
  MAX_FILE_BYTES,
  MAX_LINES,
  MAX_ROWS,
} from "./size-limits";

/** Parsed lines up to these sizes, about 70 MB of heap, are kept. A larger file is parsed on every pass. */
const MAX_CACHED_CELLS = 1_200_000;
const MAX_CACHED_CHARS = 16_000_000;

/**
 * Reads `sheets` once, before any row is planned. Throws `FileLimitError` if they exceed a limit, and
 * the parser's error if one is malformed, so later passes cannot fail. Sets each `cachedBatches`.
 */
export async function validateSheets(sheets: SheetWithHeader[]): Promise<void> {
  let rowCount = 0;
  let cellCount = 0;
  let charCount = 0;
  for (const { sheet, header } of sheets) {
    // Filling a cache that is then discarded would still grow the heap.
    let cachedBatches: SheetLine[][] | undefined =
      sheet.byteCount <= MAX_CACHED_CHARS ? [] : undefined;
    for await (const batch of sheet.batches()) {
      for (const { line, cells } of batch) {
        if (!cells) continue;
        const longestCell = cells.reduce((max, { length }) => Math.max(max, length), 0);
        if (line > header.lastLine && longestCell > 0) rowCount += 1;
        cellCount += cells.length;
        charCount += countChars({ line, cells });
        assertWithinLimit(cells.length, MAX_COLUMNS, `columns on line ${line}`);
        assertWithinLimit(longestCell, MAX_CELL_CHARS, `characters in a cell on line ${line}`);
        assertWithinLimit(line, MAX_LINES, "lines, counting blank ones");
      }
      assertWithinLimit(rowCount, MAX_ROWS, "rows");
      assertWithinLimit(cellCount, MAX_CELLS, "cells");
      // Many cells can refer to one shared string, so the unpacked size does not bound this.
      assertWithinLimit(charCount, MAX_FILE_BYTES, "characters");
      if (cellCount > MAX_CACHED_CELLS || charCount > MAX_CACHED_CHARS) cachedBatches = undefined;
      cachedBatches?.push(batch);
      await setImmediate();
    }
    sheet.cachedBatches = cachedBatches;
  }
}
