import { mkdir, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { expect, test as base } from "vitest";
import { fakeStripeFile } from "@/lib/demo/stripe/fake-stripe-state";
import { startDemoStripe } from "@/lib/demo/stripe/start-demo-stripe";
import { createStripeClient } from "@/lib/features/payments/stripe/stripe-client";
import { serveHttp } from "@/tests/support/serve-http";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";

const RELEASED_STATE = { fault: "none", sessions: [], intents: [], refunds: [], replies: {} };

/** The demo's fake Stripe, started on a state file in the format of version 0.1.0. */
const test = base.extend("demo", async ({}, { onCleanup }) => {
  const directory = await createTemporaryDirectory();
  await mkdir(`${directory.path}/demo`);
  await writeFile(`${directory.path}/demo/stripe.json`, JSON.stringify(RELEASED_STATE));
  const eventTypes = [];
  const site = await serveHttp(async (request, response) => {
    eventTypes.push((await json(request)).type);
    response.end();
  });
  const { hostname: HOST, port: PORT } = new URL(site.url);
  const config = { DATA_DIR: directory.path, AUTH_URL: site.url, HOST, PORT };
  const { settings, stop } = await startDemoStripe(config);
  onCleanup(() => Promise.all([stop(), site.stop()]).then(directory.remove));
  const url = settings.DUEBOOK_DEMO_STRIPE;
  return {
    eventTypes,
    client: createStripeClient(settings.STRIPE_SECRET_KEY, url),
    loadState: () => fakeStripeFile.load(directory.path),
    postForm: (path, form) =>
      fetch(`${url}/v1/${path}`, { method: "POST", body: new URLSearchParams(form) }),
  };
});

test("a completed Checkout is stored, and sends its webhook", async ({ demo }) => {
  const { id, url } = await demo.client.checkout.sessions.create({
    mode: "payment",
    line_items: [{ price_data: { currency: "usd", unit_amount: 25_00 } }],
    expires_at: Math.floor(Date.now() / 1000) + 3600,
  });
  expect(new URL(url).pathname).toBe(`/demo/checkout/${id}`);
  await demo.postForm(`checkout/sessions/${id}/complete`);
  expect((await demo.loadState()).intents).toMatchObject([{ status: "succeeded", amount: 25_00 }]);
  await expect.poll(() => demo.eventTypes).toContain("checkout.session.completed");
});

test.for([
  ["lose_reply", "StripeConnectionError", "succeeded"],
  ["lose_request", "StripeConnectionError", "requires_confirmation"],
  ["decline", "StripeCardError", "requires_payment_method"],
])(
  "fault %s causes one %s, and leaves the intent in %s",
  async ([fault, type, status], { demo }) => {
    async function chargeCard() {
      const params = { amount: 25_00, currency: "usd", payment_method: "pm_demo_card" };
      const { id } = await demo.client.paymentIntents.create(params);
      return demo.client.paymentIntents.confirm(id, { off_session: true }, { idempotencyKey: id });
    }
    await demo.postForm("fault", { fault });
    await expect(chargeCard()).rejects.toMatchObject({ type });
    await chargeCard();
    expect((await demo.loadState()).intents).toMatchObject([{ status }, { status: "succeeded" }]);
  },
);
