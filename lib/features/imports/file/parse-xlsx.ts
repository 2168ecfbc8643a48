// Sheets are streamed and stay sparse. Workbook libraries build the whole grid in memory, which a
// single cell at XFD1048576 makes 17 billion cells large.
import type { ZipEntry } from "node:zlib";
import { DAY_MS } from "@/lib/shared/time/units";
import { createTextCollector, openWorkbook, type Workbook } from "./open-workbook";
import { streamXmlEntry } from "./parse-xml-entry";
import {
  batchLines,
  countChars,
  HEAD_CHARS,
  HEAD_LINES,
  type Sheet,
  type SheetLine,
} from "./sheet";
import { assertWithinLimit, FileLimitError, MAX_COLUMNS, MAX_LINE_CHARS } from "./size-limits";

const EPOCH_1900_MS = Date.UTC(1899, 11, 30);
const EPOCH_1904_MS = Date.UTC(1904, 0, 1);

export async function parseXlsx(bytes: Buffer): Promise<Sheet[]> {
  const workbook = await openWorkbook(bytes);
  const sheets: Sheet[] = [];
  for (const { name, isHidden, entry } of workbook.worksheets) {
    const head: SheetLine[] = [];
    let charCount = 0;
    for await (const row of isHidden ? [] : streamRows(entry, workbook)) {
      charCount += countChars(row);
      if (row.line > HEAD_LINES || head.length === HEAD_LINES || charCount > HEAD_CHARS) break;
      head.push(row);
    }
    sheets.push({
      name,
      isHidden,
      byteCount: entry.size,
      head,
      batches: () => batchLines(streamRows(entry, workbook)),
    });
  }
  return sheets;
}

/** Yields only the rows that have a value, each up to its last value. */
async function* streamRows(entry: ZipEntry, workbook: Workbook): AsyncGenerator<SheetLine> {
  const collector = createTextCollector();
  const parsedRows: SheetLine[] = [];
  let line = 0;
  let cells: string[] = [];
  let columnNumber = 0;
  let charCount = 0;
  let isHidden = false;
  let hasFormula = false;
  let attributes: NodeJS.Dict<string> = {};

  function addCell(): void {
    const text = parseCellValue(collector.takeText(), attributes, hasFormula, workbook);
    if (text === "") return;
    if (columnNumber > MAX_COLUMNS) {
      const address = attributes.r?.slice(0, 12) ?? `${columnNumber} of row ${line}`;
      throw new FileLimitError(
        `Cell ${address} is past the limit of ${MAX_COLUMNS.toLocaleString("en-US")} columns. Clear it and save the file again.`,
      );
    }
    charCount += text.length;
    assertWithinLimit(charCount, MAX_LINE_CHARS, `characters in row ${line}`);
    while (cells.length < columnNumber) cells.push("");
    cells[columnNumber - 1] = text;
  }

  const chunks = streamXmlEntry(entry, {
    onText: collector.onText,
    onOpen(name, getAttributes) {
      collector.onOpen(name, getAttributes);
      // `r` is optional on both elements, and defaults to the next position.
      if (name === "row") {
        const { r, hidden } = getAttributes();
        const rowNumber = Number(r ?? line + 1);
        isHidden = hidden === "1" || hidden === "true";
        if (!Number.isSafeInteger(rowNumber) || rowNumber <= line)
          throw new Error(`Row ${rowNumber} follows row ${line}.`);
        [line, columnNumber, charCount] = [rowNumber, 0, 0];
      } else if (name === "f") {
        hasFormula = true;
      } else if (name === "c") {
        hasFormula = false;
        attributes = getAttributes();
        columnNumber = attributes.r ? parseColumnNumber(attributes.r) : columnNumber + 1;
      }
    },
    onClose(name) {
      collector.onClose(name);
      if (name === "c") addCell();
      if (name !== "row" || cells.length === 0) return;
      parsedRows.push({ line, cells, isHidden });
      cells = [];
    },
  });
  try {
    while (!(await chunks.next()).done) yield* parsedRows.splice(0);
  } finally {
    await chunks.return(undefined);
  }
}

/** "A7" is 1, and "AA7" is 27. */
function parseColumnNumber(address: string): number {
  const letters = /^[A-Z]{1,3}(?=\d)/.exec(address)?.[0];
  if (!letters) throw new Error("A cell's r attribute is not an address.");
  return Buffer.from(letters).reduce((number, code) => number * 26 + code - 64, 0);
}

function parseCellValue(
  value: string,
  { t: type = "n", s: styleIndex }: NodeJS.Dict<string>,
  hasFormula: boolean,
  { getSharedString, isDateStyle, uses1904Epoch }: Workbook,
): string {
  if (type === "e") return /^#[A-Z\d_/]+[!?]$|^#N\/A$/.test(value) ? value : "#ERROR!";
  // A program that writes formulas without calculating them leaves their values out.
  if (value === "") return hasFormula && type === "n" ? "#NOT_CALCULATED!" : "";
  if (type === "str" || type === "inlineStr") return value;
  if (type === "b") return String(value === "1" || value === "true");
  if (type === "d") return formatTimestamp(Date.parse(value.replace(/T[\d:.]+$/, "$&Z")));
  const number = Number(value);
  if (type === "s") {
    const text = getSharedString(number);
    if (text === undefined) throw new Error(`There is no shared string at index ${number}.`);
    return text;
  }
  if (!Number.isFinite(number)) throw new Error("A numeric cell's value is not a number.");
  if (isDateStyle[Number(styleIndex ?? 0)]) {
    const timestampMs = (uses1904Epoch ? EPOCH_1904_MS : EPOCH_1900_MS) + number * DAY_MS;
    if (!Number.isNaN(new Date(timestampMs).getTime())) return formatTimestamp(timestampMs);
  }
  // Excel shows 15 significant digits. The appended zero stops 1.234 from being parsed as 1234.
  return String(Number(number.toPrecision(15))).replace(/\.\d{3}$/, "$&0");
}

/** Workbook times have no time zone, so UTC is used. Adding 500 ms corrects floating-point error. */
function formatTimestamp(timestampMs: number): string {
  return new Date(timestampMs + 500).toISOString().slice(0, 16).replace("T00:00", "");
}
