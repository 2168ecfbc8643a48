import { expect } from "vitest";
import { PAYMENT_ID_METADATA_KEY } from "@/lib/features/payments/stripe/create-stripe-objects";
import { createStripeClient } from "@/lib/features/payments/stripe/stripe-client";
import { createStripeProbes } from "@/lib/features/settings/stripe-probes";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { test } from "./fixtures";

test("a bank debit that does not end becomes a case, which settles when it does", async ({
  completePayment,
  stripe,
  advanceTime,
  deliverWebhooks,
  db,
}) => {
  const { stripeId } = await completePayment({ amount: 40 }, { bankDebit: true });
  await advanceTime(20 * DAY_MS);
  expect(await db.case.count()).toBe(0);
  await advanceTime(2 * DAY_MS);
  expect(await db.case.findMany()).toMatchObject([{ state: "open" }]);
  stripe.settleBankDebit(stripeId, true);
  await deliverWebhooks();
  expect(await db.case.findMany()).toMatchObject([{ state: "happened" }]);
  expect(await db.ledgerEntry.count({ where: { type: "payment" } })).toBe(1);
});

test("a payment made under other keys is left to staff, and the reconciliation ends", async ({
  completePayment,
  advanceTime,
  db,
  getBalance,
}) => {
  const { id } = await completePayment({ amount: "40.50" });
  await db.payment.update({ where: { id }, data: { isConfirmed: false, stripeId: "cs_other" } });
  await advanceTime(DAY_MS);
  expect(await db.case.findMany()).toMatchObject([
    { cause: expect.stringContaining("could not correct") },
  ]);
  expect(await db.job.count({ where: { type: "stripe_comparison", state: "queued" } })).toBe(0);
  expect(await getBalance()).toBe(1200_00);
});

test("an interrupted reconciliation resumes at its cursor", async ({
  stripe,
  advanceTime,
  db,
  clock,
}) => {
  const createCharge = (metadata = {}) =>
    stripe.captureIntent(stripe.createIntent({ amount: 25_00, currency: "usd", metadata }));
  createCharge({ [PAYMENT_ID_METADATA_KEY]: "unheard-of" });
  for (let count = 0; count < 100; count += 1) createCharge();
  const countPages = () => stripe.calls.filter((call) => call === "GET payment_intents").length;
  stripe.getFault = (call) =>
    call === "GET payment_intents" && countPages() === 2 ? "500_before" : null;
  clock.advance(DAY_MS);
  await advanceTime(0);
  await advanceTime(MINUTE_MS);
  expect([countPages(), await db.case.count()]).toEqual([3, 1]);
});

test("the status page says when the keys are for test mode", ({ stripe }) => {
  const getProbeDetail = (key) => createStripeProbes(createStripeClient(key, stripe.url))[0].detail;
  expect(getProbeDetail("rk_test_1")).toContain("Test mode");
  expect(getProbeDetail("sk_live_1")).not.toContain("Test mode");
});

test("a key that may not take payments is a case at the first try", async ({
  user,
  stripe,
  db,
}) => {
  stripe.injectFault(/^POST/, "restricted_key");
  expect((await user.confirm(await user.invoke("pay", {}))).status).toBe("error");
  expect(await db.case.findMany()).toMatchObject([{ title: "Stripe refused the key" }]);
});
