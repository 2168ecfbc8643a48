// The billing fixtures, with card payments through the fake Stripe.
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { receiveStripeEvent } from "@/lib/features/payments/stripe/receive-stripe-event";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { createTestApp } from "@/tests/support/fixtures";
import { test as base } from "../billing/fixtures";
import { createFakeMailer } from "./fake-mailer";
import { startFakeStripe } from "./fake-stripe";

export const test = base
  .extend("stripe", async ({ clock }, { onCleanup }) => {
    const stripe = await startFakeStripe(clock.now);
    onCleanup(stripe.stop);
    return stripe;
  })
  .extend("outbox", ({ clock }) => createFakeMailer(clock.now))
  .extend("app", async ({ db, clock, stripe, outbox }) => {
    await seedSampleBusiness(db);
    return createTestApp({ db, clock: clock.now, mailer: outbox, stripe: stripe.client });
  })
  /** Delivers webhooks, by default those that are waiting, and runs the jobs that are due. */
  .extend("deliverWebhooks", ({ app, stripe, clock }) => async (events = stripe.takeEvents()) => {
    clock.advance(1);
    for (const event of events) await receiveStripeEvent({ db: app.db, now: clock.now() }, event);
    await runDueJobs(app.jobs);
  })
  /** Advances the clock by `ms` and runs the due jobs, without delivering webhooks. */
  .extend(
    "advanceTime",
    ({ app, clock }) =>
      (ms) => (clock.advance(ms), runDueJobs(app.jobs)),
  )
  .extend(
    "getBalance",
    ({ db }) =>
      async () =>
        (await db.account.findFirstOrThrow()).balanceMinor,
  )
  /** Completes a Checkout and delivers its webhooks. Returns the `Payment` row. */
  .extend(
    "completePayment",
    ({ db, user, stripe, deliverWebhooks }) =>
      async (input = {}, options = {}) => {
        const { url, payment: id } = await user.complete("pay", input);
        stripe.completeCheckout(url, options);
        await deliverWebhooks();
        return db.payment.findUniqueOrThrow({ where: { id } });
      },
  );
