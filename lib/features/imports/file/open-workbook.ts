// The parts of an xlsx package (ECMA-376, SpreadsheetML) that its sheets refer to.
import { posix } from "node:path";
import type { ZipEntry } from "node:zlib";
import { parseXmlEntry, type XmlHandlers } from "./parse-xml-entry";
import { readZipEntries } from "./read-zip-entries";
import {
  assertWithinLimit,
  FileLimitError,
  formatFileSize,
  MAX_CELL_CHARS,
  MAX_FILE_BYTES,
} from "./size-limits";

interface Worksheet {
  name: string;
  isHidden: boolean;
  entry: ZipEntry;
}

export interface Workbook {
  worksheets: Worksheet[];
  getSharedString: (index: number) => string | undefined;
  /** By style index: whether a number with that style is a date. */
  isDateStyle: boolean[];
  /** Whether serial dates count from 1904 instead of 1900. */
  uses1904Epoch: boolean;
}

const MAX_ENTRIES = 10_000;
const MAX_SHEETS = 100;
const MAX_STYLES = 100_000;

/** Shared strings are the only cell data that stays in memory. */
const MAX_SHARED_STRINGS = 1_000_000;
const MAX_SHARED_CHARS = 20_000_000;

/** Inclusive ranges of the built-in `numFmtId` values for dates and times, in all locales. */
const DATE_FORMAT_RANGES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;

/** Excel's limit on the length of a `formatCode`. */
const MAX_FORMAT_CHARS = 255;

export async function openWorkbook(bytes: Buffer): Promise<Workbook> {
  const entries = indexEntries(bytes);
  const targets = new Map<string | undefined, ZipEntry | undefined>();
  let stringsEntry = entries.get("xl/sharedStrings.xml");
  let stylesEntry = entries.get("xl/styles.xml");
  await parseXmlEntry(entries.get("xl/_rels/workbook.xml.rels"), {
    onOpen(name, getAttributes) {
      if (name !== "Relationship") return;
      const { Id: id, Type: type = "", Target: target = "" } = getAttributes();
      const entry = entries.get(posix.resolve("/xl", target).slice(1));
      if (type.endsWith("/sharedStrings")) stringsEntry = entry;
      if (type.endsWith("/styles")) stylesEntry = entry;
      if (type.endsWith("/worksheet")) targets.set(id, entry);
      assertWithinLimit(targets.size, MAX_SHEETS, "sheets");
    },
  });

  const worksheets = new Map<ZipEntry, Worksheet>();
  let uses1904Epoch = false;
  await parseXmlEntry(entries.get("xl/workbook.xml"), {
    onOpen(name, getAttributes) {
      if (name === "workbookPr") uses1904Epoch = /^(1|true)$/.test(getAttributes().date1904 ?? "");
      if (name !== "sheet") return;
      const { id, name: sheetName = "", state = "visible" } = getAttributes();
      const entry = targets.get(id);
      if (entry) worksheets.set(entry, { name: sheetName, isHidden: state !== "visible", entry });
    },
  });
  if (worksheets.size === 0) throw new Error("The archive has no worksheet.");

  return {
    worksheets: [...worksheets.values()],
    getSharedString: await parseSharedStrings(stringsEntry),
    isDateStyle: await parseDateStyles(stylesEntry),
    uses1904Epoch,
  };
}

function indexEntries(bytes: Buffer): Map<string, ZipEntry> {
  const entries = new Map<string, ZipEntry>();
  let entryCount = 0;
  let unpackedBytes = 0;
  for (const entry of readZipEntries(bytes)) {
    assertWithinLimit(++entryCount, MAX_ENTRIES, "parts");
    entries.set(entry.name, entry);
    unpackedBytes += entry.size;
  }
  if (unpackedBytes > MAX_FILE_BYTES) {
    throw new FileLimitError(
      `The workbook unpacks to more than the limit of ${formatFileSize(MAX_FILE_BYTES)}. Save it as CSV, which is much smaller.`,
    );
  }
  return entries;
}

