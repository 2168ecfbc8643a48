import * as fc from "fast-check";
import { expect, test } from "vitest";
import { buildRequestedPlanTerms, listPlanOffers } from "@/lib/features/billing/plans/offers";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";

const NOW = Date.parse("2027-01-20T17:00:00Z");

function buildAccountWithSettings(
  balanceMinor,
  { insuranceMinor = 0, ...account } = {},
  business = {},
) {
  const holder = { firstName: "Jordan", lastName: "Lee", last4: "4321" };
  const entry = {
    ...{ id: "1", type: balanceMinor < 0 ? "payment" : "charge", amountMinor: balanceMinor },
    ...{ description: "Crown", effectiveDate: "2027-01-04", sourceKey: "1", correctsId: null },
    chargeIds: [],
    charge: { dueDate: null, insuranceMinor },
  };
  const { holds = [] } = account;
  const allocation = allocateLedger({ entries: [entry], plan: null, holds }).summary;
  return {
    account: { ...holder, balanceMinor, holds, allocation, activePlanReference: null, ...account },
    business: BusinessSettings.parse(business),
  };
}

const listOfferKeys = (snapshot) => listPlanOffers(snapshot).map(({ plan }) => plan);
const buildTerms = (request, snapshot = buildAccountWithSettings(1240_50)) =>
  buildRequestedPlanTerms(snapshot, request, NOW);
const getInstallmentAmounts = ({ data: { schedule } }) =>
  schedule.map(({ amountMinor }) => amountMinor);
const sumNumbers = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);

test("payment in full comes first, then the owner's counts", () => {
  expect(listOfferKeys(buildAccountWithSettings(1240_50))).toEqual([
    "full",
    "3_payments",
    "6_payments",
  ]);
  const snapshot = buildAccountWithSettings(1240_50, {}, { planCounts: [12, 2, 2] });
  expect(listOfferKeys(snapshot)).toEqual(["full", "2_payments", "12_payments"]);
});

test("no plan is below the minimum, but payment in full may be", () => {
  expect(listOfferKeys(buildAccountWithSettings(150_00, { minimumMonthlyMinor: 50_00 }))).toEqual([
    "full",
    "3_payments",
  ]);
  expect(listOfferKeys(buildAccountWithSettings(149_99, { minimumMonthlyMinor: 50_00 }))).toEqual([
    "full",
  ]);
  expect(listOfferKeys(buildAccountWithSettings(10_00))).toEqual(["full"]);
});

test.for([
  ["nothing owed", buildAccountWithSettings(0)],
  ["a credit", buildAccountWithSettings(-5_00)],
  ["a live plan", buildAccountWithSettings(100_00, { activePlanReference: "AGR-1" })],
  [
    "a whole dispute",
    buildAccountWithSettings(100_00, { holds: [{ kind: "dispute", amountMinor: null }] }),
  ],
  ["an attorney", buildAccountWithSettings(100_00, { holds: [{ kind: "attorney" }] })],
  ["a bankruptcy", buildAccountWithSettings(100_00, { holds: [{ kind: "bankruptcy" }] })],
])("with %s there is no offer", ([, snapshot]) => {
  expect(listOfferKeys(snapshot)).toEqual([]);
  expect(buildTerms({ count: 1 }, snapshot).error?.code).toBe("no_offers");
});

test("the remainder goes to the first installments", () => {
  expect(getInstallmentAmounts(buildTerms({ count: 3 }, buildAccountWithSettings(100_00)))).toEqual(
    [33_34, 33_33, 33_33],
  );
});

test("a stated amount must clear the balance in that many payments", () => {
  expect(getInstallmentAmounts(buildTerms({ count: 3, installmentMinor: 450_00 }))).toEqual([
    450_00, 450_00, 340_50,
  ]);
  expect(getInstallmentAmounts(buildTerms({ count: 3, installmentMinor: 620_00 }))).toEqual([
    620_00, 620_00, 50,
  ]);
  expect(buildTerms({ count: 3, installmentMinor: 620_01 }).error?.code).toBe("amount");
  expect(buildTerms({ count: 1, installmentMinor: 1000_00 }).error?.code).toBe("amount");
  expect(buildTerms({ count: 6, installmentMinor: 50_00 }).error.message).toMatch(
    /\$206\.75 does.*hardship request/,
  );
});

