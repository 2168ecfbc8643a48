import { expect } from "vitest";
import { test as base } from "./checkout-fixtures";

const test = base
  .extend("createPlan", ({ user, clock }) => async () => {
    clock.advance(1);
    await user.complete("record_agreement", { plan: "3_payments" });
  })
  .extend(
    "getPlanStatus",
    ({ db }) =>
      async () =>
        (await db.paymentPlan.findFirstOrThrow()).status,
  );

test.for(["refund", "chargeback"])(
  "a %s reopens the plan that its payment completed, until the money is back",
  async (
    kind,
    { createPlan, completePayment, requestRefund, stripe, deliverWebhooks, getPlanStatus },
  ) => {
    await createPlan();
    const payment = await completePayment({ amount: 100 });
    if (kind === "refund") await requestRefund(payment, 30_00);
    else stripe.createDispute(payment.intentId);
    await deliverWebhooks();
    expect(await getPlanStatus()).toBe("live");
    if (kind === "refund") stripe.failRefund(stripe.listObjects("refund")[0].id);
    else stripe.closeDispute(stripe.listObjects("dispute")[0].id, "won");
    await deliverWebhooks();
    expect(await getPlanStatus()).toBe("completed");
  },
);

test("a refund of a payment from before the plan is outside it", async ({
  user,
  createPlan,
  completePayment,
  requestRefund,
  getPlanStatus,
  getBalance,
}) => {
  const before = await completePayment({ amount: 10 });
  await createPlan();
  await completePayment();
  await requestRefund(before, 10_00);
  // The refunded amount is due on March 31, before the second installment.
  expect((await user.invoke("pay", {})).confirmation.preview).toMatchObject({
    toward_plan: "$0.00",
    toward_other_charges: "$10.00",
  });
  await completePayment({ amount: 30 });
  await completePayment({ amount: 30 });
  expect([await getPlanStatus(), await getBalance()]).toEqual(["completed", 10_00]);
});

test("a refund of a later bill's payment leaves a completed plan alone", async ({
  createPlan,
  completePayment,
  requestRefund,
  post,
  account,
  getPlanStatus,
}) => {
  await createPlan();
  await post(account, "credit", 100_00);
  await post(account, "charge", 80_00, { effectiveDate: "2027-03-01" });
  await requestRefund(await completePayment(), 80_00);
  expect(await getPlanStatus()).toBe("completed");
});
