import { expect, test as base } from "vitest";
import { calculateAccountState } from "@/lib/features/billing/state/account-state";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { createRecordBuilder } from "./record-builder";
import { expectSumsToAgree } from "./state-assertions";

const test = base
  .extend("ledger", () => createRecordBuilder("2027-01-04"))
  .extend("getState", ({ ledger }) => () => {
    expectSumsToAgree(allocateLedger(ledger.records));
    return calculateAccountState(ledger.records, ledger.today);
  })
  .extend(
    "getCharge",
    ({ ledger }) =>
      (id) =>
        allocateLedger(ledger.records).charges.find((charge) => charge.id === id),
  )
  /** A $900 bill, $330 in cash and a plan of 3 x $190. It is the id of the cash payment. */
  .extend("cashId", ({ ledger }) => {
    ledger.post("charge", 900_00, { dueDate: "2027-01-04" });
    const cashId = ledger.post("payment", 330_00);
    ledger.agreePlan({ "2027-01-15": 190_00, "2027-02-15": 190_00, "2027-03-15": 190_00 });
    ledger.today = "2027-01-08";
    return cashId;
  });

const listRemainders = ({ plan }) => plan.installments.map(({ remainingMinor }) => remainingMinor);

test.for([
  { order: ["void", "record"], date: "2027-01-08", nextDate: "2027-01-15" },
  { order: ["record", "void"], date: "2027-01-08", nextDate: "2027-01-15" },
  { order: ["void", "record"], date: "2027-01-04", nextDate: "2027-01-15" },
  { order: ["record", "void"], date: "2027-01-08", nextDate: "2027-01-08" },
])(
  "$order of $300 dated $date in place of $330 pays no installment, and $190 on $nextDate does",
  ({ order, date, nextDate }, { ledger, cashId, getState }) => {
    for (const action of order)
      if (action === "void") ledger.voidEntry(cashId);
      else ledger.post("payment", 300_00, { effectiveDate: date });
    expect(getState()).toMatchObject({
      balanceMinor: 600_00,
      outsidePlanMinor: 30_00,
      plan: { paidMinor: 0, remainingMinor: 570_00 },
    });

    ledger.today = nextDate;
    ledger.post("payment", 190_00);
    expect(getState().outsidePlanMinor).toBe(30_00);
    expect(getState().plan.installments.map(({ state }) => state)).toEqual([
      "paid",
      "upcoming",
      "upcoming",
    ]);
  },
);

test("a payment from before the plan that is recorded late lowers the last installment", ({
  ledger,
  cashId,
  getState,
}) => {
  ledger.voidEntry(cashId);
  ledger.post("payment", 330_00, { effectiveDate: "2027-01-04" });
  ledger.post("payment", 50_00, { effectiveDate: "2027-01-02" });
  expect(listRemainders(getState())).toEqual([190_00, 190_00, 140_00]);
});

test("a cash refund takes back the plan's payment, and makes nothing overdue", ({
  ledger,
  getState,
}) => {
  ledger.post("charge", 900_00, { dueDate: "2026-12-01" });
  ledger.post("payment", 330_00);
  ledger.agreePlan({ "2027-01-15": 190_00, "2027-02-15": 190_00, "2027-03-15": 190_00 });
  ledger.post("payment", 190_00);
  ledger.post("refund", 100_00);
  expect(getState().overdueMinor).toBe(0);
  expect(listRemainders(getState())).toEqual([100_00, 190_00, 190_00]);
});

test("refunding the payment for a voided charge leaves the plan's payments alone", ({
  ledger,
  getState,
}) => {
  const voidedId = ledger.post("charge", 100_00, { dueDate: "2027-01-04" });
  ledger.post("payment", 100_00);
  ledger.post("charge", 400_00, { dueDate: "2027-02-03" });
  ledger.agreePlan({ "2027-01-15": 200_00, "2027-02-15": 200_00 });
  ledger.post("payment", 200_00);
  ledger.voidEntry(voidedId);
  ledger.post("refund", 100_00);
  expect(listRemainders(getState())).toEqual([0, 200_00]);
});

