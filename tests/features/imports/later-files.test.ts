import { expect } from "vitest";
import {
  listImportReviews,
  resolveImportReview,
  resolveMatchingReviews,
} from "@/lib/features/imports/accounts/import-reviews";
import { INITIAL_STEP_ROWS } from "@/lib/features/imports/step-pacer";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { getAccountRecords } from "@/lib/features/billing/state/account-records";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { buildBalancesCsv, test as base } from "./fixtures";

const JANUARY = { asOf: "2027-01-01" };
const FEBRUARY = { asOf: "2027-02-01" };

const test = base.extend("getSummary", ({ db }) => async () => {
  const { id } = await db.account.findFirstOrThrow();
  return allocateLedger(await getAccountRecords(db, id)).summary;
});

test.for([
  ["adjust", 150_00],
  ["post", 250_00],
])(
  "a lower file after a local payment offers each reading: %s",
  async ([choice, expectedMinor], { files, post, getAccount, asOwner }) => {
    await files.run(buildBalancesCsv(450_00), JANUARY);
    await post(await getAccount(0), "payment", 100_00);
    await files.run(buildBalancesCsv(250_00), FEBRUARY);
    expect(await getAccount(0)).toMatchObject({ balanceMinor: 350_00, holds: [{}] });
    const [review] = (await listImportReviews(asOwner(), 1)).rows;
    expect(review).toMatchObject({ withheldMinor: -100_00, changeMinor: -200_00 });
    await resolveImportReview(asOwner(), { ...review, choice, note: "Checked" });
    await files.run(buildBalancesCsv(250_00));
    expect(await getAccount(0)).toMatchObject({ balanceMinor: expectedMinor, holds: [] });
  },
);

test.for([199_99, 120_00])(
  "a paid account that a file raises to %i waits for a decision",
  async (amountMinor, { files, post, getAccount }) => {
    await files.run(buildBalancesCsv(199_99), JANUARY);
    await post(await getAccount(0), "payment", 199_99);
    await files.run(buildBalancesCsv(0), FEBRUARY);
    const { lists } = await files.run(buildBalancesCsv(amountMinor, 5_00));
    expect(lists.old_file).toMatchObject([{ number: "5000", withheldMinor: amountMinor }]);
    expect(await getAccount(0)).toMatchObject({
      balanceMinor: 0,
      holds: [{ kind: "import_review" }],
    });
  },
);

test("the preview lists a rise, which gets a due date if the account has one", async ({
  files,
  getSummary,
}) => {
  await files.run("Account,Name,Balance,Due date\n5000,Pat Doe,100,2027-01-20", JANUARY);
  const { lists } = await files.preview(buildBalancesCsv(130_00), FEBRUARY);
  expect(lists.raised).toMatchObject([{ number: "5000", balanceMinor: 100_00, fileMinor: 130_00 }]);
  await files.run(buildBalancesCsv(130_00), FEBRUARY);
  expect((await getSummary()).amountsDue).toEqual([
    { dueDate: "2027-01-20", amountMinor: 100_00 },
    { dueDate: "2027-03-31", amountMinor: 30_00 },
  ]);
});

test("a paid invoice is credited, and a new one is a dated charge", async ({
  files,
  getSummary,
}) => {
  const header =
    "Account,Name,Invoice number,Invoice date,Due date,Balance\n5000,Pat Doe,A1,2026-11-01,2026-12-01,100\n";
  await files.run(`${header}5000,Pat Doe,A2,2026-12-01,2026-12-31,85`, JANUARY);
  await files.run(`${header}5000,Pat Doe,A3,2027-01-15,2027-02-14,40`, FEBRUARY);
  expect((await getSummary()).amountsDue).toEqual([
    { dueDate: "2026-12-01", amountMinor: 100_00 },
    { dueDate: "2027-02-14", amountMinor: 40_00 },
  ]);
});

