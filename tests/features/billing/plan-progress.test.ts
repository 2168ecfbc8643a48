import { expect } from "vitest";
import { getAccountWithSettings } from "@/lib/features/billing/accounts/account-snapshot";
import { listPlansWithProgress } from "@/lib/features/billing/plans/plan-progress";
import { describePlanEnd } from "@/lib/features/billing/plans/plan-repository";
import { test as base } from "./fixtures";

/** 1,200 in three payments from 31 March, after 40.50 was paid. */
const test = base.extend("plan", async ({ account, post, call, db }) => {
  await post(account, "payment", 40_50, { sourceKey: "before" });
  const caller = await call();
  await caller.verify();
  await caller.use("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-31" });
  return {
    caller,
    post: (type, amountMinor, overrides = {}) =>
      post(account, type, amountMinor, { effectiveDate: "2027-03-01", ...overrides }),
    async voidPayment(sourceKey) {
      const { id, amountMinor } = await db.ledgerEntry.findUniqueOrThrow({ where: { sourceKey } });
      await post(account, "payment", -amountMinor, { correctsId: id });
    },
    async getProgress(today = "2027-03-01") {
      const snapshot = await getAccountWithSettings(db, account.id);
      const [plan] = await listPlansWithProgress(db, snapshot.account, today);
      const { remainingMinor: leftMinor, installments } = plan.progress;
      return { status: plan.status, leftMinor, states: installments.map(({ state }) => state) };
    },
  };
});

test("payments fill installments in order, and one is missed only after its day", async ({
  plan,
}) => {
  expect((await plan.getProgress("2027-03-31")).states).toEqual(["due", "upcoming", "upcoming"]);
  await plan.post("payment", 500_00);
  expect((await plan.getProgress("2027-05-01")).states).toEqual(["paid", "missed", "upcoming"]);
  expect(await plan.caller.use("account_summary")).toMatchObject({
    offers: [],
    agreement: { left_to_pay: 700, next_payment: { due_date: "2027-04-30", amount: 300 } },
  });
});

test("paying a plan off completes it, whatever was charged since", async ({ plan }) => {
  await plan.post("charge", 90_00);
  await plan.post("payment", 1200_00);
  expect(await plan.getProgress()).toMatchObject({ status: "completed", leftMinor: 0 });
});

test("only its own payments can be reversed on a plan", async ({ plan }) => {
  await plan.post("payment", 400_00, { sourceKey: "first" });
  await plan.voidPayment("before");
  expect((await plan.getProgress()).leftMinor).toBe(800_00);
  await plan.voidPayment("first");
  expect((await plan.getProgress()).leftMinor).toBe(1200_00);
});

test("a plan never asks for more than the account owes", async ({ plan }) => {
  await plan.post("credit", 1000_00);
  expect(await plan.getProgress()).toMatchObject({ status: "live", leftMinor: 200_00 });
  await plan.post("write_off", 200_00);
  expect(await plan.getProgress()).toMatchObject({ status: "completed", leftMinor: 0 });
});

test.for([
  [
    ["payment", 400_00],
    ["refund", 100_00],
  ],
  [
    ["refund", 100_00],
    ["payment", 400_00],
  ],
])(
  "a cash refund counts against the plan's payments, in the order %j",
  async (entries, { plan }) => {
    for (const entry of entries) await plan.post(...entry);
    expect((await plan.getProgress()).leftMinor).toBe(900_00);
  },
);

test("a completed plan reopens when its payment is corrected, but not for an overpayment", async ({
  plan,
}) => {
  await plan.post("payment", 400_00, { sourceKey: "bounced" });
  await plan.post("payment", 900_00);
  await plan.post("refund", 100_00);
  expect((await plan.getProgress()).status).toBe("completed");
  await plan.voidPayment("bounced");
  expect(await plan.getProgress()).toMatchObject({ status: "live", leftMinor: 400_00 });
});

test.for([
  [{ status: "completed" }, "Nothing is left to pay."],
  [{ status: "ended" }, "Replaced by a new plan."],
  [
    { status: "broken", missedDueDate: "2027-03-31" },
    "The payment due Mar 31, 2027 was not made in time.",
  ],
  [{ status: "broken", endReason: "Stored text." }, "Stored text."],
])("the end %j is described as %j", ([fields, expected]) => {
  expect(describePlanEnd({ endReason: null, missedDueDate: null, ...fields })).toBe(expected);
});
