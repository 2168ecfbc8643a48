// From a balances file to its `FileAccount`s. The clock is at 2027-03-01, and the payment term is 30 days.
import { beforeEach, expect, vi } from "vitest";
import { buildAgingSchedule, parseBucketName } from "@/lib/features/imports/accounts/aging-buckets";
import type { FileAccount } from "@/lib/features/imports/accounts/file-account";
import * as grouping from "@/lib/features/imports/accounts/group-account-rows";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { previewImport } from "@/lib/features/imports/run-import";
import { test as base } from "./fixtures";

const recorded = { accounts: [] as FileAccount[], bufferedCount: 0 };

// Records the output of the real grouper. `vi.mock` would miss a module that another file has loaded.
beforeEach(() => {
  const { createAccountGrouper } = grouping;
  const spy = vi.spyOn(grouping, "createAccountGrouper").mockImplementation((params) => {
    const grouper = createAccountGrouper(params);
    Object.assign(recorded, { accounts: [], bufferedCount: 0 });
    return {
      add(rows) {
        const result = grouper.add(rows);
        recorded.accounts.push(...result.accounts);
        return result;
      },
      finish() {
        const accounts = grouper.finish();
        recorded.accounts.push(...accounts);
        recorded.bufferedCount = accounts.length;
        return accounts;
      },
    };
  });
  return () => spy.mockRestore();
});

const test = base.extend("parseFile", ({ files }) => async (file: string, options = {}) => {
  const report = await files.preview(file, options);
  const formatCharge = ({ amountMinor, insuranceMinor, dueDate }) =>
    `${amountMinor / 100}${insuranceMinor ? ` less ${insuranceMinor / 100}` : ""} due ${dueDate ?? "never"}`;
  const charges = Object.fromEntries(
    recorded.accounts.map((account) => [
      `${account.firstName} ${account.lastName}`,
      account.charges.map(formatCharge),
    ]),
  );
  const problems = [
    ...report.errors.map(({ row, message }) => `${row}: ${message}`),
    ...report.questions.map(({ option }) => option),
  ];
  const flags = report.flagged.map(({ reason }) => reason);
  return { report, accounts: recorded.accounts, charges, problems, flags };
});

base.for([
  ["Current|1 - 30|31 - 60|91 and over", "due_date", [null, 1, 31, 91]],
  ["Not yet due|30-Jan|31-60 Days|> 90", "due_date", [null, 1, 31, 91]],
  ["Current|< 1 Month|1 Month|2 Months|Older", "due_date", [null, 0, 30, 60, 61]],
  ["1 to 30 days past due|Over 120", "due_date", [1, 121]],
  ["Bal_0_30|Bal_31_60|BalOver90", "service_date", [0, 31, 91]],
  ["0->30|31->60|91->", "service_date", [0, 31, 91]],
  ["Current|30 Days|60 Days|90+", "service_date", [null, 30, 60, 90]],
  ["Current (0-30)|Balance (31–60)|120+ days", "service_date", [0, 31, 120]],
  ["Current|December|Nov-26|2026-10-01|Older", "service_date", [null, 4, 35, 65, 96]],
  ["Feb 2027|Jan 2027|Older", "service_date", [null, 0, 4]],
  ["30|60|90|Over 90", "service_date", [0, 31, 61, 91]],
] as const)("the buckets %s count from the %s", ([names, basis, minDays]) => {
  expect(buildAgingSchedule(names.split("|"), [], "2027-01-04")).toEqual({ basis, minDays });
});

base.for(["Current Balance", "Aging Days", "Address 2", "Phone1", "Past due", "2026-01-31"])(
  "%s is not a bucket",
  (name) => {
    expect(parseBucketName(name)).toBeNull();
  },
);

const AGING_SUMMARY = `A/R Aging Summary\n"As of January 4, 2027"\n
,Current,1 - 30,31 - 60,91 and over,Total
Jay Moss,100.00,,50.00,,$150.00
Kay Nash,,-20.00,,70.00,$50.00
TOTAL,$100.00,-$20.00,$50.00,$70.00,$200.00`;

