import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { createStripeClient } from "@/lib/features/payments/stripe/stripe-client";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { DAY_MS } from "@/lib/shared/time/units";
import { createTestApp } from "@/tests/support/fixtures";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { test as base } from "./checkout-fixtures";

/** The same installation under a live key. The `app` fixture has a test key. */
const test = base
  .extend("liveApp", ({ db, clock, outbox, stripe }) => {
    const client = createStripeClient("sk_live_fake", stripe.url);
    return createTestApp({ db, clock: clock.now, mailer: outbox, stripe: client });
  })
  .extend("payLive", ({ liveApp, user, stripe, clock }) => async (amount) => {
    stripe.completeCheckout(
      (await createRuntimeClient(liveApp.runtime, user.actor).complete("pay", { amount })).url,
    );
    stripe.takeEvents();
    clock.advance(120_000);
    await runDueJobs(liveApp.jobs);
  });

test("a test key cannot charge or post once the ledger has a live payment", async ({
  completePayment,
  payLive,
  tryPay,
  stripe,
  deliverWebhooks,
  getBalance,
  db,
}) => {
  const testPayment = await completePayment({ amount: 10 });
  await payLive(20);
  expect(await getBalance()).toBe(70_00);

  expect(getResultCode(await tryPay())).toBe("TOOL_REJECTED");
  stripe.createDispute(testPayment.intentId);
  await deliverWebhooks();
  expect([await getBalance(), stripe.listObjects("checkout.session").length]).toEqual([70_00, 2]);
  expect(await db.case.findMany()).toMatchObject([
    { cause: expect.stringContaining("STRIPE_SECRET_KEY is a test key") },
  ]);
  await payLive(20);
  expect(await getBalance()).toBe(50_00);
});

test("under a live key, a test payment that is still on the ledger gets one case", async ({
  completePayment,
  requestRefund,
  liveApp,
  clock,
  db,
}) => {
  const { stripeId } = await completePayment({ amount: 10 });
  await requestRefund(await completePayment({ amount: 5 }), 5_00);
  for (let day = 0; day < 2; day += 1) {
    clock.advance(DAY_MS);
    await runDueJobs(liveApp.jobs);
  }
  expect(await db.case.findMany()).toMatchObject([{ cause: expect.stringContaining(stripeId) }]);
});

test("the migration derives the mode of earlier payments", async ({ db, account }) => {
  const rows = [
    { kind: "checkout", stripeId: "cs_test_a", request: { consent: {} } },
    { kind: "autopay", stripeId: "pi_a" },
    { kind: "checkout", stripeId: "cs_live_b", request: { consent: {} } },
    { kind: "autopay", stripeId: "pi_b" },
  ];
  const common = { accountId: account.id, state: "moved", amountMinor: 100 };
  await db.payment.createMany({
    data: rows.map((row, index) => ({
      ...common,
      ...row,
      id: `${index}`,
      createdAt: new Date(index),
    })),
  });
  const path = "prisma/migrations/20270110020000_payment_mode_and_revision/migration.sql";
  for (const statement of (await readFile(path, "utf8")).match(/^UPDATE[^;]+/gm))
    await db.$executeRawUnsafe(statement);
  const payments = await db.payment.findMany({ orderBy: { id: "asc" } });
  expect(payments.map(({ isLive }) => isLive)).toEqual([false, false, true, true]);
});
