import type { PaymentUpdate, SavedCard } from "../payment-update";
import type { Payment } from "../record-payment";
import { PAYMENT_ID_METADATA_KEY } from "./create-stripe-objects";
import {
  fromStripeAmount,
  getStripeId,
  isDefinitiveStripeError,
  isStripeAuthError,
  type Stripe,
} from "./stripe-client";
import { parseStripeRequest } from "./stripe-request";
import { validateStripeStatus } from "./stripe-status";

/** Transient declines. The card networks forbid retrying most other codes, so none is retried. */
const SOFT_DECLINE_CODES = new Set([
  ...["insufficient_funds", "generic_decline", "do_not_honor", "card_velocity_exceeded"],
  ...["withdrawal_count_limit_exceeded", "processing_error", "issuer_not_available"],
  ...["reenter_transaction", "try_again_later", "approve_with_id"],
]);

/** No authorization was attempted, so a retry is always allowed. */
export const NOT_ATTEMPTED_UPDATE: PaymentUpdate = {
  state: "failed",
  isConfirmed: true,
  mayRetry: true,
};

type CardDecline = Partial<Record<"code" | "decline_code" | "advice_code", string | null>>;

function buildFailedUpdate(error?: CardDecline | null): PaymentUpdate {
  const failure = error?.decline_code ?? error?.code ?? null;
  const isAdvisedAgainst =
    error?.advice_code === "do_not_try_again" || error?.advice_code === "confirm_card_data";
  // A null `failure` means that no authorization was attempted.
  const mayRetry = failure === null || (SOFT_DECLINE_CODES.has(failure) && !isAdvisedAgainst);
  return { state: "failed", isConfirmed: true, failure, mayRetry };
}

/** Canceling an intent clears `last_payment_error`, after which only its charge has the decline. */
async function fetchCardDecline(
  stripe: Stripe,
  intent: Stripe.PaymentIntent,
): Promise<CardDecline | null> {
  const chargeId = getStripeId(intent.latest_charge);
  if (intent.last_payment_error || chargeId === null) return intent.last_payment_error;
  const { failure_code: code, outcome } = await stripe.charges.retrieve(chargeId);
  return { code, decline_code: outcome?.reason, advice_code: outcome?.advice_code };
}

/** A rejected cancellation means that the status has changed, so the object is fetched either way. */
async function cancelAndRefetch<T>(
  cancelObject: () => Promise<unknown>,
  fetchObject: () => Promise<T>,
): Promise<T> {
  await cancelObject().catch((error: unknown) => {
    if (!isDefinitiveStripeError(error) || isStripeAuthError(error)) throw error;
  });
  return fetchObject();
}

/** Cancels an intent that is not `succeeded` or `processing`. Only `canceled` counts as failed. */
export async function finalizePaymentIntent(
  stripe: Stripe,
  initialIntent: Stripe.PaymentIntent,
): Promise<PaymentUpdate> {
  validateStripeStatus("payment_intent", initialIntent);
  const isCancelable = !["succeeded", "processing", "canceled"].includes(initialIntent.status);
  const intent = isCancelable
    ? await cancelAndRefetch(
        () => stripe.paymentIntents.cancel(initialIntent.id),
        () => stripe.paymentIntents.retrieve(initialIntent.id),
      )
    : initialIntent;
  validateStripeStatus("payment_intent", intent);
  if (intent.status === "succeeded")
    return { state: "moved", isConfirmed: true, intentId: intent.id };
  if (intent.status !== "canceled")
    return { state: "processing", isConfirmed: false, intentId: intent.id };
  const requiresAction = initialIntent.status === "requires_action";
  return requiresAction
    ? { ...buildFailedUpdate(), failure: "authentication_required", mayRetry: false }
    : buildFailedUpdate(await fetchCardDecline(stripe, initialIntent));
}

async function fetchSavedCard(
  stripe: Stripe,
  session: Stripe.Checkout.Session,
  intent?: Stripe.PaymentIntent,
): Promise<SavedCard | undefined> {
  const setupId = getStripeId(session.setup_intent);
  const source =
    setupId === null
      ? intent
      : validateStripeStatus("setup_intent", await stripe.setupIntents.retrieve(setupId));
  const [customerId, paymentMethodId] = [
    getStripeId(session.customer),
    getStripeId(source?.payment_method),
  ];
  if (customerId === null || paymentMethodId === null || source?.status !== "succeeded")
    return undefined;
  const { card } = await stripe.paymentMethods.retrieve(paymentMethodId);
  const name = card
    ? `${card.brand.charAt(0).toUpperCase()}${card.brand.slice(1)} ending ${card.last4}`
    : "Your saved card";
  return { customerId, paymentMethodId, card: name };
}