test("monthly from 31 January keeps to the ends of months", () => {
  const {
    data: { schedule },
  } = buildTerms({ count: 6, firstDate: "2027-01-31" });
  const dates = ["01-31", "02-28", "03-31", "04-30", "05-31", "06-30"];
  expect(schedule.map(({ dueDate }) => dueDate.slice(5))).toEqual(dates);
});

test.for([
  ["2027-01-19", "first_payment_date"],
  ["2027-01-20", undefined],
  ["2027-03-21", undefined],
  ["2027-03-22", "first_payment_date"],
])("a first payment on %s has the error code %s", ([firstDate, expectedCode]) => {
  expect(buildTerms({ count: 3, firstDate }).error?.code).toBe(expectedCode);
});

const balanceArbitrary = fc.integer({ min: 50, max: 999_999_99 });
const installmentCountArbitrary = fc.integer({ min: 2, max: 60 });

test("every offer adds up to the undisputed balance, and keeps to the minimum", async () => {
  const property = fc.property(
    balanceArbitrary,
    fc.nat(500_00),
    fc.nat(200_00),
    installmentCountArbitrary,
    (undisputedMinor, disputedMinor, minimum, count) => {
      const account = {
        minimumMonthlyMinor: minimum,
        holds: [{ kind: "dispute", amountMinor: disputedMinor }],
      };
      const [full, ...plans] = listPlanOffers(
        buildAccountWithSettings(undisputedMinor + disputedMinor, account, { planCounts: [count] }),
      );
      expect(full.amounts).toEqual([undisputedMinor]);
      for (const { amounts } of plans) {
        expect([sumNumbers(amounts), amounts.length]).toEqual([undisputedMinor, count]);
        expect(amounts.at(-1)).toBeGreaterThanOrEqual(Math.max(minimum, 50, amounts[0] - 1));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("terms for a stated amount add up, with no payment under 0.50", async () => {
  const property = fc.property(
    balanceArbitrary,
    installmentCountArbitrary,
    fc.nat(2000),
    (balance, count, extra) => {
      const installmentMinor = Math.ceil(balance / count) + extra;
      const snapshot = buildAccountWithSettings(
        balance,
        { minimumMonthlyMinor: 0 },
        { planCounts: [count] },
      );
      const terms = buildTerms({ count, installmentMinor }, snapshot);
      fc.pre(terms.ok);
      const amounts = getInstallmentAmounts(terms);
      expect([sumNumbers(amounts), amounts.length, amounts[0]]).toEqual([
        balance,
        count,
        installmentMinor,
      ]);
      expect(Math.min(...amounts)).toBeGreaterThanOrEqual(50);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 200 });
});

test.for([
  [{ insuranceMinor: 100_00 }, "waiting for your insurance"],
  [{ holds: [{ kind: "dispute", amountMinor: null }] }, "in dispute"],
])("with %j the reason for no offer is %j", ([account, expectedReason]) => {
  const snapshot = buildAccountWithSettings(100_00, account);
  expect(buildTerms({ count: 1 }, snapshot).error.message).toContain(expectedReason);
});

test.for([
  ["weekly", 13, 11_53],
  ["biweekly", 6, 23_07],
])("a monthly minimum of 50.00 is prorated for a %s plan", ([frequency, count, minimumMinor]) => {
  const isAccepted = (totalMinor) =>
    buildTerms(
      { count, frequency },
      buildAccountWithSettings(totalMinor, { minimumMonthlyMinor: 50_00 }),
    ).ok;
  expect([isAccepted(count * minimumMinor), isAccepted(count * minimumMinor - 1)]).toEqual([
    true,
    false,
  ]);
});
