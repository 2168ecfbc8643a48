import { isAscii } from "node:buffer";
import { pipeline, Readable } from "node:stream";
import { parse } from "csv-parse";
import iconv from "iconv-lite";
import { detect } from "jschardet";
import { batchLines, HEAD_LINES, splitBuffer, type Sheet, type SheetLine } from "./sheet";
import { MAX_COLUMNS, MAX_LINE_CHARS } from "./size-limits";

const DELIMITERS = [",", ";", "\t", "|"];
const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"];
const CHUNK_BYTES = 32 * 1024;
const LINE_END = /\r\n?|\n/g;

/** Returns one `Sheet` per delimiter. `openTable` selects the one with the best header. */
export async function parseCsv(bytes: Buffer, chosenEncoding?: string): Promise<Sheet[]> {
  const chunks = [...splitBuffer(bytes, CHUNK_BYTES)];
  // `detect` blocks for seconds on a large file, so it gets two chunks: the first with a non-ASCII
  // byte, and the next, which completes a multibyte character that spans the boundary.
  const sampleIndex = Math.max(
    0,
    chunks.findIndex((chunk) => !isAscii(chunk)),
  );
  const sample = Buffer.concat(chunks.slice(sampleIndex, sampleIndex + 2));
  // iconv-lite has one name for UTF-8, with or without a byte order mark.
  const encoding =
    chosenEncoding ??
    String(detect(sample, { detectEncodings: ENCODINGS }).encoding).replace(/-sig$/i, "");

  const sheets: Sheet[] = [];
  for (const delimiter of DELIMITERS) {
    const head: SheetLine[] = [];
    for await (const line of parseLines(chunks.slice(0, 2), encoding, delimiter))
      if (head.push(line) === HEAD_LINES) break;
    sheets.push({
      byteCount: bytes.length,
      head,
      batches: () => batchLines(parseLines(chunks, encoding, delimiter)),
    });
  }
  return sheets;
}

async function* parseLines(
  chunks: Buffer[],
  encoding: string,
  delimiter: string,
): AsyncGenerator<SheetLine> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    // `max_record_size` does not count delimiters. This makes those past `MAX_COLUMNS` the text of
    // one last cell, which it does count.
    ignore_last_delimiters: MAX_COLUMNS + 1,
    max_record_size: MAX_LINE_CHARS,
    skip_records_with_error: true,
  });
  // Pushes a marker in sequence, because a stream error would discard the buffered rows.
  parser.on("skip", () => parser.push(false));
  // A failure destroys the parser, and so is thrown by the loop below.
  pipeline(Readable.from(chunks), iconv.decodeStream(encoding), parser, () => undefined);

  let line = 1;
  for await (const cells of parser as AsyncIterable<string[] | false>) {
    // A spreadsheet can pad every line with delimiters up to its last column.
    if (cells && cells[MAX_COLUMNS]?.replaceAll(delimiter, "") === "") cells.pop();
    if (!cells) {
      yield { line, cells: null };
      break;
    }
    const multilineCells = cells.filter((cell) => cell.includes("\n") || cell.includes("\r"));
    const hasStrayQuote = multilineCells.some((cell) =>
      containsRecords(cell, delimiter, cells.length),
    );
    yield { line, cells: hasStrayQuote ? null : cells };
    line += 1 + (multilineCells.join().match(LINE_END)?.length ?? 0);
  }
}

/** True if a multiline `cell` is the text between two unrelated quotes, and so spans other records. */
function containsRecords(cell: string, delimiter: string, cellCount: number): boolean {
  // `relax_quotes` keeps the opening quote of a cell whose closing quote is not followed by a delimiter.
  if (cell.startsWith('"') && cell.includes(delimiter)) return true;
  // Each enclosed record adds all of its delimiters. In prose, a space follows a comma.
  const delimiterCount = cell.replaceAll(`${delimiter} `, "").split(delimiter).length - 1;
  return delimiterCount >= Math.max(1, cellCount - 1);
}
