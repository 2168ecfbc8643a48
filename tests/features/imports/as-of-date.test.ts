// Two systems bill the same accounts. The source system records a Duebook payment late or never.
import { expect } from "vitest";
import {
  listImportReviews,
  resolveImportReview,
} from "@/lib/features/imports/accounts/import-reviews";
import { addDays } from "@/lib/shared/time/calendar-date";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { buildBalancesCsv, test } from "./fixtures";

const ACCOUNT_COUNT = 20;
const ROUND_COUNT = 8;
const sumPayments = (payments) => payments.reduce((total, { amount }) => total + amount, 0);

test.for([7, 1_234_567])(
  "no import reverses a payment, seed %i",
  async (seed, { files, db, post, asOwner }) => {
    const random = createSeededRandom(seed);
    const randomInteger = (max) => 1 + Math.floor(random() * max);
    const models = Array.from({ length: ACCOUNT_COUNT }, () => ({
      charged: 500_00 + randomInteger(500_00),
      payments: [],
    }));
    const listAccounts = () =>
      db.account.findMany({
        orderBy: { number: "asc" },
        include: { holds: { where: { liftedAt: null } } },
      });
    let asOf = "2026-10-01";
    await files.run(buildBalancesCsv(...models.map(({ charged }) => charged)), { asOf });
    let withheldCount = 0;

    for (let round = 0; round < ROUND_COUNT; round++) {
      const last = asOf;
      asOf = addDays(asOf, randomInteger(10) - 1);
      const paidIndexes = new Set();
      for (const [index, account] of (await listAccounts()).entries()) {
        const model = models[index];
        if (random() < 0.3) model.charged += randomInteger(50_00);
        if (random() < 0.3) {
          const payment = {
            amount: randomInteger(60_00),
            date: addDays(last, randomInteger(20) - 5),
            isInSource: false,
          };
          await post(account, "payment", payment.amount, { effectiveDate: payment.date });
          model.payments.push(payment);
          paidIndexes.add(index);
        }
        for (const payment of model.payments)
          payment.isInSource ||= payment.date <= asOf && random() < 0.5;
      }
      const fileBalances = models.map(
        ({ charged, payments }) => charged - sumPayments(payments.filter((p) => p.isInSource)),
      );

      const before = await listAccounts();
      const preview = await files.preview(buildBalancesCsv(...fileBalances), { asOf });
      expect(await files.run(buildBalancesCsv(...fileBalances), { asOf })).toEqual(preview);
      const after = await listAccounts();
      for (const [index, { balanceMinor, holds }] of after.entries()) {
        const { charged, payments } = models[index];
        const expectedMinor =
          fileBalances[index] - sumPayments(payments.filter(({ date }) => date > asOf));
        expect(balanceMinor, "more than is truly owed").toBeLessThanOrEqual(
          charged - sumPayments(payments),
        );
        expect([expectedMinor, before[index].balanceMinor]).toContain(balanceMinor);
        if (payments.every(({ date }) => date > asOf)) expect(balanceMinor).toBe(expectedMinor);
        if (paidIndexes.has(index)) expect(holds).toHaveLength(1);
        if (balanceMinor !== expectedMinor) withheldCount += 1;
      }

      await files.run(buildBalancesCsv(...fileBalances), { asOf });
      expect(await listAccounts(), "a repeat").toEqual(after);
      for (const review of (await listImportReviews(asOwner(), 1)).rows.filter(
        () => random() < 0.3,
      ))
        await resolveImportReview(asOwner(), { ...review, choice: "keep", note: "Paid here." });
    }
    expect(withheldCount).toBeGreaterThan(10);
  },
);
