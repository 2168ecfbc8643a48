// Extends the billing fixtures with an owner and file builders.
import { strToU8, zipSync } from "fflate";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { previewImport, runImport } from "@/lib/features/imports/run-import";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "../billing/fixtures";

export const ACCOUNTS_CSV_HEADER =
  "account_number,first_name,last_name,email,phone,zip,balance,due_date";
export const VALID_ACCOUNTS_CSV = `${ACCOUNTS_CSV_HEADER}
00042001,Inés,Muñoz,ines@example.com,617-555-0111,02134,1234.50,2026-04-03
00042002,Tom,D'Arcy,,617-555-0112,10001,80.50,2026-04-25
00042003,Zoë,Peña,zoe@example.com,,94110,-15.00,2026-12-01
`;

/** A CSV with `amountsMinor` for accounts 5000 and up. A null omits that account. */
export function buildBalancesCsv(...amountsMinor: (number | null)[]) {
  const rows = amountsMinor.flatMap((amount, index) =>
    amount === null ? [] : `${5000 + index},Pat Doe,02134,${(amount / 100).toFixed(2)}`,
  );
  return ["Account,Name,ZIP,Balance", ...rows].join("\n");
}

/** The line numbers of each reason in a report's `skipped`, `ignoredCells` or `flagged`. */
export function listGroupLines(groups) {
  return Object.fromEntries(
    groups.map(({ reason, lines }) => [reason, lines.map(({ row }) => row)]),
  );
}

/** A workbook of one sheet. A Date becomes a serial number with a date format, as in Excel. */
export function buildWorkbook(rows: unknown[][], extraFiles = {}) {
  const buildCell = (value, name) =>
    value instanceof Date
      ? `<c r="${name}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`
      : typeof value === "number"
        ? `<c r="${name}"><v>${value}</v></c>`
        : `<c r="${name}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const data = rows.map((cells, row) => {
    const cellsXml = cells.map((value, index) =>
      buildCell(value, `${"ABCDEFGHIJ"[index]}${row + 1}`),
    );
    return cells.length > 0 ? `<row r="${row + 1}">${cellsXml.join("")}</row>` : "";
  });
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets><sheet name="One" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${type}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${data.join("")}</sheetData></worksheet>`,
  };
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync({ ...Object.fromEntries(entries), ...extraFiles }, { level: 1 }));
}

/** A workbook whose only sheet has this `<sheetData>`, with `parts` as further XML files by path. */
export function buildRawWorkbook(sheetData: string, parts: Record<string, string> = {}) {
  const sheet = `<worksheet><sheetData>${sheetData}</sheetData></worksheet>`;
  const files = Object.entries({ "xl/worksheets/sheet1.xml": sheet, ...parts });
  return buildWorkbook(
    [],
    Object.fromEntries(files.map(([path, xml]) => [path, Buffer.from(xml)])),
  );
}

export const test = base
  .extend("owner", ({ db }) => createTestUser(db, { name: "Alex Morgan", role: "owner" }))
  .extend("asOwner", ({ db, owner, clock }) => () => ({ db, actor: owner, now: clock.now() }))
  .extend("files", ({ asOwner }) => {
    // Resolves to the report, or to the failure.
    const bindImport =
      (importFile) =>
      async (file, { kind = "accounts", ...options } = {}) => {
        const input = { kind, bytes: Buffer.from(file), options: ImportOptions.parse(options) };
        const result = await importFile(asOwner(), input);
        return result.ok ? result.data : result;
      };
    return { preview: bindImport(previewImport), run: bindImport(runImport) };
  })
  .extend(
    "getAccount",
    ({ db }) =>
      (index: number) =>
        db.account.findUniqueOrThrow({
          where: { number: String(5000 + index) },
          include: { holds: { where: { liftedAt: null } } },
        }),
  );
