import iconv from "iconv-lite";
import { expect } from "vitest";
import { getUploadLimitBytes } from "@/lib/features/imports/file/size-limits";
import {
  ACCOUNTS_CSV_HEADER,
  buildBalancesCsv,
  buildWorkbook,
  test,
  VALID_ACCOUNTS_CSV,
} from "./fixtures";

const SEMICOLON_CSV = VALID_ACCOUNTS_CSV.replaceAll(",", ";");
const buildCsvWithDateFormat = (format) =>
  VALID_ACCOUNTS_CSV.replace(/(\d{4})-(\d\d)-(\d\d)/g, format);

const FILES_BY_FORMAT = {
  "Windows-1252": iconv.encode(VALID_ACCOUNTS_CSV.replaceAll("\n", "\r\n"), "windows-1252"),
  "UTF-16 with tabs": iconv.encode(VALID_ACCOUNTS_CSV.replaceAll(",", "\t"), "utf16le", {
    addBOM: true,
  }),
  "UTF-8 with a mark and old Mac line ends": `\ufeff${VALID_ACCOUNTS_CSV.replaceAll("\n", "\r")}`,
  "decimal commas": `sep=;\n${SEMICOLON_CSV.replace("1234.50", "1.234,50").replace(/\.(\d0;)/g, ",$1")}`,
  "accounting money": VALID_ACCOUNTS_CSV.replace("1234.50", '"$1,234.50"')
    .replace("80.50", "80.5")
    .replace("-15.00", "($15.00)"),
  "day first": buildCsvWithDateFormat("$3/$2/$1"),
  "month first, with a time": buildCsvWithDateFormat("$2/$3/$1 0:00"),
  "month names": VALID_ACCOUNTS_CSV.replace("2026-04-03", '"April 3, 2026"').replace(
    "2026-04-25",
    "25-Apr-26",
  ),
  "other headers": VALID_ACCOUNTS_CSV.replace(
    ACCOUNTS_CSV_HEADER,
    "Acct #,Given Name,SURNAME,E-mail,Telephone,Zip Code,Balance Due ($),dueDate",
  ),
  "a title, gaps and a total": `Aged debts, all\n\n${VALID_ACCOUNTS_CSV.replace("\n00042002", "\n,,,\n00042002")}Total,,,,,,1300.00,\n`,
  "a ZIP code without its zero": VALID_ACCOUNTS_CSV.replace("02134", "2134").replace(
    "10001",
    "10001-0001",
  ),
  xlsx: buildWorkbook([
    ["Aged debts"],
    [],
    ACCOUNTS_CSV_HEADER.split(","),
    [
      "00042001",
      "Inés",
      "Muñoz",
      "ines@example.com",
      6175550111,
      2134,
      1234.5,
      new Date("2026-04-03"),
    ],
    ["00042002", "Tom", "D'Arcy", "", "617-555-0112", 10001, 80.50000000000001, 46137],
    ["00042003", "Zoë", "Peña", "zoe@example.com", "", 94110, -15, new Date("2026-12-01")],
  ]),
};

test("a file gives the same result however it was saved", async ({ files }) => {
  const { rows, totalMinor, sample, errors } = await files.preview(VALID_ACCOUNTS_CSV);
  expect([rows, totalMinor, errors]).toEqual([3, 1300_00, []]);
  expect(sample[0]).toEqual({
    ...{ accountNumber: "00042001", firstName: "Inés", lastName: "Muñoz", zip: "02134" },
    ...{ email: "ines@example.com", phone: "+16175550111" },
    ...{ balanceMinor: 1234_50, dueDate: "2026-04-03" },
  });
  for (const [name, file] of Object.entries(FILES_BY_FORMAT))
    expect
      .soft(await files.preview(file), name)
      .toMatchObject({ rows, totalMinor, sample, errors });
});

test("encoding and date order are detected from a late row", async ({ files, db }) => {
  const rows = Array.from(
    { length: 2_100 },
    (_, index) => `${7000 + index},Al,Ng,,,10001,1,03/04/2026`,
  );
  const file = [ACCOUNTS_CSV_HEADER, ...rows, "9999,José,Muñoz,,,10001,1,25/04/2026"].join("\n");
  expect((await files.run(iconv.encode(file, "windows-1252"))).errors).toEqual([]);
  expect(await db.charge.count({ where: { dueDate: "2026-04-03" } })).toBe(2_100);
  expect(await db.account.count({ where: { lastName: "Muñoz" } })).toBe(1);
});

