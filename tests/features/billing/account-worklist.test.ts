import * as fc from "fast-check";
import { expect } from "vitest";
import {
  ACCOUNT_FLAGS,
  AccountSort,
  AGING_BUCKETS,
  listAccountWorklist,
  refreshStaleAllocations,
} from "@/lib/features/billing";
import { getAccountRecords } from "@/lib/features/billing/state/account-records";
import { calculateAccountState } from "@/lib/features/billing/state/account-state";
import { addDays } from "@/lib/shared/time/calendar-date";
import { DAY_MS } from "@/lib/shared/time/units";
import { test } from "./fixtures";

const TODAY = "2027-03-01";
const AGING_DAY_RANGES = {
  "1-30": [1, 30],
  "31-60": [31, 60],
  "61-90": [61, 90],
  "over-90": [91, Infinity],
};

const getDaysSince = (date, today) => (Date.parse(today) - Date.parse(date)) / DAY_MS;

const listRows = (db, query = {}) =>
  listAccountWorklist(
    { db },
    {
      filter: {},
      sort: "name",
      order: "asc",
      page: 1,
      today: TODAY,
      ...query,
    },
  );

/** The offsets are on both sides of each aging boundary. */
const DayOffset = fc.constantFrom(-120, -91, -90, -61, -60, -31, -30, -1, 0, 1, 20);

const AccountSpec = fc.record({
  hasEmail: fc.boolean(),
  charges: fc.array(
    fc.record({
      amountMinor: fc.integer({ min: 100_00, max: 900_00 }),
      insuranceMinor: fc.constantFrom(0, 0, 80_00),
      dueOffset: fc.option(DayOffset),
    }),
    { maxLength: 4 },
  ),
  paidMinor: fc.constantFrom(0, 150_00, 500_00),
  hold: fc.constantFrom(null, null, "dispute", "hardship"),
  hasPlan: fc.constantFrom(false, false, true),
});

async function createAccount({ db, post }, spec, index) {
  const number = String(1000 + index);
  const account = await db.account.create({
    data: {
      ...{
        number,
        last4: number,
        claimCode: number,
        firstName: "Ana",
        lastName: `Lee${9999 - index}`,
      },
      email: spec.hasEmail ? `${number}@example.com` : null,
    },
  });
  const accountId = account.id;
  const chargeIds = [];
  for (const { amountMinor, insuranceMinor, dueOffset } of spec.charges) {
    const dueDate = dueOffset === null ? null : addDays(TODAY, dueOffset);
    chargeIds.push(
      await post(account, "charge", amountMinor, { charge: { dueDate, insuranceMinor } }),
    );
  }
  if (spec.paidMinor > 0) await post(account, "payment", spec.paidMinor);
  if (spec.hold) {
    const amountMinor = spec.hold === "dispute" ? 120_00 : null;
    await db.hold.create({
      data: { accountId, kind: spec.hold, amountMinor, reason: "Test", placedAt: new Date() },
    });
  }
  const totalMinor = calculateAccountState(
    await getAccountRecords(db, accountId),
    TODAY,
  ).payableMinor;
  if (spec.hasPlan && totalMinor > 0) {
    await db.paymentPlan.create({
      data: {
        ...{ accountId, totalMinor, chargeIds, reference: `AGR-${number}`, agreedOn: TODAY },
        ...{ terms: {}, evidence: {}, channel: "web", createdAt: new Date("2027-03-02") },
        installments: { create: { number: 1, dueDate: "2027-04-01", amountMinor: totalMinor } },
      },
    });
  }
}

/** The expected result of each filter and sort key, calculated from the ledger without the cache. */
async function calculateExpectedRow(db, account, today) {
  const records = await getAccountRecords(db, account.id);
  const state = calculateAccountState(records, today);
  const shareMinor = state.balanceMinor + state.creditMinor - state.insurancePendingMinor;
  const days = state.overdueSince ? getDaysSince(state.overdueSince, today) : 0;
  return {
    id: account.id,
    state,
    flags: {
      owing: shareMinor + state.insurancePendingMinor > 0,
      overdue: state.overdueMinor > 0,
      notDue: state.outsidePlanMinor > state.overdueMinor,
      insurance: state.insurancePendingMinor > 0,
      plan: state.plan !== null,
      hold: records.holds.length > 0,
      disputed: state.disputedMinor > 0,
      noEmail: account.email === null,
      credit: state.creditMinor > 0,
    },
    buckets: AGING_BUCKETS.filter((bucket) =>
      state.amountsDue.some(({ dueDate }) => {
        const [minDays, maxDays] = AGING_DAY_RANGES[bucket];
        return (
          dueDate &&
          getDaysSince(dueDate, today) >= minDays &&
          getDaysSince(dueDate, today) <= maxDays
        );
      }),
    ),
    sortValues: {
      name: Number(account.lastName.slice(3)),
      number: Number(account.number),
      share: shareMinor,
      overdue: state.overdueMinor,
      days,
      insurance: state.insurancePendingMinor,
      plan: state.plan?.remainingMinor ?? 0,
    },
  };
}