test("an aging summary gives each bucket its latest possible due date", async ({ parseFile }) => {
  const { report, charges, problems, flags } = await parseFile(AGING_SUMMARY);
  expect(problems).toEqual([]);
  expect(charges).toEqual({
    "Jay Moss": ["50 due 2026-12-04", "100 due 2027-02-03"],
    "Kay Nash": ["70 due 2026-10-05", "-20 due never"],
  });
  expect(report).toMatchObject({ asOf: "2027-01-04", totalMinor: 200_00 });
  expect([flags, recorded.bufferedCount]).toEqual([["aged_from_due_date"], 0]);
});

test("buckets without a total column are the balance", async ({ parseFile }) => {
  const { report, charges } = await parseFile("Name,0-30,31-60\nJay Moss,10,20", {
    asOf: "2027-01-04",
  });
  expect([report.totalMinor, charges]).toEqual([
    30_00,
    { "Jay Moss": ["20 due 2027-01-03", "10 due 2027-02-03"] },
  ]);
});

test.for([
  ["Name,0-30,31-60,Total\nJay Moss,10,20,40", /add up to \$30.00, but the balance is \$40.00/],
  ["Account,Name,Balance\n17,Jay Moss,10\n017,Jay Moss,20", /Account 017 is also on line 2/],
  ["Name,Balance\nJay Moss,10\nJay Moss,20", /Jay Moss is also on line 2/],
  ["Name,Invoice,Balance\nJay Moss,7,10\nJay Moss,7,10", /Invoice 7 is also on line 2/],
  ["Name,Balance,Patient Portion\nJay Moss,10,20", /share, \$20.00, is more than/],
  ["Account,Name,Balance\n17,Jay Moss,", /Balance is empty/],
] as const)("%j is rejected", async ([file, message], { files, db }) => {
  const before = await dumpBusinessRecords(db);
  expect((await files.run(file)).errors).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test.for([
  ["Insurance Estimate,Guarantor Portion,Balance", "720,180,900", "900 less 720"],
  ["BalTotal,InsEst", "900,720", "900 less 720"],
  ["Total,Patient Portion", "900,180", "180"],
  ["Patient Balance,Insurance Balance", "180,720", "900 less 720"],
  ["Balance,Ins Est", "900,950", "900 less 900"],
  ["Amount,Paid,Open Balance,Balance", "900,720,180,5000", "180"],
  ["Charge,Paid,Balance", "900,720,180", "180"],
])(
  "the columns %s owe the customer's open share",
  async ([names, cells, charge], { parseFile }) => {
    const { charges, problems } = await parseFile(
      `Account,Guarantor,${names}\n17,"Todd, Pam",${cells}`,
    );
    expect([problems, charges]).toEqual([[], { "Pam Todd": [`${charge} due never`] }]);
  },
);

test("an estimate covers the oldest buckets first", async ({ parseFile }) => {
  const file = "Name,0-30,Over 90,Ins Est,Total\nPam Todd,800,100,720,900";
  expect((await parseFile(file, { asOf: "2027-01-04" })).charges).toEqual({
    "Pam Todd": ["100 less 100 due 2026-11-04", "800 less 620 due 2027-02-03"],
  });
});

test("an ambiguous amount is a question", async ({ parseFile, files, db }) => {
  const paidFile = "Name,Amount,Paid\nJay Moss,100,40";
  const twoBalances = "Name,Balance,Amount Due\nJay Moss,100,60";
  expect((await parseFile(paidFile)).problems).toEqual(["column.paidMinor"]);
  expect((await parseFile(twoBalances)).problems).toEqual(["column.balanceMinor"]);
  await files.run(paidFile);
  await files.run(twoBalances);
  expect(await db.account.count()).toBe(0);
  const expected = {
    charges: { "Jay Moss": ["60 due never"] },
    problems: [],
    flags: ["no_due_date"],
  };
  expect(await parseFile(paidFile, { columns: { paidMinor: "3" } })).toMatchObject(expected);
  expect(await parseFile(twoBalances, { columns: { balanceMinor: "3" } })).toMatchObject(expected);
});

test("an unanswered or contradicted balanceScope writes nothing", async ({ files, db }) => {
  const file = "Account,Guarantor,Patient,Balance\n1,Jay Moss,Al Moss,9\n1,Jay Moss,Bo Moss,9";
  const before = await dumpBusinessRecords(db);
  expect((await files.run(file)).questions).toMatchObject([{ option: "balanceScope" }]);
  const { errors } = await files.run(`${file}\n1,Jay Moss,Cy Moss,5`, { balanceScope: "family" });
  expect(errors).toMatchObject([{ row: 4, message: expect.stringContaining("line 2") }]);
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("non-adjacent invoice rows form one account, without closed invoices", async ({
  parseFile,
}) => {
  const file = `Name,Pubpid,Invoice,DOS,Charge,Paid,Balance,Status
"Zane, Val",86,5.101,2026-09-02,120,20,100,Overdue
"Ames, Bo",87,5.102,2026-09-03,50,0,50,Void
"Zane, Val",86,5.140,2026-10-07,85,0,85,Open
"Zane, Val",86,5.141,2026-10-08,30,0,30,Draft`;
  const { charges, accounts, problems } = await parseFile(file);
  expect([problems, charges]).toEqual([
    [],
    { "Val Zane": ["100 due 2026-10-02", "85 due 2026-11-06"], "Bo Ames": [] },
  ]);
  expect(accounts[0]).toMatchObject({ number: "86", zip: null });
  expect(accounts[0].charges[0]).toMatchObject({ reference: "5.101", serviceDate: "2026-09-02" });
  const { report } = await parseFile(file.replace("Draft", "Parked"));
  expect(report.values.invoiceStatus.values).toContainEqual({
    text: "Parked",
    count: 1,
    target: null,
  });
});

test.for([
  `,Date,Transaction Type,Num,Due Date,Amount,Open Balance
Jay Moss,,,,,,
,11/15/2026,Invoice,1001,12/15/2026,120,100
,12/20/2026,Payment,,,-5,-5
Total for Jay Moss,,,,,115,95
Kay Nash,,,,,,
,12/01/2026,Invoice,1002,12/31/2026,40,40
Total for Kay Nash,,,,,40,40
TOTAL,,,,,155,135`,
  `,Date,Transaction Type,Num,Customer,Due Date,Amount,Open Balance
1 - 30 days past due
,11/15/2026,Invoice,1001,Jay Moss,12/15/2026,120,100
,12/01/2026,Invoice,1002,Kay Nash,12/31/2026,40,40
Total for 1 - 30 days past due,,,,,,160,140
Current
,12/20/2026,Payment,,Jay Moss,,-5,-5
Total for Current,,,,,,-5,-5
TOTAL,,,,,,155,135`,
  `Invoice Date,Due Date,Invoice Number,Current,< 1 Month,Older,Total
Jay Moss
15 Nov 2026,15 Dec 2026,INV-1,0,100,0,100
20 Dec 2026,,CN-1,-5,0,0,-5
Total Jay Moss,,,-5,100,0,95
Kay Nash
1 Dec 2026,31 Dec 2026,INV-2,0,40,0,40
Total Kay Nash,,,0,40,0,40
Total,,,-5,140,0,135
Percentage of total,,,-4%,104%,0%,100%`,
])("grouped report %# gives each customer's invoices", async (file, { parseFile }) => {
  const { charges, problems, accounts } = await parseFile(file);
  expect([problems, charges]).toEqual([
    [],
    { "Jay Moss": ["100 due 2026-12-15", "-5 due never"], "Kay Nash": ["40 due 2026-12-31"] },
  ]);
  expect(accounts.map(({ number }) => number)).toEqual([null, null]);
});

test("an invoice that is repeated on each line item counts once", async ({ parseFile }) => {
  const file = `ContactName,InvoiceNumber,DueDate,Total,InvoiceAmountPaid,InvoiceAmountDue,LineAmount
Jay Moss,INV-1,2026-12-15,120,20,100,70\nJay Moss,INV-1,2026-12-15,120,20,100,50`;
  expect((await parseFile(file)).charges).toEqual({ "Jay Moss": ["100 due 2026-12-15"] });
});

test.for([
  `PatNum,LName,FName,Guarantor,DOB,BalTotal\n18,Webb,Al,17,2019-05-06,30\n17,Webb,Ted,17,1980-01-02,80`,
  `Account,Guarantor,Patient,DOB,Balance\n17,Ted Webb,Al Webb,2019-05-06,30\n17,Ted Webb,Ted Webb,1980-01-02,80`,
])("family %# is billed to its guarantor", async (file, { parseFile }) => {
  const { accounts, problems } = await parseFile(file);
  const charges = [
    { amountMinor: 30_00, patientName: "Al Webb" },
    { amountMinor: 80_00, patientName: null },
  ];
  expect([problems, accounts]).toMatchObject([
    [],
    [{ number: "17", firstName: "Ted", dateOfBirth: "1980-01-02", charges }],
  ]);
});

test.for([
  ["As at 4 January 2027", {}, true, "2027-01-04"],
  ["Aging as of: 01/04/2027 Page 1", {}, true, "2027-01-04"],
  ["As of 01/02/2027", {}, false, "asOf"],
  ["As of 01/02/2027", { asOf: "2027-01-02" }, true, "2027-01-02"],
  ["Balances", {}, true, "asOf"],
  ["Balances", {}, false, "2027-03-01"],
  ["As of 2027-01-04", { asOf: "2027-02-01" }, false, "asOfSource"],
  ["As of 2027-01-04", { asOf: "2027-02-01", asOfSource: "title" }, true, "2027-01-04"],
  ["As of 2027-01-04", { asOf: "2027-02-01", asOfSource: "option" }, true, "2027-02-01"],
] as const)(
  "the title %j with %j (upload: %s) gives %s",
  async ([title, options, isUpload, expected], { asOwner }) => {
    const { data } = await previewImport(asOwner(), {
      kind: "accounts",
      bytes: Buffer.from(`${title}\n\nName,Balance\nJay Moss,10`),
      options: ImportOptions.parse(options),
      upload: isUpload ? { id: "upload", version: 1 } : undefined,
    });
    expect(data.questions[0]?.option ?? data.asOf).toBe(expected);
  },
);

test.for([
  "Total,-W/O Est,-Ins Est,=Patient\nPam Todd,900,0,900,100,620,180",
  "Total,Insurance,Patient\nPam Todd,900,0,900,720.00,180.00",
])("a Patient column of amounts is the customer's share: %#", async (text, { parseFile }) => {
  const { problems, charges } = await parseFile(`Guarantor,0-30 Days,> 30 Days,${text}`);
  expect([problems, charges]).toEqual([[], { "Pam Todd": ["900 less 720 due 2027-03-31"] }]);
});

test("an invoice's unknown payer is a question, and an insurer's invoice is not the customer's", async ({
  parseFile,
}) => {
  const file = `Patient,Invoice #,Invoice Date,Payer,Balance
Jay Moss,1-P01,2026-11-01,Patient,20\nJay Moss,1-C01,2026-11-01,Acme Health,80`;
  const { values } = (await parseFile(file)).report;
  expect(values.payer.values.map(({ target }) => target)).toEqual(["customer", null]);
  const { charges } = await parseFile(file, { values: { payer: { "Acme Health": "insurer" } } });
  expect(charges).toEqual({ "Jay Moss": ["20 due 2026-12-01", "80 less 80 due 2026-12-01"] });
});

test("the subtotal of a customer and its sub-customers is not an account", async ({
  parseFile,
}) => {
  const file = `,Current,1 - 30,Total\nJay Moss,5,,5\nKay Nash,7,,7\nLee Nash,5,,5\nTotal Kay Nash,12,,12`;
  const { problems, charges } = await parseFile(file);
  expect([problems, Object.keys(charges)]).toEqual([[], ["Jay Moss", "Kay Nash", "Lee Nash"]]);
});
