import { expect } from "vitest";
import { resolveCase } from "@/lib/features/cases/staff-commands";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { test } from "./checkout-fixtures";

const CREATE_REFUND_PATTERN = /^POST refunds$/;

test("a double click refunds once, and no more than is left", async ({
  completePayment,
  requestRefund,
  stripe,
  deliverWebhooks,
  getBalance,
}) => {
  const payment = await completePayment();
  const results = await Promise.all([requestRefund(payment, 60_00), requestRefund(payment, 60_00)]);
  expect(results).toMatchObject([{ ok: true }, { ok: true }]);
  expect((await requestRefund(payment, 40_01, "second")).error.message).toContain(
    "more than is left",
  );
  await deliverWebhooks();
  expect([await getBalance(), stripe.getNetAmount()]).toEqual([60_00, 40_00]);
});

test.for([
  [["lost_reply"], 30_00],
  [["lost_request"], 30_00],
  [["500_after"], 30_00],
  [["500_before"], 0],
  [["gateway"], 30_00],
  [["reset", "rate_limit"], 30_00],
])(
  "a refund with faults %j settles itself",
  async (
    [faults, refundedMinor],
    { completePayment, requestRefund, stripe, advanceTime, getBalance, db },
  ) => {
    const payment = await completePayment();
    for (const fault of faults) stripe.injectFault(CREATE_REFUND_PATTERN, fault);
    expect(await requestRefund(payment, 30_00)).toBe("unknown");
    expect(await requestRefund(payment, 30_00, "second")).toBe("blocked");
    await advanceTime(MINUTE_MS);
    await advanceTime(HOUR_MS);
    expect([await getBalance(), stripe.getNetAmount()]).toEqual([
      refundedMinor,
      100_00 - refundedMinor,
    ]);
    expect(await db.case.count({ where: { state: "open" } })).toBe(0);
  },
);

test("a refund is not sent again once its key has expired", async ({
  completePayment,
  requestRefund,
  stripe,
  advanceTime,
  getBalance,
}) => {
  const payment = await completePayment();
  stripe.injectFault(CREATE_REFUND_PATTERN, "lost_reply");
  const endOutage = stripe.injectFault(/^GET refunds/, "500_before", Infinity);
  await requestRefund(payment, 30_00);
  await advanceTime(DAY_MS);
  endOutage();
  await advanceTime(MINUTE_MS);
  expect([await getBalance(), stripe.listObjects("refund").length]).toEqual([30_00, 1]);
});

test("a refund that later fails is reversed, and the customer is notified", async ({
  completePayment,
  requestRefund,
  stripe,
  deliverWebhooks,
  getBalance,
  outbox,
}) => {
  await requestRefund(await completePayment(), 30_00);
  stripe.failRefund(stripe.listObjects("refund")[0].id);
  await deliverWebhooks(stripe.takeEvents().reverse());
  expect([await getBalance(), outbox.findByHeading("Your refund did not arrive").length]).toEqual([
    0, 1,
  ]);
});

test("a dashboard refund is posted, even before its charge's webhook", async ({
  user,
  stripe,
  deliverWebhooks,
  getBalance,
}) => {
  const { payment_intent: intentId } = stripe.completeCheckout(
    (await user.complete("pay", {})).url,
  );
  stripe.createRefund(intentId, 25_00);
  await deliverWebhooks(stripe.takeEvents().slice(-1));
  expect(await getBalance()).toBe(25_00);
});

test.for([
  ["won", 0],
  ["lost", 100_00],
])(
  "a dispute is owed again, and then %s",
  async (
    [status, expectedMinor],
    { completePayment, requestRefund, stripe, deliverWebhooks, getBalance },
  ) => {
    const payment = await completePayment();
    const { id } = stripe.createDispute(payment.intentId, "warning_needs_response");
    await deliverWebhooks();
    expect(await getBalance()).toBe(0);
    stripe.updateDispute(id, "needs_response");
    await deliverWebhooks();
    expect([await getBalance(), (await requestRefund(payment, 1_00)).ok]).toEqual([100_00, false]);
    stripe.closeDispute(id, status);
    await deliverWebhooks();
    expect(await getBalance()).toBe(expectedMinor);
  },
);

test("a refund that staff wrongly deny is not made twice", async ({
  completePayment,
  requestRefund,
  stripe,
  app,
  db,
  staff,
  clock,
  getBalance,
}) => {
  const payment = await completePayment();
  stripe.injectFault(CREATE_REFUND_PATTERN, "lost_reply");
  await requestRefund(payment, 30_00);
  const { id, version } = await db.case.findFirstOrThrow();
  await resolveCase(app, staff, id, { outcome: "did_not_happen", note: "No", version });
  clock.advance(1);
  expect((await requestRefund(payment, 30_00, "second")).error?.message).toContain("after all");
  expect([await getBalance(), stripe.getNetAmount()]).toEqual([30_00, 70_00]);
});

test("a refund that fails after its case was settled blocks nothing", async ({
  completePayment,
  requestRefund,
  stripe,
  advanceTime,
  deliverWebhooks,
  db,
  getBalance,
}) => {
  const payment = await completePayment({ amount: 60 });
  stripe.injectFault(CREATE_REFUND_PATTERN, "lost_reply");
  await requestRefund(payment, 30_00);
  await advanceTime(MINUTE_MS);
  stripe.failRefund(stripe.listObjects("refund")[0].id);
  await deliverWebhooks();
  expect([await getBalance(), (await db.case.findFirst()).state]).toEqual([40_00, "happened"]);
  expect((await completePayment()).state).toBe("moved");
});
