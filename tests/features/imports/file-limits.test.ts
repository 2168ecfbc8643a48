import { expect } from "vitest";
import { MAX_CELL_CHARS, MAX_COLUMNS, MAX_ROWS } from "@/lib/features/imports/file/size-limits";
import { loadImportFile, storeImportFile } from "@/lib/features/imports/import-part-repository";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { buildBalancesCsv, buildRawWorkbook, test } from "./fixtures";

const buildCell = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
const buildRow = (...texts: string[]) => `<row>${texts.map(buildCell).join("")}</row>`;
const HEADER_ROW = buildRow("Account", "Name", "ZIP", "Balance");
const ROWS = HEADER_ROW + buildRow("5000", "Pat Doe", "02134", "1.00");
const buildStrings = (items: string) => ({ "xl/sharedStrings.xml": `<sst>${items}</sst>` });
const LONGEST_STRING = `<si><t>${"x".repeat(MAX_CELL_CHARS)}</t></si>`;
const SHARED_CELL = '<c t="s"><v>0</v></c>';

const OVERSIZED_FILES: Record<string, () => string | Buffer> = {
  "Cell XFD1048576 is past the limit of 1,000 columns": () =>
    buildRawWorkbook(`${ROWS}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`),
  "1,048,576 lines": () => buildRawWorkbook(`${ROWS}<row r="4000000000"><c><v>1</v></c></row>`),
  "20,000,000 cells": () =>
    buildRawWorkbook(ROWS + '<row><c r="ALL1"><v>1</v></c></row>'.repeat(20_001)),
  "32,767 characters in one cell": () =>
    buildRawWorkbook(ROWS, buildStrings(`<si>${"<r><t>ab</t></r>".repeat(20_000)}</si>`)),
  "bytes in one XML element": () =>
    buildRawWorkbook(ROWS, buildStrings(`<si><t>${"x".repeat(2_000_000)}</t></si>`)),
  "20,000,000 characters of text": () =>
    buildRawWorkbook(ROWS, buildStrings(LONGEST_STRING.repeat(620))),
  "1,000,000 different texts": () =>
    buildRawWorkbook(ROWS, buildStrings("<si/>".repeat(1_000_001))),
  "characters in row 3": () =>
    buildRawWorkbook(`${ROWS}<row>${SHARED_CELL.repeat(40)}</row>`, buildStrings(LONGEST_STRING)),
  "104,857,600 characters": () =>
    buildRawWorkbook(
      ROWS + `<row>${SHARED_CELL}</row>`.repeat(3_300),
      buildStrings(LONGEST_STRING),
    ),
  "levels of nested XML": () => buildRawWorkbook(ROWS + "<a>".repeat(100)),
  "200,000 rows": () => buildBalancesCsv() + "\n1,a,,".repeat(MAX_ROWS + 1),
  "1,000 columns on line 3": () => `${buildBalancesCsv(1_00)}\n${",".repeat(MAX_COLUMNS)}x`,
  "characters in a cell on line 3": () =>
    `${buildBalancesCsv(1_00)}\n${"x".repeat(MAX_CELL_CHARS + 1)}`,
};

test.for(Object.keys(OVERSIZED_FILES))(
  "a file is rejected with: %s",
  async (expected, { files, db }) => {
    const before = await dumpBusinessRecords(db);
    expect(await files.run(OVERSIZED_FILES[expected]())).toEqual({
      ok: false,
      error: { code: "BODY_TOO_LARGE", message: expect.stringContaining(expected) },
    });
    expect(await dumpBusinessRecords(db)).toEqual(before);
  },
);

test("a file that is stored in several parts is loaded whole", async ({ db, clock }) => {
  const bytes = Buffer.alloc(200_001, "abcdefg");
  await storeImportFile({ db, now: clock.now() }, "upload", bytes);
  expect((await loadImportFile(db, "upload")).equals(bytes)).toBe(true);
  expect(await loadImportFile(db, "discarded")).toHaveLength(0);
});

test("a 30 MB line of commas is an error on its line", async ({ files, db }) => {
  const { errors } = await files.run(`${buildBalancesCsv(1_00)}\n${",".repeat(30_000_000)}`);
  expect(errors).toEqual([{ row: 3, message: expect.stringContaining("far too long") }]);
  expect(await db.account.count()).toBe(0);
});

test("empty cells past the column limit are ignored", async ({ files }) => {
  for (const file of [
    buildRawWorkbook(`${ROWS}<row r="1048576"><c r="XFD1048576" s="1"/></row>`),
    buildBalancesCsv(1_00).replace(/$/gm, ",".repeat(16_380)),
  ]) {
    expect(await files.preview(file)).toMatchObject({ rows: 1, totalMinor: 1_00, errors: [] });
  }
});

test("an archive that understates its unpacked size is rejected", async ({ files }) => {
  const file = buildRawWorkbook(ROWS + "<row/>".repeat(100_000));
  // In a central directory record, the uncompressed size is 22 bytes before the name.
  file.writeUInt32LE(1_000, file.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  expect(await files.preview(file)).toMatchObject({ error: { code: "FILE_UNREADABLE" } });
});

test("malformed XML after the first rows rejects the whole workbook", async ({ files, db }) => {
  const file = buildRawWorkbook(`${ROWS}<row r="60"><c><v>1</v></c></row>${" ".repeat(99_999)}<c>`);
  expect(await files.run(file)).toMatchObject({ error: { code: "FILE_UNREADABLE" } });
  expect(await db.account.count()).toBe(0);
});

test.for([
  { formatCode: "[$-409]mmmm\\ d\\,\\ yyyy;@", serial: 46_115, date1904: 0 },
  { formatCode: "yyyy-mm-dd hh:mm:ss.000", serial: 44_653, date1904: 1 },
])("rich text, formulas and the format $formatCode are parsed", async (style, { files }) => {
  const file = buildRawWorkbook(
    `${buildRow("Account", "Name", "ZIP", "Balance", "Due date")}
    <x:row><c t="str"><f>A1&amp;"x"</f><v>5000</v></c>${SHARED_CELL}<c><v>2134</v></c>
      <c s="2"><f>1+1</f><v>2.5</v></c><c s="1"><v>${style.serial}</v></c></x:row>`,
    {
      ...buildStrings(
        "<si><r><t>Zoë_x0020_</t></r><r><t>D&apos;Arcy</t></r><rPh><t>ゾエ</t></rPh></si>",
      ),
      "xl/workbook.xml": `<workbook><workbookPr date1904="${style.date1904}"/><sheet r:id="a"/></workbook>`,
      "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${style.formatCode}"/>
        <numFmt numFmtId="165" formatCode="[Red]0.00 &quot;USD&quot;"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
    },
  );
  expect((await files.preview(file)).sample).toMatchObject([
    {
      ...{ accountNumber: "5000", fullName: "Zoë D'Arcy", zip: "02134" },
      ...{ balanceMinor: 2_50, dueDate: "2026-04-03" },
    },
  ]);
});