test("an ambiguous value is a question that an option answers", async ({ files, db }) => {
  const file = `${ACCOUNTS_CSV_HEADER}\n5000,Al,Ng,,,10001,1.234,03/04/2026`;
  const { errors, questions } = await files.run(file);
  expect([errors, await db.account.count()]).toEqual([[], 0]);
  expect(questions).toMatchObject([
    { option: "decimal", message: expect.stringContaining('Line 2: Balance "1.234"') },
    { option: "dateOrder", message: expect.stringContaining('"03/04/2026"') },
  ]);
  const { sample } = await files.preview(file, { decimal: "comma", dateOrder: "month-first" });
  expect(sample).toMatchObject([{ balanceMinor: 1234_00, dueDate: "2026-03-04" }]);
});

test("a column that is not found, or found twice, can be chosen", async ({ files }) => {
  const file = "Ref,Name,ZIP,Balance,Balance\n5000,Pat Doe,02134,1.00,2.00";
  expect((await files.preview(file)).questions).toMatchObject([
    { option: "column.balanceMinor", choices: [{ value: "4" }, { value: "5" }] },
  ]);
  expect((await files.preview("Account,ZIP,Balance\n5000,02134,1.00")).errors).toEqual([
    { row: 1, message: expect.stringContaining('No column was found for "Last name"') },
  ]);
  const columns = { accountNumber: "ref", balanceMinor: "5" };
  expect(await files.preview(file, { columns })).toMatchObject({ errors: [], totalMinor: 2_00 });
});

test("errors name their line in the file, and nothing is imported", async ({ files, db }) => {
  const file = `Title\n\n${ACCOUNTS_CSV_HEADER}
5000,"Al\nBert",Ng,,,10001,1.00,
5001,Al,Ng,,,10001,2.00,2026-02-30

5002,Al,Ng,,,10001,4.0051,
05000,Al,Ng,,,10001,8.00,
5003,Al,Ng,,,10001,1,016.00,2026-01-01
5004,Al,Ng,,,10001,€5.00,
5005,"Al,Ng,,,10001,1.00,`;
  const { rows, totalMinor, errors } = await files.run(file);
  expect([rows, totalMinor]).toEqual([6, 12_00]);
  expect(errors.map(({ row, message }) => `${row} ${message}`)).toEqual(
    [
      /^6 Due date "2026-02-30" is not a date/,
      /^8 Balance "4.0051" is not an amount/,
      /^9 Account 05000 is also on line 4/,
      /^10 There are more cells than columns/,
      /^11 .* is not in USD/,
      /^12 A quotation mark/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([await db.account.count(), await db.import.count(), await db.importPart.count()]).toEqual([
    0, 0, 0,
  ]);
});

test("a mismatched total, or a file without rows, is an error", async ({ files }) => {
  expect((await files.preview(`${buildBalancesCsv(1_00, 2_00)}\nTotal,,,9.00`)).errors).toEqual([
    { row: 4, message: "The total here is $9.00, but the rows above add up to $3.00." },
  ]);
  expect((await files.preview(buildBalancesCsv())).errors).toMatchObject([{ row: 1 }]);
});

test("an empty, damaged or oversized archive is rejected", async ({ files }) => {
  for (const file of ["", FILES_BY_FORMAT.xlsx.subarray(0, 300)])
    expect(await files.preview(file)).toMatchObject({ error: { code: "FILE_UNREADABLE" } });
  const huge = buildWorkbook([["a"]], {
    "xl/sharedStrings.xml": new Uint8Array(101 * 1024 * 1024),
  });
  expect(await files.preview(huge)).toMatchObject({ error: { code: "BODY_TOO_LARGE" } });
  expect(getUploadLimitBytes({ VERCEL: "1" })).toBe(4.5 * 1024 * 1024);
});

test("a multibyte character on a chunk boundary is decoded", async ({ files }) => {
  const start = `${ACCOUNTS_CSV_HEADER},notes\n5000,Al,Ng,,,10001,1,,`;
  const upToAccent = "\n5001,Jos";
  const padding = "x".repeat(32 * 1024 - 1 - start.length - upToAccent.length);
  const { sample } = await files.preview(`${start}${padding}${upToAccent}é,Ng,,,10001,1,,`);
  expect(sample[1].firstName).toBe("José");
});
