import { expect } from "vitest";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "./fixtures";

const getBalanceMinor = async (db) => (await db.account.findFirstOrThrow()).balanceMinor;

test.runIf(isPostgresServer)(
  "the balance is the sum of the entries, posted in parallel",
  async ({ account, post, db }) => {
    const types = ["charge", "fee", "interest", "refund", "payment", "credit", "write_off"];
    await Promise.all(types.map((type, index) => post(account, type, 2 ** index)));
    const { _sum: sum } = await db.ledgerEntry.aggregate({ _sum: { amountMinor: true } });
    expect([await getBalanceMinor(db), sum.amountMinor]).toEqual([1239_53, 1239_53]);
  },
);

test("a source key posts once, and an overpayment is a credit", async ({ account, post, db }) => {
  const pay = () => post(account, "payment", 1300_00, { sourceKey: "check:1" });
  expect((await Promise.all([pay(), pay(), pay()])).sort()).toEqual([
    expect.any(String),
    null,
    null,
  ]);
  expect(await getBalanceMinor(db)).toBe(-59_50);
});

test("a correction is a new entry, made once", async ({ account, post, db }) => {
  const { id: correctsId } = await db.ledgerEntry.findFirstOrThrow();
  const correct = () => post(account, "charge", 1240_50, { correctsId });
  expect([await correct(), await correct()]).toEqual([expect.any(String), null]);
  expect([await getBalanceMinor(db), await db.ledgerEntry.count()]).toEqual([0, 2]);
});

test("the database rejects every other change", async ({ account, post, db }) => {
  for (const sql of [
    `UPDATE "LedgerEntry" SET description = 'Other'`,
    `DELETE FROM "LedgerEntry"`,
    `TRUNCATE "LedgerEntry" CASCADE`,
    `UPDATE "Account" SET "balanceMinor" = 0`,
    `DELETE FROM "Account"`,
  ]) {
    await expect(db.$executeRawUnsafe(sql), sql).rejects.toThrow(/P0001|23001|23503/);
  }
  const data = { ...account, id: "other", number: "5555", claimCode: "other", balanceMinor: 1 };
  await expect(db.account.create({ data })).rejects.toThrow("only by a ledger entry");
  for (const amountMinor of [0, -1])
    await expect(post(account, "payment", amountMinor)).rejects.toThrow("sign_fits_type");
  expect(await getBalanceMinor(db)).toBe(1240_50);
});
