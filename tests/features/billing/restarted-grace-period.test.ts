import { expect } from "vitest";
import { getAccountState, getAccountWithSettings } from "@/lib/features/billing";
import { getBillStatus } from "@/lib/features/billing/bill/bill-status";
import { listReminderTriggers } from "@/lib/features/outreach/reminder-sequence";
import {
  calculatePlanPartMinor,
  findDefaultPayment,
} from "@/lib/features/payments/payment-amounts";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { test as base } from "./plan-fixtures";

const test = base
  /** Ten weekly installments of 45.00 from March 8, with no grace period. */
  .extend("weeklyPlan", async ({ db, user, clock }) => {
    await saveSettings(db, { graceDays: 0 });
    await user.complete("record_agreement", { plan: "10_weekly_payments" });
    clock.advance(1);
  })
  .extend(
    "getSnapshot",
    ({ db, account }) =>
      async () =>
        (await getAccountWithSettings(db, account.id)).account,
  );

test("after a dispute, each channel asks for all installments that share the new pay-by date", async ({
  weeklyPlan: _plan,
  user,
  account,
  post,
  runOn,
  closeRequest,
  getSnapshot,
  outbox,
}) => {
  const dispute = await user.complete("record_dispute", {});
  await runOn("03-20");
  await closeRequest(dispute, "rejected");
  await runOn("03-21");

  // The installments of March 8, 15 and 22.
  const expected = { amountMinor: 135_00, dueDate: "2027-03-27" };
  const today = "2027-03-21";
  const snapshot = await getSnapshot();
  expect(JSON.stringify(outbox.sent)).toMatch(/please pay \$135.00 by [^"]*March 27/);
  expect(getBillStatus(snapshot, today)).toEqual({ kind: "next_payment", ...expected });
  expect(listReminderTriggers(snapshot, "USD", { today })).toEqual([
    { kind: "installment", ...expected },
  ]);
  expect(findDefaultPayment(getAccountState(snapshot, today), today, "USD")).toEqual({
    ...expected,
    isDueNow: false,
  });
  await user.verify();
  expect((await user.invoke("account_summary")).data.agreement.next_payment).toMatchObject({
    amount: 135,
    due_date: expected.dueDate,
  });

  await post(account, "charge", 135_00, { charge: { dueDate: "2027-03-10" } });
  const state = getAccountState(await getSnapshot(), today);
  expect(calculatePlanPartMinor(135_00, state, today, "USD")).toBe(135_00);
});

test("a weekly installment that falls due within the new grace period does not end it early", async ({
  weeklyPlan: _plan,
  db,
  user,
  account,
  post,
  runOn,
  closeRequest,
}) => {
  const getStatus = async () => (await db.paymentPlan.findFirst()).status;
  const dispute = await user.complete("record_dispute", {});
  await runOn("03-20");
  await closeRequest(dispute, "rejected");
  await runOn("03-22");
  await post(account, "payment", 45_00, { effectiveDate: "2027-03-22" });
  await runOn("03-23", "03-27");
  expect(await getStatus()).toBe("live");
  await runOn("03-28");
  expect(await getStatus()).toBe("broken");
});

test("a plan with no arrears keeps its due dates after a dispute", async ({
  weeklyPlan: _plan,
  user,
  runOn,
  closeRequest,
  getSnapshot,
}) => {
  const dispute = await user.complete("record_dispute", {});
  await runOn("03-05");
  await closeRequest(dispute, "rejected");
  expect(getBillStatus(await getSnapshot(), "2027-03-05")).toMatchObject({ dueDate: "2027-03-08" });
});

test("during a hardship hold, the default payment is the headline's, and has no past date", async ({
  weeklyPlan: _plan,
  user,
  getSnapshot,
}) => {
  await user.complete("request_hardship", {});
  const [snapshot, today] = [await getSnapshot(), "2027-03-10"];
  const expected = { amountMinor: 45_00, dueDate: "2027-03-15" };
  expect(getBillStatus(snapshot, today)).toMatchObject(expected);
  expect(findDefaultPayment(getAccountState(snapshot, today), today, "USD")).toMatchObject(
    expected,
  );
});
