import { randomBytes } from "node:crypto";
import { Mutex } from "async-mutex";
import Stripe from "stripe";
import type { Config } from "@/lib/platform/config/config";
import { FakeStripeAccount, type FakeStripeEvent } from "./fake-stripe-account";
import { createFakeStripeRoutes } from "./fake-stripe-routes";
import { startFakeStripeServer, type FakeStripeFault } from "./fake-stripe-server";
import { ChargeFault, DEMO_CARD, fakeStripeFile, INITIAL_DEMO_STATE } from "./fake-stripe-state";

type StripeSettings = Pick<
  Config,
  "DUEBOOK_DEMO_STRIPE" | "STRIPE_SECRET_KEY" | "STRIPE_WEBHOOK_SECRET"
>;

/** Cached, because the SDK retries once after a connection reset. */
const NETWORK_FAULTS: Partial<Record<ChargeFault, FakeStripeFault>> = {
  lose_request: { isApplied: false, response: "reset", isCached: true },
  lose_reply: { isApplied: true, response: "reset", isCached: true },
};

const DECLINE = { code: "card_declined", decline_code: "insufficient_funds" };

/** Starts the fake Stripe with its state in `DATA_DIR`, and returns the settings that select it. */
export async function startDemoStripe({
  DATA_DIR,
  AUTH_URL,
  HOST,
  PORT,
}: Config): Promise<{ settings: StripeSettings; stop: () => Promise<void> }> {
  const state = {
    ...structuredClone(INITIAL_DEMO_STATE),
    ...(await fakeStripeFile.load(DATA_DIR)),
  };
  const account = new FakeStripeAccount(state, Date.now);
  const fileMutex = new Mutex();
  const secret = `whsec_${randomBytes(24).toString("hex")}`;
  let nextFault: ChargeFault = "none";

  function takeFault(): ChargeFault {
    const fault = nextFault;
    nextFault = "none";
    return fault;
  }

  /** There is no retry, because Duebook must tolerate a missing webhook. */
  function sendWebhook(event: FakeStripeEvent): void {
    const payload = JSON.stringify(event);
    const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret });
    void fetch(`http://${HOST}:${PORT}/api/stripe/webhook`, {
      method: "POST",
      headers: { "content-type": "application/json", "stripe-signature": signature },
      body: payload,
    }).catch(() => undefined);
  }

  const { url, stop } = await startFakeStripeServer(account, {
    routes: [
      ...createFakeStripeRoutes(account, {
        checkoutUrl: `${AUTH_URL}/demo/checkout/`,
        getDecline: () => (takeFault() === "decline" ? DECLINE : null),
      }),
      // The demo's pages call these two, which Stripe does not have.
      [
        /^POST checkout\/sessions\/(\w+)\/complete$/,
        (_params, id) => account.completeCheckout(id, DEMO_CARD),
      ],
      [/^POST fault$/, (params) => (nextFault = ChargeFault.parse(params.get("fault")))],
    ],
    getFault: (call) =>
      call.endsWith("/confirm") && nextFault !== "decline"
        ? NETWORK_FAULTS[takeFault()]
        : undefined,
    async beforeResponse(call, response) {
      const events = account.takeEvents();
      if (call.startsWith("POST") || events.length > 0)
        await fileMutex.runExclusive(() => fakeStripeFile.store(DATA_DIR, state));
      // A webhook would settle the case of a lost response before the visitor could see it.
      if (response !== "reset") events.forEach(sendWebhook);
    },
  });
  return {
    settings: {
      DUEBOOK_DEMO_STRIPE: url,
      STRIPE_SECRET_KEY: "sk_test_stand_in",
      STRIPE_WEBHOOK_SECRET: secret,
    },
    stop,
  };
}
