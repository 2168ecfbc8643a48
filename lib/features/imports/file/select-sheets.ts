import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import type { ImportFields } from "../cells/import-field";
import { addQuestion, addToRowGroup, type ImportFindings } from "../import-findings";
import { createHeaderFinder, type Header } from "./find-header";
import type { Sheet } from "./sheet";

export interface SheetWithHeader {
  sheet: Sheet;
  header: Header;
}

/**
 * Selects the sheets in `chosenNames`, or else the visible sheet with the best header. Adds a question
 * to `findings` if several have a usable header, and lists the sheets that are left out.
 */
export function selectSheets(
  sheets: Sheet[],
  fields: ImportFields,
  chosenNames: string[],
  findings: ImportFindings,
): Result<[SheetWithHeader, ...SheetWithHeader[]]> {
  const findHeader = createHeaderFinder(fields);
  const candidates = sheets.flatMap((sheet) => {
    const header = sheet.isHidden ? null : findHeader(sheet.head);
    return header ? { sheet, header } : [];
  });
  const [best] = candidates.toSorted((left, right) => right.header.score - left.header.score);
  if (!best)
    return toFailure("FILE_UNREADABLE", "The file is empty, or has no line of column names.");
  if (best.sheet.name === undefined) return toSuccess([best]);

  const unknownName = chosenNames.find(
    (name) => !candidates.some(({ sheet }) => sheet.name === name),
  );
  if (unknownName !== undefined)
    return toFailure("FILE_UNREADABLE", `The workbook has no visible sheet "${unknownName}".`);
  const usable = candidates.filter(
    ({ sheet, header }) =>
      header.matchCount >= Math.min(best.header.matchCount, 2) &&
      sheet.head.some(({ line }) => line > header.lastLine),
  );
  const chosen = candidates.filter(({ sheet }) => chosenNames.includes(sheet.name ?? ""));
  const isAmbiguous = chosen.length === 0 && usable.length > 1;
  if (isAmbiguous) {
    addQuestion(findings, {
      option: "sheets",
      message: "This workbook has several sheets that could be imported. Which ones do you want?",
      input: "many",
      choices: usable.map(({ sheet: { name = "" } }) => ({ value: name, label: name })),
    });
  }
  const [first = best, ...rest] = chosen.length > 0 ? chosen : usable.slice(0, 1);
  const accountedFor = isAmbiguous ? usable : [first, ...rest];
  for (const sheet of sheets) {
    if (sheet.isHidden) addToRowGroup(findings.skipped, "hidden_sheet", 1, sheet.name);
    else if (sheet.head.length > 0 && !accountedFor.some((each) => each.sheet === sheet))
      addToRowGroup(findings.skipped, "unused_sheet", 1, sheet.name);
  }
  return toSuccess([first, ...rest]);
}
