// Changes made in Duebook between two imports must survive the second.
import { expect } from "vitest";
import {
  countMatchingReviews,
  countOpenReviews,
  listImportReviews,
  resolveImportReview,
} from "@/lib/features/imports/accounts/import-reviews";
import { insertTestAccount } from "../booking/front-desk/fixtures";
import { buildBalancesCsv, buildWorkbook, test } from "./fixtures";

const JANUARY = { asOf: "2027-01-01" };

test("the same file again erases no charge that was posted here", async ({
  files,
  post,
  getAccount,
}) => {
  await files.run(buildBalancesCsv(100_00), JANUARY);
  await post(await getAccount(0), "charge", 85_00, { effectiveDate: "2027-02-10" });
  const { effects } = await files.run(buildBalancesCsv(100_00));
  expect(effects).toMatchObject({ postedMinor: 0, charged: 1 });
  expect((await getAccount(0)).balanceMinor).toBe(185_00);
});

test("a paid account with stripped zeros and a new ZIP code is not duplicated", async ({
  files,
  post,
  db,
}) => {
  const header = "Account,Name,ZIP,Balance\n";
  await files.run(`${header}00104321,Jordan Lee,02139,100\n00104322,Pat Doe,02139,0`, JANUARY);
  const account = await db.account.findUniqueOrThrow({ where: { number: "00104321" } });
  await post(account, "payment", 100_00, { effectiveDate: "2027-02-10" });
  const { effects } = await files.run(`${header}104321,Jordan LEE,10001,100\n104322,Al Ng,10001,0`);
  expect(effects).toMatchObject({ added: 1, postedMinor: 0, paid: 1 });
});

test("a debt entered by hand after the as-of date is not doubled", async ({
  files,
  post,
  db,
  getAccount,
}) => {
  await post(await insertTestAccount(db, "5000"), "charge", 100_00, {
    effectiveDate: "2027-02-10",
  });
  const preview = await files.preview(buildBalancesCsv(100_00), JANUARY);
  expect(preview.effects).toMatchObject({ postedMinor: 0, old_file: 1 });
  expect(await files.run(buildBalancesCsv(100_00), JANUARY)).toEqual(preview);
  await files.run(buildBalancesCsv(100_00, 5_00), JANUARY);
  expect((await getAccount(0)).balanceMinor).toBe(100_00);
});

test("an old file that was sorted and saved again restores no debt", async ({
  files,
  getAccount,
}) => {
  await files.run(
    "Account,Name,ZIP,Balance\n005000,Al Ng,02134,100.00\n5001,Bo Li,02134,7.50",
    JANUARY,
  );
  await files.run(buildBalancesCsv(0, 7_50), { asOf: "2027-02-01" });
  const savedAgain = buildWorkbook([
    ["Name", "Account", "Balance", "ZIP"],
    ["Bo Li", 5001, 7.5, 2134],
    ["Al Ng", 5000, 100, 2134],
  ]);
  const preview = await files.preview(savedAgain);
  expect(preview.effects).toMatchObject({ postedMinor: 0, old_file: 1 });
  expect(await files.run(savedAgain)).toEqual(preview);
  expect((await files.run(buildBalancesCsv(0, 9_00))).effects.postedMinor).toBe(1_50);
  expect((await getAccount(1)).balanceMinor).toBe(9_00);
});

test("a local charge is listed, and is kept until a file includes it", async ({
  files,
  post,
  getAccount,
  asOwner,
}) => {
  await files.run(buildBalancesCsv(100_00, 100_00), JANUARY);
  for (const index of [0, 1])
    await post(await getAccount(index), "charge", 85_00, { effectiveDate: "2027-02-10" });
  const preview = await files.preview(buildBalancesCsv(100_00, 185_00));
  expect(preview.lists.charged).toMatchObject([{ number: "5000", withheldMinor: -85_00 }]);
  expect(await files.run(buildBalancesCsv(100_00, 185_00))).toEqual(preview);
  expect((await files.run(buildBalancesCsv(300_00, 50_00))).effects).toMatchObject({
    charged: 1,
    postedMinor: -135_00,
  });
  const [review] = (await listImportReviews(asOwner(), 1)).rows;
  await resolveImportReview(asOwner(), { ...review, choice: "keep", note: "Ours is right." });
  expect((await files.run(buildBalancesCsv(20_00, 50_00))).effects.charged).toBe(1);
  expect((await getAccount(0)).balanceMinor).toBe(185_00);
});

test("a withheld difference is recalculated after staff post entries", async ({
  files,
  post,
  getAccount,
  db,
  asOwner,
}) => {
  await files.run(buildBalancesCsv(100_00, 100_00), JANUARY);
  const [first, second] = [await getAccount(0), await getAccount(1)];
  for (const account of [first, second])
    await post(account, "payment", 30_00, { sourceKey: account.id });
  await files.run(buildBalancesCsv(100_00, 100_00, 1_00), { asOf: "2027-02-01" });
  const [staleReview] = (await listImportReviews(asOwner(), 1)).rows;

  await post(first, "charge", 10_00);
  await post(first, "payment", 5_00, { effectiveDate: "2027-03-01" });
  const { id } = await db.ledgerEntry.findUnique({ where: { sourceKey: second.id } });
  await post(second, "payment", 30_00, { correctsId: id, effectiveDate: "2027-03-01" });
  const postDifference = (review) =>
    resolveImportReview(asOwner(), { ...review, choice: "post", note: "Yes" });
  expect((await postDifference(staleReview)).error.message).toContain("has changed");
  expect([await countOpenReviews(asOwner()), await countMatchingReviews(asOwner())]).toEqual([
    2, 1,
  ]);
  for (const review of (await listImportReviews(asOwner(), 1)).rows) await postDifference(review);
  expect([await getAccount(0), await getAccount(1)]).toMatchObject([
    { balanceMinor: 95_00 },
    { balanceMinor: 100_00 },
  ]);
});
