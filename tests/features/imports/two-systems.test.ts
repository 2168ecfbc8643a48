// A model of two systems that each take payments. Their files arrive in any order, and can be dated late.
import { expect } from "vitest";
import {
  listImportReviews,
  resolveImportReview,
} from "@/lib/features/imports/accounts/import-reviews";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { addDays } from "@/lib/shared/time/calendar-date";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { buildBalancesCsv, test } from "./fixtures";

const ACCOUNT_COUNT = 8;
const ROUND_COUNT = 9;

function payInvoices(invoices, amountMinor) {
  for (const invoice of invoices) {
    const paidMinor = Math.min(invoice.amountMinor, amountMinor);
    invoice.amountMinor -= paidMinor;
    amountMinor -= paidMinor;
  }
}

const buildCsvByLayout = {
  balances: (sources) => buildBalancesCsv(...sources.map(({ invoices }) => sumAmounts(invoices))),
  invoices: (sources) =>
    [
      "Account,Name,Invoice number,Invoice date,Balance",
      ...sources.flatMap(({ invoices }, index) =>
        invoices
          .filter(({ amountMinor }, position) => amountMinor > 0 || position === 0)
          .map(
            ({ date, amountMinor }) =>
              `${5000 + index},Pat Doe,N${index}-${date},${date},${amountMinor / 100}`,
          ),
      ),
    ].join("\n"),
};

test.for([
  ["balances", 11],
  ["invoices", 12],
])(
  "no account is asked for more than it owes without an open review: %s, seed %i",
  async ([layout, seed], { files, db, post, asOwner }) => {
    const random = createSeededRandom(seed);
    // Round amounts make equal balances frequent.
    const drawAmount = (maxMinor) => Math.min(maxMinor, 50_00 * (1 + Math.floor(random() * 4)));
    let asOf = "2026-10-01";
    /** `copiedMinor` is the part of `localPaidMinor` that the source system has recorded. */
    const sources = Array.from({ length: ACCOUNT_COUNT }, () => ({
      invoices: [{ date: "2026-09-15", amountMinor: 100_00 + drawAmount(Infinity) }],
      copiedMinor: 0,
    }));
    const localPaidMinor = sources.map(() => 0);
    const calculateOwed = (snapshot, index) =>
      sumAmounts(snapshot[index].invoices) + snapshot[index].copiedMinor - localPaidMinor[index];
    const listAccounts = () =>
      db.account.findMany({
        where: { number: { startsWith: "5" } },
        orderBy: { number: "asc" },
        include: { holds: { where: { liftedAt: null } } },
      });

    const snapshots = [structuredClone(sources)];
    let newest = snapshots[0];
    await files.run(buildCsvByLayout[layout](newest), { asOf });
    let [reviewCount, exactCount] = [0, 0];

    async function expectNoExcess() {
      for (const [index, { balanceMinor, holds }] of (await listAccounts()).entries()) {
        if (holds.length > 0) continue;
        expect(balanceMinor, `account ${index} on ${asOf}`).toBeLessThanOrEqual(
          calculateOwed(newest, index),
        );
        if (balanceMinor === calculateOwed(newest, index)) exactCount += 1;
      }
    }

    for (let round = 0; round < ROUND_COUNT; round++) {
      const date = addDays(asOf, 3);
      asOf = addDays(asOf, 7);
      for (const [index, account] of (await listAccounts()).entries()) {
        const source = sources[index];
        if (random() < 0.35) source.invoices.push({ date, amountMinor: drawAmount(Infinity) });
        if (random() < 0.3) payInvoices(source.invoices, drawAmount(calculateOwed(sources, index)));
        const amountMinor = drawAmount(calculateOwed(sources, index));
        if (random() < 0.2 && amountMinor > 0) {
          await post(account, "payment", amountMinor, { effectiveDate: date });
          localPaidMinor[index] += amountMinor;
        }
        if (random() < 0.4) {
          payInvoices(source.invoices, localPaidMinor[index] - source.copiedMinor);
          source.copiedMinor = localPaidMinor[index];
        }
      }
      const current = structuredClone(sources);
      const snapshot =
        random() < 0.35 ? snapshots[Math.floor(random() * snapshots.length)] : current;
      if (snapshot === current) newest = current;
      // Without invoice dates, an old file that was never imported is indistinguishable from a new one.
      if (snapshot === current || layout === "invoices") snapshots.push(current);
      if (snapshots.indexOf(snapshot) > snapshots.indexOf(newest)) newest = snapshot;

      // The extra account changes the file's digest.
      const extra = { invoices: [{ date, amountMinor: 0 }] };
      const file = buildCsvByLayout[layout]([...snapshot, extra]).replace(
        /\n5008(?=[^\n]*$)/,
        `\n${6000 + round}`,
      );
      expect(await files.run(file, { asOf })).toMatchObject({ errorCount: 0, questions: [] });
      await expectNoExcess();

      for (const review of (await listImportReviews(asOwner(), 1)).rows) {
        const index = Number(review.number) - 5000;
        const { balanceMinor, withheldMinor, changeMinor } = review;
        const owedMinor = calculateOwed(newest, index);
        const isComplete =
          snapshot === newest && newest[index].copiedMinor === localPaidMinor[index];
        const choice = [
          isComplete && "post",
          changeMinor !== null && balanceMinor + changeMinor === owedMinor && "adjust",
          withheldMinor !== 0 && balanceMinor <= owedMinor && "keep",
        ].find(Boolean);
        reviewCount += 1;
        if (choice && random() < 0.7)
          expect(
            await resolveImportReview(asOwner(), { ...review, choice, note: "Checked" }),
          ).toMatchObject({ ok: true });
      }
      await expectNoExcess();
    }
    expect(reviewCount).toBeGreaterThan(5);
    expect(exactCount).toBeGreaterThan(20);
  },
);