test(
  "each filter and order agrees with the account's state, on any day",
  { timeout: 120_000 },
  async ({ db, post }) => {
    const specs = await fc.sample(AccountSpec, { numRuns: 30, seed: 1 });
    for (const [index, spec] of specs.entries()) await createAccount({ db, post }, spec, index);
    await refreshStaleAllocations(db, Infinity);
    const accounts = await db.account.findMany();
    const days = [TODAY, addDays(TODAY, 1), addDays(TODAY, -45)];
    const expectedByDay = new Map();
    for (const today of days)
      expectedByDay.set(
        today,
        await Promise.all(accounts.map((account) => calculateExpectedRow(db, account, today))),
      );
    for (const flag of ACCOUNT_FLAGS)
      expect(
        expectedByDay.get(TODAY).some(({ flags }) => flags[flag]),
        flag,
      ).toBe(true);

    const Query = fc.record({
      today: fc.constantFrom(...days),
      flags: fc.subarray([...ACCOUNT_FLAGS], { maxLength: 2 }),
      aging: fc.option(fc.constantFrom(...AGING_BUCKETS), { nil: undefined, freq: 2 }),
      sort: fc.constantFrom(...AccountSort.shape.sort.unwrap().options),
      order: fc.constantFrom("asc", "desc"),
    });
    const checkQuery = async ({ today, flags, aging, sort, order }) => {
      const filter = { aging, ...Object.fromEntries(flags.map((flag) => [flag, "1"])) };
      const { rows } = await listRows(db, { filter, sort, order, today });
      const expected = expectedByDay
        .get(today)
        .filter(
          (row) =>
            flags.every((flag) => row.flags[flag]) && (!aging || row.buckets.includes(aging)),
        );
      expect(rows.map(({ id }) => id).sort()).toEqual(expected.map(({ id }) => id).sort());
      const values = rows.map(({ id, state, shareMinor, overdueDays }) => {
        const { sortValues, state: expectedState } = expected.find((row) => row.id === id);
        expect([state, shareMinor, overdueDays]).toEqual([
          expectedState,
          sortValues.share,
          sortValues.days,
        ]);
        return sortValues[sort];
      });
      const sign = order === "asc" ? 1 : -1;
      expect(values).toEqual(
        values.toSorted(
          (left, right) => Number(left === 0) - Number(right === 0) || sign * (left - right),
        ),
      );
    };
    await fc.assert(fc.property(Query, checkQuery), { numRuns: 150, seed: 1 });
  },
);

test("pages hold each account once, including those with no value in the sorted column", async ({
  db,
  account,
  addAccountsInZip,
}) => {
  await addAccountsInZip(60);
  const first = await listRows(db, { sort: "share", order: "desc" });
  const second = await listRows(db, { sort: "share", order: "desc", page: 2 });
  const ids = [...first.rows, ...second.rows].map(({ id }) => id);
  expect([ids[0], ids.length, new Set(ids).size]).toEqual([account.id, 61, 61]);
  expect([first.nextPage, second.nextPage]).toEqual([2, null]);
});

test("the hold filter matches until the last hold is lifted, without a cache refresh", async ({
  db,
  account,
}) => {
  const data = { accountId: account.id, kind: "hardship", reason: "Test", placedAt: new Date() };
  for (const { id } of await db.hold.createManyAndReturn({ data: [data, data] })) {
    expect((await listRows(db, { filter: { hold: "1" } })).rows).toMatchObject([
      { id: account.id },
    ]);
    await db.hold.update({ where: { id }, data: { liftedAt: new Date() } });
  }
  expect((await listRows(db, { filter: { hold: "1" } })).rows).toEqual([]);
});

test("a filter stops matching when the refreshed cache no longer does", async ({
  db,
  openAccount,
  post,
}) => {
  const account = await openAccount({ number: "1001", owes: 10_00, dueDate: "2027-04-01" });
  const countMatches = async () => {
    await refreshStaleAllocations(db, Infinity);
    const countRows = async (filter) => (await listRows(db, { filter })).rows.length;
    return { notDue: await countRows({ notDue: "1" }), credit: await countRows({ credit: "1" }) };
  };
  await post(account, "payment", 15_00);
  expect(await countMatches()).toEqual({ notDue: 0, credit: 1 });
  await post(account, "charge", 20_00, { charge: { dueDate: "2027-04-01" } });
  expect(await countMatches()).toEqual({ notDue: 1, credit: 0 });
});

test("a search combines with filters, and lists an exact account number first", async ({
  db,
  openAccount,
}) => {
  await openAccount({ number: "55120", lastName: "Abbott", dueDate: "2027-01-05" });
  await openAccount({ number: "5512", lastName: "Zane" });
  const listNames = async (filter) =>
    (await listRows(db, { filter })).rows.map(({ lastName }) => lastName);
  expect(await listNames({ q: "5512" })).toEqual(["Zane", "Abbott"]);
  expect(await listNames({ q: "5512", overdue: "1" })).toEqual(["Abbott"]);
  expect(await listNames({ q: "%" })).toEqual([]);
});