test("an amount that stays in its bucket or moves to an older one changes nothing", async ({
  files,
}) => {
  const header = "Name,0-30,31-60,61-90,Over 90,Total\n";
  await files.run(`${header}Jay Moss,150,0,0,0,150`, JANUARY);
  for (const [buckets, asOf] of [
    ["150,0", "2027-01-10"],
    ["0,150", "2027-02-01"],
  ]) {
    const { effects } = await files.run(`${header}Jay Moss,${buckets},0,0,150`, { asOf });
    expect(effects).toMatchObject({ added: 0, changed: 0, unchanged: 1 });
  }
});

test("a changed insurance estimate is followed", async ({ files, getSummary }) => {
  const header = "Account,Name,Balance,Insurance estimate\n5000,Pat Doe,";
  await files.run(`${header}900,720`, JANUARY);
  expect(await getSummary()).toMatchObject({ payableMinor: 180_00, insurancePendingMinor: 720_00 });
  await files.run(`${header}300,50`, FEBRUARY);
  expect(await getSummary()).toMatchObject({ payableMinor: 250_00, insurancePendingMinor: 50_00 });
});

test("an ambiguous name, or another person's short number, is an error", async ({ files, db }) => {
  await files.run("Account,Name,Balance\n12,Pat Doe,10\n13,Pat Doe,20", JANUARY);
  const before = await dumpBusinessRecords(db);
  expect((await files.run("Name,Balance\nPat Doe,5", FEBRUARY)).errors[0].message).toMatch(
    /2 accounts are named Pat Doe: 1[23], 1[23]/,
  );
  expect(
    (await files.run("Account,Name,Balance\n12,Al Ng,5", FEBRUARY)).errors[0].message,
  ).toContain("Pat Doe's in Duebook");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("a new account links or adds its holder and patients, and an update reaches the holder", async ({
  files,
  db,
}) => {
  const { id } = await db.person.create({ data: { name: "Rosa Vega" } });
  const header = "Account,Guarantor,Patient,ZIP,Balance\n5000,Rosa Vega,Leo Vega,";
  await files.run(`${header}02134,10`, JANUARY);
  await files.run(`${header}10001,10`, FEBRUARY);
  expect(
    await db.account.findFirstOrThrow({
      include: { holder: true, people: true, charges: { include: { person: true } } },
    }),
  ).toMatchObject({
    holder: { id, zip: "10001" },
    people: [{}, {}],
    charges: [{ person: { name: "Leo Vega" } }],
  });
});

test.for([
  ["Balance", "900"],
  ["Invoice number,Invoice date,Balance", "A1,2026-12-01,900"],
])(
  "a file with no insurance column keeps the estimate, and a later 0 clears it: %s",
  async ([columns, cells], { files, db }) => {
    const buildCsv = (estimate: number) =>
      `Account,Name,${columns},Insurance estimate\n5000,Pat Doe,${cells},${estimate}`;
    await files.run(buildCsv(720), JANUARY);
    const { lists } = await files.run(`Account,Name,${columns}\n5000,Pat Doe,${cells}`, FEBRUARY);
    expect(lists.raised ?? []).toEqual([]);
    expect(await db.charge.findMany()).toMatchObject([{ insuranceMinor: 720_00 }]);
    await files.run(buildCsv(0));
    expect(await db.charge.findMany()).toMatchObject([{ insuranceMinor: 0 }]);
  },
);

test("matching reviews are resolved in several transactions", async ({ files, db, asOwner }) => {
  const accountCount = INITIAL_STEP_ROWS + 1;
  await files.run(buildBalancesCsv(...Array(accountCount).fill(10_00)), JANUARY);
  await db.$executeRaw`
    INSERT INTO "ImportReview" ("accountId", "importId", reasons, "fileMinor", "withheldMinor")
    SELECT "accountId", "importId", '["paid"]', 1000, 0 FROM "ImportedAccount"`;
  expect((await resolveMatchingReviews(asOwner())).data).toBe(accountCount);
  expect(
    await db.$queryRaw`
      SELECT count(DISTINCT xmin::text)::int AS "transactionCount", count("decidedBy")::int AS "decidedCount"
      FROM "ImportReview"`,
  ).toEqual([{ transactionCount: 2, decidedCount: accountCount }]);
});
