import { expect } from "vitest";
import { listGroupLines, test } from "./fixtures";

const HEADER = "Name,Account,ZIP,Balance";
const PEOPLE = { kind: "people" };

test("totals, page headers and footers are skipped and listed", async ({ files }) => {
  const report = await files.preview(`Alder Street Dental,,,Page 1
${HEADER},Recall
,,,,Dr. Chen
Jo Lee,5000,02134,1.00
Al Ng,5001,02134,2.00
Total for Dr. Chen,,,3.00
Page 1 of 2
Alder Street Dental,,,Page 2
${HEADER.toUpperCase()}
Bo Kim,5002,02134,4.00
Bo Kim Total,,,4.00
Grand Total:,3,,7.00
Total accounts: 3
"Monday, January 4, 2027 09:12 AM GMT-05:00"
Printed by Alex Morgan,,,1/4/2027`);
  expect(report).toMatchObject({
    rows: 3,
    totalMinor: 7_00,
    errors: [],
    unusedColumns: ["Recall"],
  });
  expect(listGroupLines(report.skipped)).toEqual({
    ...{ heading: [3], subtotal: [6, 11], footer: [7, 14, 15] },
    ...{ page_header: [8], repeated_header: [9], total: [12, 13] },
  });
});

test.for(["TOTAL,,,9.00", "Report totals,2 accounts,,9.00", "Total due,,,9.00"])(
  "the mismatched row %s stops the file",
  async (totalRow, { files, db }) => {
    const file = `${HEADER}\nJo Lee,5000,02134,1.00\nAl Ng,5001,02134,2.00\n${totalRow}`;
    expect((await files.run(file)).errors).toEqual([
      { row: 4, message: "The total here is $9.00, but the rows above add up to $3.00." },
    ]);
    expect(await db.account.count()).toBe(0);
  },
);

test("a customer whose name resembles a total or a footer is kept", async ({ files }) => {
  const names = [
    "LEE",
    "Sum Wong",
    "Total Fitness LLC",
    "Ann Total",
    "Sum",
    "Run Li",
    "Page Turner",
  ];
  for (const suffix of ["", ",617-555-0102"]) {
    const file = ["Name,Phone", ...names.map((name) => name + suffix)].join("\n");
    expect(await files.preview(file, PEOPLE)).toMatchObject({ rows: 7, errors: [], skipped: [] });
  }
  const accounts = [...names, "Total"].map((name, index) => `${name},${5000 + index},02134,1.00`);
  const report = await files.preview([HEADER, ...accounts].join("\n"));
  expect(report).toMatchObject({ rows: 8, totalMinor: 8_00, errors: [], skipped: [] });
});

test("a footer in the name column is skipped, and a record that starts like one is kept", async ({
  files,
}) => {
  const report = await files.preview(
    `Memo,Name,Phone
Created by the front desk,Jo Lee,
1/4/2027,Al Ng,
,"January 4, 2027 09:12 AM",
,This report contains protected health information.,`,
    PEOPLE,
  );
  expect([report.rows, listGroupLines(report.skipped)]).toEqual([2, { footer: [4, 5] }]);
});

test("a ruled header, and a total that also adds up account numbers, change nothing", async ({
  files,
}) => {
  const header = "Name,Account,ZIP,BAL_0_30,BALOVER90,Balance";
  const report = await files.preview(`${header}
--,--,--,--,--,--
Jo Lee,600000.0,02134,1.00,0,1.00
Al Ng,600001.0,02134,0,2.00,2.00
Total,1200001,4268,1.00,2.00,3.00`);
  expect(report).toMatchObject({
    rows: 2,
    errors: [],
    header: header.split(","),
    unusedColumns: [],
  });
  expect(report.sample[0].accountNumber).toBe("600000");
});

test("placeholders and unusable details are left empty and listed", async ({ files }) => {
  const report = await files.preview(
    `First name,Last name,Phone,Email,DOB
Chris,Null,( ) -,declined,00/00/0000
Al,None,555-0101,N/A,0001-01-01
Jo,Sum,,#N/A,03/14
Bo,Kim,,,1/1/1900 12:00:00 AM
NULL,NULL,,,`,
    PEOPLE,
  );
  expect(report.errors).toEqual([{ row: 6, message: "There is no name." }]);
  expect(report.sample.slice(0, 4)).toMatchObject(
    ["Null", "None", "Sum", "Kim"].map((lastName) => ({
      lastName,
      email: null,
      dateOfBirth: null,
    })),
  );
  expect(listGroupLines(report.ignoredCells)).toMatchObject({
    phone: [2, 3],
    email: [2, 3, 4],
    dateOfBirth: [2, 3, 4, 5],
  });
});

test("an unusable amount, hold or consent stops the file", async ({ files, db }) => {
  const { errors } = await files.run(`${HEADER},Bankruptcy,Call consent,Due date
Jo Lee,5000,02134,declined,,,
Al Ng,5001,02134,1.00,?,,
Bo Kim,5002,02134,1.00,,maybe,
Cy Wu,5003,02134,1.00,,,00/00/0000`);
  expect(errors.map(({ row }) => row)).toEqual([2, 3, 4]);
  expect(await db.account.count()).toBe(0);
});

test("a header of two lines is joined, and a first data row is not", async ({ files }) => {
  const report = await files.preview(
    "Account,Patient,,Insurance,\nNumber,Name,ZIP,Carrier,Balance\n5000,Jo Lee,02134,Delta,1.00",
  );
  expect(report).toMatchObject({
    ...{ rows: 1, totalMinor: 1_00, errors: [], unusedColumns: ["Insurance Carrier"] },
    header: ["Account Number", "Patient Name", "ZIP", "Insurance Carrier", "Balance"],
  });
  const people = await files.preview("Name,Role\nJo Lee,Patient\nAl Ng,Client", PEOPLE);
  expect(people).toMatchObject({ rows: 2, header: ["Name", "Role"] });
});
