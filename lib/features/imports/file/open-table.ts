import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import type { ImportFields } from "../cells/import-field";
import { ImportFindings } from "../import-findings";
import type { ImportOptions } from "../import-options";
import { joinSheets, type TableLine } from "./join-sheets";
import { parseCsv } from "./parse-csv";
import { parseXlsx } from "./parse-xlsx";
import { selectSheets } from "./select-sheets";
import type { Sheet } from "./sheet";
import { FileLimitError } from "./size-limits";
import { validateSheets } from "./validate-sheets";

export interface ImportTable {
  header: string[];
  headerLine: number;
  /** The header as it is in the file, where it may have two lines. */
  headerLines: string[][];
  /** The text of each non-blank line above the header, with its cells joined by spaces. */
  titleLines: string[];
  /** The question about sheets, and the sheets that are left out. */
  findings: ImportFindings;
  /** The lines after `headerLine`. Each call starts a new iteration. */
  batches(): AsyncIterable<TableLine[]>;
}

const ZIP_SIGNATURE = "504b0304";
const XLS_SIGNATURE = "d0cf11e0";

export async function openTable(
  bytes: Buffer,
  fields: ImportFields,
  { encoding, sheets: sheetNames = [] }: ImportOptions,
): Promise<Result<ImportTable>> {
  const signature = bytes.toString("hex", 0, 4);
  if (signature === XLS_SIGNATURE)
    return toFailure(
      "FILE_UNREADABLE",
      "This is an old .xls workbook, or has a password. Save it as xlsx or CSV.",
    );
  try {
    const sheets = await (signature === ZIP_SIGNATURE
      ? parseXlsx(bytes)
      : parseCsv(bytes, encoding));
    return await selectTable(sheets, fields, sheetNames);
  } catch (error) {
    if (error instanceof FileLimitError) return toFailure("BODY_TOO_LARGE", error.message);
    return toFailure(
      "FILE_UNREADABLE",
      "The file is damaged, or is neither CSV nor xlsx. Save it again as one.",
    );
  }
}

async function selectTable(
  sheets: Sheet[],
  fields: ImportFields,
  sheetNames: string[],
): Promise<Result<ImportTable>> {
  const findings = ImportFindings.parse({});
  const selected = selectSheets(sheets, fields, sheetNames, findings);
  if (!selected.ok) return selected;
  await validateSheets(selected.data);
  return toSuccess({
    ...joinSheets(selected.data),
    headerLine: selected.data[0].header.lastLine,
    headerLines: selected.data.flatMap(({ header }) => header.lines),
    titleLines: selected.data.flatMap(({ sheet, header }) =>
      sheet.head
        .filter(({ line }) => line < header.firstLine)
        .map(({ cells }) => (cells ?? []).filter(Boolean).join(" ").trim())
        .filter(Boolean),
    ),
    findings,
  });
}