/** Collects the text of `<t>` and `<v>` elements, except phonetic runs (`<rPh>`), until `takeText`. */
export function createTextCollector(): Required<XmlHandlers> & { takeText: () => string } {
  let collected = "";
  let isInText = false;
  let isPhonetic = false;
  const toggle = (name: string, isOpen: boolean): void => {
    if (name === "t" || name === "v") isInText = isOpen;
    if (name === "rPh") isPhonetic = isOpen;
  };
  return {
    onOpen: (name) => {
      toggle(name, true);
    },
    onClose: (name) => {
      toggle(name, false);
    },
    onText(text) {
      if (isInText && !isPhonetic) collected += text;
      assertWithinLimit(collected.length, MAX_CELL_CHARS, "characters in one cell");
    },
    takeText() {
      // `_x000D_` is SpreadsheetML's escape for a UTF-16 code unit.
      const text = collected.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) =>
        String.fromCharCode(parseInt(hex, 16)),
      );
      collected = "";
      // A copy, because a V8 substring retains the whole XML chunk that it was sliced from.
      return Buffer.from(text.trim()).toString();
    },
  };
}

/** Stores the strings in one buffer, because V8 lets its heap grow to several times what is live. */
async function parseSharedStrings(
  entry: ZipEntry | undefined,
): Promise<Workbook["getSharedString"]> {
  // A UTF-16 code unit takes at most 3 bytes. Pages that are never written take no memory.
  const utf8 = Buffer.allocUnsafe(3 * Math.min(entry?.size ?? 0, MAX_SHARED_CHARS));
  const offsets = new Uint32Array(MAX_SHARED_STRINGS + 1);
  const collector = createTextCollector();
  let stringCount = 0;
  let charCount = 0;
  let byteCount = 0;
  await parseXmlEntry(entry, {
    ...collector,
    onClose(name) {
      collector.onClose(name);
      if (name !== "si") return;
      const text = collector.takeText();
      charCount += text.length;
      assertWithinLimit(++stringCount, MAX_SHARED_STRINGS, "different texts");
      assertWithinLimit(charCount, MAX_SHARED_CHARS, "characters of text");
      byteCount += utf8.write(text, byteCount);
      offsets[stringCount] = byteCount;
    },
  });
  return (index) =>
    Number.isInteger(index) && index >= 0 && index < stringCount
      ? utf8.toString("utf8", offsets[index], offsets[index + 1])
      : undefined;
}

/** Ignores literals, escapes, padding and bracketed colors or locales; `[h]` is elapsed time. */
function isDateFormat(formatCode: string): boolean {
  const literals = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi;
  const tokens = formatCode.slice(0, MAX_FORMAT_CHARS).replace(literals, "");
  return /[ymdhs]/i.test(tokens) && !/[#?]|(?<![s.,0])0|0\.0/i.test(tokens);
}

async function parseDateStyles(entry: ZipEntry | undefined): Promise<boolean[]> {
  const isCustomDate = new Map<number, boolean>();
  const isDateStyle: boolean[] = [];
  let section = "";
  await parseXmlEntry(entry, {
    onOpen(name, getAttributes) {
      if (name === "numFmts" || name === "cellXfs") section = name;
      if (section === "numFmts" && name === "numFmt") {
        const { numFmtId, formatCode = "" } = getAttributes();
        isCustomDate.set(Number(numFmtId), isDateFormat(formatCode));
      } else if (section === "cellXfs" && name === "xf") {
        const id = Number(getAttributes().numFmtId);
        const isBuiltInDate = DATE_FORMAT_RANGES.some(([min, max]) => id >= min && id <= max);
        isDateStyle.push(isCustomDate.get(id) ?? isBuiltInDate);
      }
      assertWithinLimit(isCustomDate.size + isDateStyle.length, MAX_STYLES, "styles");
    },
    onClose(name) {
      if (name === section) section = "";
    },
  });
  return isDateStyle;
}
