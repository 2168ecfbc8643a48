export interface SheetLine {
  /** The 1-based line number at which the record starts. */
  line: number;
  /** Null if the record has an unclosed quote or exceeds `MAX_LINE_CHARS`. */
  cells: string[] | null;
  /** True for a worksheet row that is hidden or filtered out. */
  isHidden?: boolean;
}

/** A candidate table: one worksheet, or CSV text parsed with one delimiter. */
export interface Sheet {
  /** Only a worksheet has a name. */
  name?: string;
  isHidden?: boolean;
  /** The size of its unpacked source. */
  byteCount: number;
  /** The first `HEAD_LINES` lines, which are searched for the header. */
  head: SheetLine[];
  /** All lines, in batches. Each call starts a new iteration. */
  batches(): AsyncIterable<SheetLine[]>;
  /** The result of `batches`, if it is small enough to keep. */
  cachedBatches?: SheetLine[][] | undefined;
}

export const HEAD_LINES = 50;
export const HEAD_CHARS = 64 * 1024;

/** Small enough that one batch does not block the event loop or the embedded database for long. */
const BATCH_LINES = 400;
const BATCH_CHARS = 250_000;

/** Counts one separator for each cell, so that empty cells count too. */
export function countChars({ cells }: SheetLine): number {
  return cells?.reduce((sum, { length }) => sum + length + 1, 0) ?? 0;
}

export async function* batchLines(lines: AsyncIterable<SheetLine>): AsyncGenerator<SheetLine[]> {
  let batch: SheetLine[] = [];
  let charCount = 0;
  for await (const line of lines) {
    batch.push(line);
    charCount += countChars(line);
    if (batch.length < BATCH_LINES && charCount < BATCH_CHARS) continue;
    yield batch;
    batch = [];
    charCount = 0;
  }
  yield batch;
}

export function* splitBuffer(bytes: Buffer, size: number): Generator<Buffer> {
  for (let offset = 0; offset < bytes.length; offset += size)
    yield bytes.subarray(offset, offset + size);
}
