import { expect } from "vitest";
import {
  listImportReviews,
  resolveImportReview,
} from "@/lib/features/imports/accounts/import-reviews";
import { buildBalancesCsv, test } from "./fixtures";

const buildCsv = (balance, dueDate) =>
  `Account,Name,ZIP,Balance,Due date\n5000,Pat Doe,02134,${balance},${dueDate}`;

async function listDueDates(db) {
  const charges = await db.charge.findMany({ include: { entry: true } });
  return Object.fromEntries(charges.map(({ entry, dueDate }) => [entry.amountMinor, dueDate]));
}

test("a later file's due date updates imported charges only", async ({
  files,
  db,
  post,
  getAccount,
}) => {
  await files.run(buildCsv("100.00", "2027-01-20"), { asOf: "2027-01-01" });
  expect(await listDueDates(db)).toEqual({ [100_00]: "2027-01-20" });
  const staffCharge = { effectiveDate: "2027-02-25", charge: { dueDate: "2027-03-27" } };
  await post(await getAccount(0), "charge", 85_00, staffCharge);

  const file = buildCsv("100.00", "2027-02-20");
  const { effects } = await files.run(file, { asOf: "2027-02-01" });
  expect(effects).toMatchObject({ changed: 1, postedMinor: 0 });
  await files.run(buildBalancesCsv(100_00), { asOf: "2027-02-02" });
  expect(await listDueDates(db)).toEqual({ [100_00]: "2027-02-20", [85_00]: "2027-03-27" });
});

test("a file with no due date posts charges that are never overdue", async ({ files, db }) => {
  await files.run(buildBalancesCsv(100_00, -5_00), { asOf: "2027-01-01" });
  await files.run(buildBalancesCsv(130_00, -5_00), { asOf: "2027-02-01" });
  expect(await listDueDates(db)).toEqual({ [100_00]: null, [30_00]: null });
});

test.for(["2027-02-20", ""])(
  "a difference that is posted after review has the file's due date: '%s'",
  async (dueDate, { files, db, post, getAccount, asOwner }) => {
    await files.run(buildBalancesCsv(100_00), { asOf: "2027-01-01" });
    await post(await getAccount(0), "payment", 40_00);
    await files.run(buildCsv("110.00", dueDate), { asOf: "2027-02-01" });
    const [review] = (await listImportReviews(asOwner(), 1)).rows;
    await resolveImportReview(asOwner(), { ...review, choice: "post", note: "Checked" });
    expect((await listDueDates(db))[50_00]).toBe(dueDate || null);
  },
);
