import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect } from "vitest";
import { parseCsv } from "@/lib/features/imports/file/parse-csv";
import { buildRawWorkbook, listGroupLines, test } from "./fixtures";

const buildCell = (text: string) =>
  text.startsWith("<c") ? text : `<c t="inlineStr"><is><t>${text}</t></is></c>`;
const buildRows = (...lines: string[]) =>
  lines.map((line) => `<row>${line.split(",").map(buildCell).join("")}</row>`).join("");
const HEADER = "Account,Name,ZIP,Balance";

function buildSheets(...sheets: { name: string; state?: string; lines: string[] }[]) {
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
  const elements = sheets.map(
    ({ name, state = "visible" }) => `<sheet name="${name}" state="${state}" r:id="${name}"/>`,
  );
  const relationships = sheets.map(
    ({ name }) => `<Relationship Id="${name}" Type="${type}" Target="${name}.xml"/>`,
  );
  const parts = sheets.map(({ name, lines }) => [
    `xl/${name}.xml`,
    `<worksheet><sheetData>${buildRows(...lines)}</sheetData></worksheet>`,
  ]);
  return buildRawWorkbook("", {
    "xl/workbook.xml": `<workbook><sheets>${elements.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relationships.join("")}</Relationships>`,
    ...Object.fromEntries(parts),
  });
}

test("hidden and unrelated sheets are ignored and listed", async ({ files }) => {
  const report = await files.preview(
    buildSheets(
      { name: "Old", state: "hidden", lines: [HEADER, "5000,Jo Lee,02134,900"] },
      { name: "Help", lines: ["How to read this", "Ask us"] },
      { name: "New", lines: [HEADER, "5000,Jo Lee,02134,100"] },
    ),
  );
  expect(report).toMatchObject({ totalMinor: 100_00, errors: [], questions: [] });
  expect(report.skipped).toMatchObject([
    { reason: "hidden_sheet", lines: [{ detail: "Old" }] },
    { reason: "unused_sheet", lines: [{ detail: "Help" }] },
  ]);
});

test("several usable sheets are a question, and are joined by column name", async ({
  files,
  db,
}) => {
  const file = buildSheets(
    { name: "North", lines: [HEADER, "5000,Jo Lee,02134,1", "Total,,,1"] },
    {
      name: "South",
      lines: ["Title", "Balance,ZIP,Name,Account", "2,02134,Al Ng,5001", "2,,Total"],
    },
  );
  expect((await files.run(file)).questions).toMatchObject([
    { option: "sheets", input: "many", choices: [{ value: "North" }, { value: "South" }] },
  ]);
  expect(await files.run(file, { sheets: ["West"] })).toMatchObject({ ok: false });
  expect(await db.account.count()).toBe(0);
  expect(await files.preview(file, { sheets: ["South"] })).toMatchObject({ totalMinor: 2_00 });
  const report = await files.run(file, { sheets: ["North", "South"] });
  expect(report).toMatchObject({ rows: 2, totalMinor: 3_00, errors: [], questions: [] });
  expect(await db.account.count()).toBe(2);
});

test("a hidden row is imported and listed", async ({ files }) => {
  const hiddenRow = buildRows("5001,Al Ng,02134,2").replace("<row", '<row hidden="1"');
  const report = await files.preview(
    buildRawWorkbook(buildRows(HEADER, "5000,Jo Lee,02134,1") + hiddenRow),
  );
  expect([report.totalMinor, listGroupLines(report.flagged).hidden_row]).toEqual([3_00, [3]]);
});

test.for(['<c t="e"><v>#REF!</v></c>', "<c><f>Holds!A1</f><v/></c>"])(
  "the cell %s is named in a hold column, and ignored in an unused one",
  async (cell, { files, db }) => {
    const buildFile = (name: string) =>
      buildRawWorkbook(buildRows(`${HEADER},${name}`, `5000,Jo Lee,02134,1,${cell}`));
    expect((await files.run(buildFile("Bankruptcy"))).errors).toEqual([
      { row: 2, message: expect.stringContaining("in cell One!E2") },
    ]);
    expect(await db.account.count()).toBe(0);
    expect((await files.preview(buildFile("Lookup"))).errors).toEqual([]);
  },
);

test.for(['said "no"', 'gap of 2"', "ok"])(
  "an unclosed quote before the cell %s is an error on its line",
  async (laterCell, { files, db }) => {
    const { errors } = await files.run(`${HEADER},Memo
5000,Jo Lee,02134,1,"call after 5
5001,Al Ng,02134,2,ok
5002,Bo Kim,02134,3,${laterCell}
5003,Cy Wu,02134,4,ok`);
    expect(errors).toEqual([{ row: 2, message: expect.stringContaining("quotation mark") }]);
    expect(await db.account.count()).toBe(0);
  },
);

test("a multiline cell and a quote inside a cell are text", async ({ files }) => {
  const file = `${HEADER},Memo\n5000,Jo Lee,02134,1,"a, b, c\nd, e, ""f"""\n5001,Al Ng,02134,2,said "no"`;
  expect(await files.preview(file)).toMatchObject({ rows: 2, errors: [] });
});

const WESTERN_NAMES =
  "Hélène René Zoë José Muñoz Peña Müller Weiß Søren Åsa François João Conceição Björk Þór Ñúñez O’Brien Šimon Œuvray ANDRÉ Ángel Niccolò Loïc Lee Kowalski Novak Ivan David".split(
    " ",
  );

test("a small file of Western names is decoded in each supported encoding", async () => {
  const name = fc.constantFrom(...WESTERN_NAMES);
  const records = fc.array(fc.tuple(name, name), { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(records, async (rows) => {
    const expected = [["first name", "last name"], ...rows];
    const text = `${expected.join("\r\n")}\r\n`;
    for (const encoding of ["windows-1252", "utf-8", "utf-16"]) {
      const [{ head }] = await parseCsv(iconv.encode(text, encoding));
      expect(head.map(({ cells }) => cells)).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1252, numRuns: 150 });
});
