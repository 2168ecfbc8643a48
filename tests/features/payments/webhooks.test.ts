import { expect, vi } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { RECEIPT_HEADING, test } from "./checkout-fixtures";

test("a check settles a payment whose webhook never comes", async ({
  user,
  stripe,
  advanceTime,
  getBalance,
}) => {
  stripe.completeCheckout((await user.complete("pay", {})).url);
  await advanceTime(2 * MINUTE_MS);
  expect(await getBalance()).toBe(0);
});

test("repeats, and a failure after the success, leave it paid once", async ({
  user,
  stripe,
  deliverWebhooks,
  getBalance,
  outbox,
}) => {
  stripe.completeCheckout((await user.complete("pay", {})).url);
  const events = stripe.takeEvents();
  await deliverWebhooks([...events, ...events].reverse());
  const object = { ...stripe.listCharges()[0], status: "requires_payment_method" };
  await deliverWebhooks([
    { id: "evt_late", type: "payment_intent.payment_failed", data: { object } },
  ]);
  expect([await getBalance(), outbox.findByHeading(RECEIPT_HEADING).length]).toEqual([0, 1]);
});

test("a bank debit is pending, then fails and is owed, with no receipt", async ({
  completePayment,
  tryPay,
  stripe,
  deliverWebhooks,
  getBalance,
  outbox,
}) => {
  const { state, stripeId } = await completePayment({}, { bankDebit: true });
  expect([state, await getBalance(), (await tryPay()).status]).toEqual([
    "processing",
    100_00,
    "error",
  ]);
  stripe.settleBankDebit(stripeId, false);
  await deliverWebhooks();
  expect([await getBalance(), outbox.findByHeading(RECEIPT_HEADING)]).toEqual([100_00, []]);
  expect(outbox.findByHeading("Your payment did not go through")).toHaveLength(1);
  expect((await completePayment()).state).toBe("moved");
});

test("the route takes only a fresh signature of the exact body", async ({
  app,
  db,
  stripe,
  onTestFinished,
}) => {
  const secret = "whsec_test";
  vi.stubGlobal(Symbol.for("duebook.application"), app);
  vi.stubGlobal(Symbol.for("duebook.config"), { STRIPE_WEBHOOK_SECRET: secret });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { NextRequest } = await import("next/server");
  const { POST } = await import("@/app/api/stripe/webhook/route");
  const object = { object: "refund", id: "re_1" };
  const payload = JSON.stringify({
    id: "evt_1",
    object: "event",
    type: "refund.created",
    data: { object },
  });
  const sign = (overrides = {}) =>
    stripe.client.webhooks.generateTestHeaderString({ payload, secret, ...overrides });
  const post = async (signature, body = payload) => {
    const init = { method: "POST", body, headers: { "stripe-signature": signature } };
    return (await POST(new NextRequest("http://localhost/", init), { params: Promise.resolve({}) }))
      .status;
  };
  const rejectedStatuses = [
    post(""),
    post(sign({ secret: "whsec_other" })),
    post(sign({ timestamp: 1 })),
    post(sign(), `${payload} `),
  ];
  expect([await Promise.all(rejectedStatuses), await db.stripeEvent.count()]).toEqual([
    [401, 401, 401, 401],
    0,
  ]);
  expect([await post(sign()), await post(sign())]).toEqual([200, 200]);
  expect(await db.job.count({ where: { type: "stripe_news" } })).toBe(1);
});

test("thin events post a payment and its chargeback", async ({
  app,
  user,
  stripe,
  advanceTime,
  getBalance,
  onTestFinished,
}) => {
  const secret = "whsec_test";
  vi.stubGlobal(Symbol.for("duebook.application"), app);
  vi.stubGlobal(Symbol.for("duebook.config"), { STRIPE_WEBHOOK_SECRET: secret });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { NextRequest } = await import("next/server");
  const { POST } = await import("@/app/api/stripe/webhook/route");
  async function postSigned(payload) {
    const signature = stripe.client.webhooks.generateTestHeaderString({ payload, secret });
    const init = { method: "POST", body: payload, headers: { "stripe-signature": signature } };
    const request = new NextRequest("http://localhost/", init);
    const { status } = await POST(request, { params: Promise.resolve({}) });
    await advanceTime(1);
    return status;
  }
  const postThinEvent = (type, related) =>
    postSigned(
      JSON.stringify({
        id: `evt_${type}`,
        object: "v2.core.event",
        type,
        related_object: related && { id: related.id, type: related.object },
      }),
    );

  const session = stripe.completeCheckout((await user.complete("pay", {})).url);
  expect([
    await postSigned("{"),
    await postThinEvent("v2.core.event_destination.ping"),
    await getBalance(),
  ]).toEqual([400, 200, 100_00]);
  expect([
    await postThinEvent("v1.checkout.session.completed", session),
    await getBalance(),
  ]).toEqual([200, 0]);
  const dispute = stripe.createDispute(session.payment_intent);
  expect([await postThinEvent("v1.charge.dispute.created", dispute), await getBalance()]).toEqual([
    200, 100_00,
  ]);
});
