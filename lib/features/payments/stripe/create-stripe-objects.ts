import { HOUR_MS, toEpochSeconds } from "@/lib/shared/time/units";
import { toStripeAmount, type Stripe } from "./stripe-client";
import type { ChargeRequest, RefundRequest } from "./stripe-request";

/** The metadata key that holds `Payment.id` on each Stripe object. */
export const PAYMENT_ID_METADATA_KEY = "duebook_payment";

/** Stripe allows 30 minutes to 24 hours. An emailed link may be opened hours later. */
const CHECKOUT_LIFETIME_MS = { page: HOUR_MS, link: 23 * HOUR_MS };

type ChargeRequestOfKind<Kind> = Extract<ChargeRequest, { kind: Kind }>;

export function createCheckoutSession(
  stripe: Stripe,
  id: string,
  request: ChargeRequestOfKind<"checkout">,
  { portalUrl, now }: { portalUrl: string; now: number },
): Promise<Stripe.Checkout.Session> {
  const { amountMinor, consent, callId, payee } = request;
  const currency = request.currency.toLowerCase();
  const metadata = { [PAYMENT_ID_METADATA_KEY]: id };
  const returnUrl = `${portalUrl}/api/payments/${id}/return`;
  // Ledger descriptions can name a treatment, so they are not sent to Stripe.
  const price = {
    currency,
    unit_amount: toStripeAmount(amountMinor, currency),
    product_data: { name: `Payment to ${payee}` },
  };
  const params: Stripe.Checkout.SessionCreateParams = {
    metadata,
    success_url: returnUrl,
    cancel_url: returnUrl,
    customer_email: request.email ?? undefined,
    expires_at: toEpochSeconds(now + CHECKOUT_LIFETIME_MS[callId === undefined ? "page" : "link"]),
    ...(consent && { customer_creation: "always", allowed_payment_method_types: ["card"] }),
    ...(amountMinor === 0
      ? { mode: "setup", currency }
      : {
          mode: "payment",
          line_items: [{ quantity: 1, price_data: price }],
          payment_intent_data: { metadata, ...(consent && { setup_future_usage: "off_session" }) },
        }),
  };
  return stripe.checkout.sessions.create(params, { idempotencyKey: id });
}

/** The caller stores the id before confirming, so that a lost response can always be looked up. */
export function createPaymentIntent(
  stripe: Stripe,
  id: string,
  request: ChargeRequestOfKind<"autopay">,
): Promise<Stripe.PaymentIntent> {
  const { amountMinor, currency, customerId, paymentMethodId } = request;
  return stripe.paymentIntents.create(
    {
      amount: toStripeAmount(amountMinor, currency),
      currency: currency.toLowerCase(),
      customer: customerId,
      payment_method: paymentMethodId,
      allowed_payment_method_types: ["card"],
      metadata: { [PAYMENT_ID_METADATA_KEY]: id },
    },
    { idempotencyKey: id },
  );
}

export function createStripeRefund(
  stripe: Stripe,
  id: string,
  { intentId, amountMinor, currency }: RefundRequest,
): Promise<Stripe.Refund> {
  const params = {
    payment_intent: intentId,
    amount: toStripeAmount(amountMinor, currency),
    metadata: { [PAYMENT_ID_METADATA_KEY]: id },
  };
  return stripe.refunds.create(params, { idempotencyKey: id });
}