/** With `fence`, it expires an open session. A `complete` session can still be `unpaid`. */
async function fetchCheckoutStatus(
  stripe: Stripe,
  id: string,
  { fence, savesCard }: { fence: boolean; savesCard: boolean },
): Promise<PaymentUpdate> {
  const fetchObject = async (): Promise<Stripe.Checkout.Session> =>
    validateStripeStatus("checkout.session", await stripe.checkout.sessions.retrieve(id));
  let session = await fetchObject();
  if (session.status === "open" && fence)
    session = await cancelAndRefetch(() => stripe.checkout.sessions.expire(id), fetchObject);
  if (session.status === "expired") return buildFailedUpdate();
  if (session.status !== "complete") return { state: "open", isConfirmed: false, url: session.url };

  const intentId = getStripeId(session.payment_intent);
  const isPaid = session.payment_status !== "unpaid";
  const intent =
    intentId !== null && (savesCard || !isPaid)
      ? validateStripeStatus("payment_intent", await stripe.paymentIntents.retrieve(intentId))
      : undefined;
  if (isPaid || intent?.status === "succeeded") {
    const savedCard = savesCard ? await fetchSavedCard(stripe, session, intent) : undefined;
    return { state: "moved", isConfirmed: true, intentId, savedCard };
  }
  // A `complete` session cannot be paid again, so a failed bank debit is terminal.
  const hasFailed = intent?.status === "requires_payment_method" || intent?.status === "canceled";
  return hasFailed
    ? buildFailedUpdate(intent.last_payment_error)
    : { state: "processing", isConfirmed: false, intentId };
}

/**
 * A `pending` refund has already left the business's balance. One in `requires_action` has not: Stripe
 * is waiting for the customer's bank details.
 */
export function toRefundUpdate(refund: Stripe.Refund): PaymentUpdate {
  const { id: refundId, status, failure_reason: failure } = validateStripeStatus("refund", refund);
  const update = { refundId, isConfirmed: true };
  if (status === "requires_action") return { ...update, state: "processing" };
  return status === "failed" || status === "canceled"
    ? { ...update, state: "failed", failure: failure ?? status }
    : { ...update, state: "moved" };
}

/** The signed `amount` of `transaction`, which is in the settlement currency, in the currency of `dispute`. */
function toDisputeCurrency(
  transaction: Stripe.BalanceTransaction,
  dispute: Stripe.Dispute,
): number {
  const { amount, currency, exchange_rate: rate } = transaction;
  if (currency === dispute.currency) return amount;
  // Stripe rounds `amount`, so a value within one unit of the converted total is the total.
  const isPartial = rate && Math.abs(Math.abs(amount) - dispute.amount * rate) > 1;
  return isPartial ? Math.round(amount / rate) : Math.sign(amount) * dispute.amount;
}

/** `status` does not say whether money has moved. The sum of `balance_transactions` does, without fees. */
export function toDisputeUpdate(dispute: Stripe.Dispute): PaymentUpdate {
  const {
    amount,
    currency,
    balance_transactions: transactions,
  } = validateStripeStatus("dispute", dispute);
  const netAmount = transactions.reduce((sum, each) => sum + toDisputeCurrency(each, dispute), 0);
  const amountMinor = fromStripeAmount(Math.min(-netAmount, amount), currency);
  const revision = transactions.length;
  return amountMinor > 0
    ? { state: "moved", isConfirmed: true, revision, amountMinor }
    : { state: "failed", isConfirmed: true, revision };
}

export function toReversalUpdate(reversal: Stripe.Refund | Stripe.Dispute): PaymentUpdate {
  return reversal.object === "refund" ? toRefundUpdate(reversal) : toDisputeUpdate(reversal);
}

/** Returns null for a refund that Stripe does not list. */
export async function fetchPaymentStatus(
  stripe: Stripe,
  payment: Payment,
  fence: boolean,
): Promise<PaymentUpdate | null> {
  const { id, kind, stripeId, intentId } = payment;
  if (kind === "refund") {
    for await (const refund of stripe.refunds.list({
      payment_intent: intentId ?? "",
      limit: 100,
    })) {
      if (refund.metadata?.[PAYMENT_ID_METADATA_KEY] === id) return toRefundUpdate(refund);
    }
    return null;
  }
  if (stripeId === null) return NOT_ATTEMPTED_UPDATE;
  if (kind === "autopay")
    return finalizePaymentIntent(stripe, await stripe.paymentIntents.retrieve(stripeId));
  const request = parseStripeRequest(payment);
  return fetchCheckoutStatus(stripe, stripeId, {
    fence,
    savesCard: request?.kind === "checkout" && request.consent !== undefined,
  });
}