test("$100 paid after today's $85 charge pays the overdue $100", ({ ledger, getState }) => {
  ledger.post("charge", 100_00, { effectiveDate: "2026-11-01", dueDate: "2026-12-01" });
  expect(getState().overdueMinor).toBe(100_00);
  ledger.post("charge", 85_00, { dueDate: "2027-02-03" });
  ledger.post("payment", 100_00);
  expect(getState()).toMatchObject({
    overdueMinor: 0,
    nextAmountDue: { dueDate: "2027-02-03", amountMinor: 85_00 },
  });
});

test("a shortfall after the agreement is owed outside the plan, and unpays no installment", ({
  ledger,
  getState,
}) => {
  const chargeIds = [
    ledger.post("charge", 900_00, { dueDate: "2027-02-03", insuranceMinor: 720_00 }),
  ];
  ledger.agreePlan({ "2027-01-15": 90_00, "2027-02-15": 90_00 });
  ledger.post("payment", 90_00, { chargeIds });
  ledger.today = "2027-01-20";
  const shortfall = { shortfallMinor: 120_00, shortfallDueDate: "2027-02-19" };
  ledger.post("insurance", 600_00, { chargeIds, ...shortfall });
  expect(listRemainders(getState())).toEqual([0, 90_00]);
  expect(getState().amountsDue).toEqual([{ dueDate: "2027-02-19", amountMinor: 120_00 }]);

  ledger.post("payment", 120_00, { chargeIds });
  expect(listRemainders(getState())).toEqual([0, 90_00]);
  expect(getState().amountsDue).toEqual([]);
});

test("a write-off of the whole balance cancels the claim, and forgives no later charge", ({
  ledger,
  getState,
}) => {
  ledger.post("charge", 900_00, { dueDate: "2027-02-03", insuranceMinor: 720_00 });
  ledger.post("write_off", 900_00);
  ledger.today = "2027-06-01";
  ledger.post("charge", 100_00, { dueDate: "2027-07-01" });
  expect(getState()).toMatchObject({ payableMinor: 100_00, insurancePendingMinor: 0 });
});

test("a write-off that names a charge cancels its claim before another charge", ({
  ledger,
  getState,
}) => {
  ledger.post("charge", 100_00, { dueDate: "2027-02-03" });
  const insuredId = ledger.post("charge", 720_00, { insuranceMinor: 720_00 });
  ledger.post("write_off", 720_00, { chargeIds: [insuredId] });
  expect(getState()).toMatchObject({ payableMinor: 100_00, insurancePendingMinor: 0 });
});

test("an old write-off stays on the old charge", ({ ledger, getCharge }) => {
  const oldId = ledger.post("charge", 100_00, { dueDate: "2027-02-03" });
  ledger.post("write_off", 100_00);
  ledger.today = "2027-06-01";
  const newId = ledger.post("charge", 100_00, { dueDate: "2027-07-01" });
  ledger.post("payment", 100_00);
  expect(getCharge(oldId)).toMatchObject({ adjustedMinor: 100_00, paidMinor: 0 });
  expect(getCharge(newId)).toMatchObject({ adjustedMinor: 0, paidMinor: 100_00 });
});

test("a payment that names two charges leaves one of them to a payment that names only it", ({
  ledger,
  getState,
}) => {
  ledger.post("charge", 50_00, { dueDate: "2026-12-01" });
  const chargeIds = [100_00, 200_00].map((amount) => ledger.post("charge", amount));
  ledger.post("payment", 200_00, { chargeIds });
  ledger.post("payment", 100_00, { chargeIds: chargeIds.slice(0, 1) });
  expect(getState().amountsDue).toEqual([{ dueDate: "2026-12-01", amountMinor: 50_00 }]);
});

test("the refund of a credit takes nothing from a later payment", ({ ledger, getCharge }) => {
  ledger.post("credit", 50_00);
  ledger.post("refund", 50_00);
  ledger.today = "2027-02-01";
  ledger.post("charge", 100_00, { dueDate: "2027-02-01" });
  const paidId = ledger.post("charge", 85_00, { dueDate: "2027-03-01" });
  ledger.post("payment", 85_00, { chargeIds: [paidId] });
  expect(getCharge(paidId).openMinor).toBe(0);
});

test("a refund beyond the money received is owed, and is never overdue", ({ ledger, getState }) => {
  ledger.post("credit", 20_00);
  ledger.post("refund", 50_00);
  ledger.today = "2028-01-01";
  expect(getState()).toMatchObject({ payableMinor: 30_00, overdueMinor: 0, creditMinor: 0 });
});
