import { expect } from "vitest";
import { recordPayment } from "@/lib/features/payments/record-payment";
import { toDisputeUpdate } from "@/lib/features/payments/stripe/fetch-payment-status";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { DAY_MS } from "@/lib/shared/time/units";
import { test } from "./checkout-fixtures";

test.for([
  ["lost", 100_00],
  ["won", 0],
])(
  "an appealed chargeback stays owed until it is %s",
  async (
    [status, expectedMinor],
    { completePayment, stripe, deliverWebhooks, getBalance, outbox },
  ) => {
    const { id } = stripe.createDispute((await completePayment()).intentId);
    const balances = [];
    for (const next of ["needs_response", "appeal_needs_response", "appeal_under_review", status]) {
      stripe.updateDispute(id, next);
      await deliverWebhooks();
      balances.push(await getBalance());
    }
    expect(balances).toEqual([100_00, 100_00, 100_00, expectedMinor]);
    expect(outbox.findByHeading("Your bank took a payment back")).toHaveLength(1);
  },
);

test("the ledger follows every balance transaction, and ignores an older read", async ({
  completePayment,
  stripe,
  deliverWebhooks,
  getBalance,
  db,
  clock,
  account,
}) => {
  const { id } = stripe.createDispute((await completePayment()).intentId, "warning_needs_response");
  const snapshots = [];
  for (const [status, amount, expectedMinor] of [
    ["needs_response", -100_00, 100_00],
    ["won", 100_00, 0],
    ["appeal_needs_response", -100_00, 100_00],
    ["lost", 30_00, 70_00],
  ]) {
    snapshots.push(structuredClone(stripe.updateDispute(id, status, { transaction: { amount } })));
    await deliverWebhooks();
    expect([await getBalance(), stripe.getNetAmount()]).toEqual([
      expectedMinor,
      100_00 - expectedMinor,
    ]);
  }
  for (const snapshot of snapshots) {
    const payment = { id, accountId: account.id };
    await db.$transaction((tx) =>
      recordPayment(
        { db: tx, actor: SYSTEM_ACTOR, now: clock.now() },
        payment,
        toDisputeUpdate(snapshot),
      ),
    );
    expect(await getBalance()).toBe(70_00);
  }
});

test("a change of exchange rate leaves nothing owed on a dispute that is won", async ({
  completePayment,
  stripe,
  deliverWebhooks,
  getBalance,
}) => {
  const { id } = stripe.createDispute((await completePayment()).intentId, "warning_needs_response");
  for (const [status, amount, rate, expectedMinor] of [
    ["needs_response", -74_33, 0.743349, 100_00],
    ["won", 76_13, 0.761251, 0],
  ]) {
    stripe.updateDispute(id, status, {
      transaction: { amount, currency: "gbp", exchange_rate: rate },
    });
    await deliverWebhooks();
    expect(await getBalance()).toBe(expectedMinor);
  }
});

test("the daily reconciliation restores a chargeback that an earlier release reversed", async ({
  completePayment,
  post,
  account,
  stripe,
  deliverWebhooks,
  advanceTime,
  getBalance,
  db,
}) => {
  const { id } = stripe.createDispute((await completePayment()).intentId);
  await deliverWebhooks();
  await post(account, "credit", 100_00);
  await db.payment.update({ where: { id }, data: { state: "failed", postings: 2, revision: 0 } });
  stripe.updateDispute(id, "lost");
  await advanceTime(DAY_MS);
  expect([await getBalance(), await db.case.count()]).toEqual([100_00, 1]);
});

test("a partial win does not complete the plan or stop autopay", async ({
  user,
  completePayment,
  post,
  account,
  stripe,
  deliverWebhooks,
  getBalance,
  db,
  clock,
}) => {
  await user.complete("record_agreement", { plan: "3_payments" });
  clock.advance(1);
  const { id } = stripe.createDispute((await completePayment({ amount: 60 })).intentId);
  await deliverWebhooks();
  await post(account, "payment", 40_00);
  stripe.completeCheckout((await user.complete("start_autopay", {})).url);
  await deliverWebhooks();
  expect((await db.autopay.findFirst()).state).toBe("on");

  stripe.updateDispute(id, "lost", { transaction: { amount: 20_00 } });
  await deliverWebhooks();
  expect([await getBalance(), (await db.autopay.findFirst()).state]).toEqual([40_00, "on"]);
  expect(await db.domainEvent.count({ where: { type: "agreement.completed" } })).toBe(0);
});
