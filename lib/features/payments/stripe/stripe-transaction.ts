import { PAYMENT_ID_METADATA_KEY } from "./create-stripe-objects";
import { toReversalUpdate } from "./fetch-payment-status";
import { fromStripeAmount, type Stripe } from "./stripe-client";
import { validateStripeStatus } from "./stripe-status";

export type StripeMoneyObject = Stripe.PaymentIntent | Stripe.Refund | Stripe.Dispute;

/** The `Payment.id` of `object`: the id in its metadata if Duebook created it, or else its own. */
export function getTransactionPaymentId(object: StripeMoneyObject): string {
  if (object.object === "dispute") return object.id;
  return object.metadata?.[PAYMENT_ID_METADATA_KEY] ?? object.id;
}

/** The unsigned amount that `object` has moved. Throws `UnknownStatusError` for an unknown `status`. */
export function getMovedAmountMinor(object: StripeMoneyObject): number {
  const fullMinor = fromStripeAmount(object.amount, object.currency);
  if (object.object === "payment_intent")
    return validateStripeStatus("payment_intent", object).status === "succeeded" ? fullMinor : 0;
  const { state, amountMinor = fullMinor } = toReversalUpdate(object);
  return state === "moved" ? amountMinor : 0;
}
