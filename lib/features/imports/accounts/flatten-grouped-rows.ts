// A grouped report names a customer or an aging bucket in a heading row, and ends it with "Total for".
import type { ImportTable } from "../file/open-table";
import type { TableLine } from "../file/join-sheets";
import { createReportLineClassifier } from "../file/report-lines";
import type { SheetLine } from "../file/sheet";
import { addToRowGroup, type ImportFindings } from "../import-findings";
import { parseBucketName } from "./aging-buckets";

const TOTAL_PATTERN = /^(?:grand |report |sub-? ?)?totals?\b/i;
const NUMBER_PATTERN = /^[-($\s]*[\d.,]+\)?-?(?: ?CR)?$/i;

/** The maximum distance, in rows, from a parent customer's own row to its subtotal. */
const MAX_RECENT_NAMES = 200;

function listTexts({ cells }: SheetLine): string[] {
  return (cells ?? []).map((cell) => cell.trim()).filter(Boolean);
}

/** Returns the text of a row that has a single cell and is not a total. */
export function getHeadingText(row: SheetLine): string | null {
  const [text, other] = listTexts(row);
  return text === undefined || other !== undefined || /^(?:grand )?totals?$/i.test(text)
    ? null
    : text;
}

/** Returns "Jay Moss" for a row that starts with "Total for Jay Moss" or "Jay Moss Total". */
function getSubtotalName(row: SheetLine): string | undefined {
  const match = /^(?:sub-? ?)?total(?: for|:| -)? +(.+)$|^(.+?) (?:sub)?total$/i.exec(
    listTexts(row)[0] ?? "",
  );
  return match?.[1] ?? match?.[2];
}

/** Returns the headings that have a subtotal row. It excludes page titles and footers. */
async function collectClosedHeadings(table: ImportTable): Promise<Set<string>> {
  const [headings, closed] = [new Set<string>(), new Set<string>()];
  for await (const batch of table.batches()) {
    for (const row of batch) {
      const [name, heading] = [getSubtotalName(row), getHeadingText(row)];
      if (name !== undefined && headings.has(name)) closed.add(name);
      else if (heading !== null) headings.add(heading);
    }
  }
  return closed;
}

/**
 * Returns `table` without heading and subtotal rows. With `appendsNames`, a last column has the name
 * in each row's heading, and a heading counts even if the file has no subtotal rows.
 */
export function flattenGroupedRows(
  table: ImportTable,
  { appendsNames }: { appendsNames: boolean },
  findings: ImportFindings,
): ImportTable {
  const classifyReportLine = createReportLineClassifier(table, []);
  let closedHeadings: Set<string> | undefined;
  // `batches` can be iterated several times, but each row is reported once.
  let lastReportedLine = 0;
  function reportSkipped(reason: string, row: SheetLine): void {
    if (row.line <= lastReportedLine) return;
    lastReportedLine = row.line;
    addToRowGroup(findings.skipped, reason, row.line, listTexts(row)[0]);
  }

  function insertName(row: TableLine, name: string): TableLine {
    if (!row.cells || !appendsNames) return row;
    const cells = [...row.cells];
    while (cells.length < table.header.length) cells.push("");
    cells.splice(table.header.length, 0, name);
    return { ...row, cells };
  }

  return {
    ...table,
    header: appendsNames ? [...table.header, "Customer"] : table.header,
    async *batches() {
      let openHeadings: string[] = [];
      const recentNames: (string | undefined)[] = [];
      for await (const batch of table.batches()) {
        const rows: TableLine[] = [];
        for (const row of batch) {
          const heading = getHeadingText(row);
          const subtotalName = getSubtotalName(row);
          const closedIndex = openHeadings.lastIndexOf(subtotalName ?? "");
          const isParentTotal = subtotalName !== undefined && recentNames.includes(subtotalName);
          recentNames[row.line % MAX_RECENT_NAMES] = row.cells?.[0]?.trim();
          if (closedIndex >= 0 || isParentTotal) {
            if (closedIndex >= 0) openHeadings = openHeadings.slice(0, closedIndex);
            reportSkipped("subtotal", row);
            continue;
          }
          if (heading !== null) {
            closedHeadings ??= await collectClosedHeadings(table);
            const isClosed = closedHeadings.has(heading);
            const isUnclosedName =
              appendsNames &&
              closedHeadings.size === 0 &&
              classifyReportLine([heading], false) === "heading";
            if (isClosed || isUnclosedName || parseBucketName(heading)) {
              openHeadings = isClosed ? [...openHeadings, heading] : [heading];
              reportSkipped("heading", row);
              continue;
            }
          }
          const texts = appendsNames ? listTexts(row) : [];
          const isDetailRow =
            texts.length > 1 &&
            !TOTAL_PATTERN.test(texts[0] ?? "") &&
            // A footer or a repeated header has no amount after its first cell.
            texts.slice(1).some((text) => NUMBER_PATTERN.test(text));
          const name = openHeadings.findLast((text) => !parseBucketName(text));
          rows.push(insertName(row, isDetailRow ? (name ?? "") : ""));
        }
        yield rows;
      }
    },
  };
}
