import { describe, expect } from "vitest";
import { syncReversal } from "@/lib/features/payments/stripe/handle-stripe-event";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { test, UNCERTAIN_ERROR_CODE } from "./checkout-fixtures";

const UNKNOWN_STATUS = "added_next_year";
const REFUND_SENT_HEADING = "We have sent you a refund";

const listCaseCauses = async (db) => (await db.case.findMany()).map(({ cause }) => cause);
const EXPECTED_CASE_CAUSES = [expect.stringContaining(UNKNOWN_STATUS)];

describe("a refund in requires_action", () => {
  test("is posted and announced only while the money has left", async ({
    completePayment,
    requestRefund,
    stripe,
    deliverWebhooks,
    getBalance,
    outbox,
  }) => {
    const payment = await completePayment();
    stripe.refundStatus = "requires_action";
    const { data } = await requestRefund(payment, 60_00);
    await deliverWebhooks();
    expect([data.state, await getBalance(), outbox.findByHeading(REFUND_SENT_HEADING)]).toEqual([
      "processing",
      0,
      [],
    ]);
    expect((await requestRefund(payment, 60_00, "second")).error.message).toContain(
      "more than is left",
    );

    const balances = [];
    for (const status of ["pending", "requires_action", "succeeded"]) {
      stripe.updateObject(stripe.listObjects("refund")[0], { status }, "refund.updated");
      await deliverWebhooks();
      balances.push(await getBalance());
    }
    expect(balances).toEqual([60_00, 0, 60_00]);
  });

  test("is not recorded from a read that is older than the recorded success", async ({
    app,
    completePayment,
    requestRefund,
    stripe,
    deliverWebhooks,
    getBalance,
    db,
  }) => {
    const payment = await completePayment();
    stripe.refundStatus = "requires_action";
    await requestRefund(payment, 60_00);
    const [stripeRefund] = stripe.listObjects("refund");
    const staleRead = structuredClone(stripeRefund);
    stripe.updateObject(stripeRefund, { status: "succeeded" }, "refund.updated");
    await deliverWebhooks();
    const counts = [await db.ledgerEntry.count(), await db.job.count()];

    await syncReversal(app, app, staleRead);
    expect(await getBalance()).toBe(60_00);
    expect([await db.ledgerEntry.count(), await db.job.count()]).toEqual(counts);
  });

  test("is not posted by the case of a lost reply, and ends without a webhook", async ({
    completePayment,
    requestRefund,
    stripe,
    advanceTime,
    getBalance,
    db,
    outbox,
  }) => {
    const payment = await completePayment();
    stripe.refundStatus = "requires_action";
    stripe.injectFault(/^POST refunds$/, "lost_reply");
    expect(await requestRefund(payment, 60_00)).toBe("unknown");
    await advanceTime(MINUTE_MS);
    expect([await getBalance(), (await db.case.findFirst()).state]).toEqual([0, "happened"]);
    stripe.listObjects("refund")[0].status = "canceled";
    await advanceTime(45 * DAY_MS);
    expect(await db.payment.findFirst({ where: { kind: "refund" } })).toMatchObject({
      state: "failed",
      postings: 0,
    });
    expect(outbox.findByHeading("Your payment did not go through")).toEqual([]);
  });
});

describe("an unknown status changes nothing and opens one case", () => {
  test.for(["dispute", "refund"])(
    "of a %s",
    async (kind, { completePayment, stripe, deliverWebhooks, advanceTime, getBalance, db }) => {
      const { intentId } = await completePayment();
      const object =
        kind === "refund" ? stripe.createRefund(intentId, 100_00) : stripe.createDispute(intentId);
      await deliverWebhooks();
      const payments = await db.payment.findMany({ orderBy: { id: "asc" } });
      stripe.updateObject(object, { status: UNKNOWN_STATUS }, "updated");
      await deliverWebhooks();
      expect(await listCaseCauses(db)).toEqual(EXPECTED_CASE_CAUSES);
      await advanceTime(DAY_MS);
      expect([await getBalance(), await listCaseCauses(db)]).toEqual([
        100_00,
        EXPECTED_CASE_CAUSES,
      ]);
      expect(await db.payment.findMany({ orderBy: { id: "asc" } })).toEqual(payments);
    },
  );

  test("of a new refund", async ({
    completePayment,
    requestRefund,
    stripe,
    deliverWebhooks,
    advanceTime,
    getBalance,
    db,
  }) => {
    const payment = await completePayment();
    stripe.refundStatus = UNKNOWN_STATUS;
    expect(await requestRefund(payment, 30_00)).toBe("unknown");
    await deliverWebhooks();
    await advanceTime(MINUTE_MS);
    expect([await getBalance(), await listCaseCauses(db)]).toEqual([0, EXPECTED_CASE_CAUSES]);
  });

  test.for(["status", "payment_status", "intent"])(
    "of a Checkout's %s",
    async (field, { user, tryPay, stripe, deliverWebhooks, getBalance, db }) => {
      const session = stripe.completeCheckout((await user.complete("pay", {})).url, {
        bankDebit: true,
      });
      if (field === "intent") stripe.getObject(session.payment_intent).status = UNKNOWN_STATUS;
      else session[field] = UNKNOWN_STATUS;
      await deliverWebhooks();
      expect([await getBalance(), await listCaseCauses(db)]).toEqual([
        100_00,
        EXPECTED_CASE_CAUSES,
      ]);
      expect(getResultCode(await tryPay())).toBe(UNCERTAIN_ERROR_CODE);
      expect(await db.payment.findMany()).toMatchObject([{ state: "open" }]);
    },
  );
});

test("a repeated refund is audited once", async ({ completePayment, requestRefund, db }) => {
  const payment = await completePayment();
  await Promise.all([requestRefund(payment, 30_00), requestRefund(payment, 30_00)]);
  await requestRefund(payment, 30_00);
  expect(await db.domainEvent.findMany({ where: { type: "refund.ordered" } })).toMatchObject([
    { payload: { paymentId: payment.id, amountMinor: 30_00, reason: "Asked" } },
  ]);
});
