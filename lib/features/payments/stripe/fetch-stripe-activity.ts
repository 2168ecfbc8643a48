// Read-only requests. `fetchPaymentStatus` is not used, because it cancels unfinished intents.
import type { TimeInterval } from "@/lib/shared/time/intervals";
import { toEpochSeconds } from "@/lib/shared/time/units";
import type { Payment } from "../record-payment";
import { getStripeId, isResourceMissingError, type Stripe } from "./stripe-client";
import { getTransactionPaymentId, type StripeMoneyObject } from "./stripe-transaction";

/** Stripe's maximum. */
const PAGE_LIMIT = 100;

/** With requests of about 300 ms, it stays under test mode's limit of 25 a second. */
const LOOKUP_CONCURRENCY = 5;

export interface StripeActivity {
  /** The objects whose `created` is in the interval. */
  listed: StripeMoneyObject[];
  /** The objects of `payments` that were created outside it. */
  lookedUp: StripeMoneyObject[];
}

async function collectPages<T>(list: AsyncIterable<T>, signal: AbortSignal): Promise<T[]> {
  const objects = [];
  for await (const object of list) {
    signal.throwIfAborted();
    objects.push(object);
  }
  return objects;
}

async function fetchPaymentObject(
  stripe: Stripe,
  { id, kind, stripeId, intentId }: Payment,
  signal: AbortSignal,
): Promise<StripeMoneyObject | undefined> {
  if (kind === "dispute") return stripe.disputes.retrieve(id);
  if (kind === "refund") {
    if (intentId === null) return undefined;
    // The row has no `stripeId` if the response to its creation was lost.
    const list = stripe.refunds.list({ payment_intent: intentId, limit: PAGE_LIMIT });
    const refunds = await collectPages(list, signal);
    return refunds.find((refund) => getTransactionPaymentId(refund) === id);
  }
  // A payment that was posted by a staff decision has no `intentId`.
  const resolvedId =
    intentId ??
    (kind === "checkout" && stripeId !== null
      ? getStripeId((await stripe.checkout.sessions.retrieve(stripeId)).payment_intent)
      : stripeId);
  return resolvedId === null ? undefined : stripe.paymentIntents.retrieve(resolvedId);
}

/** Lists every page of the interval's objects, then looks up each of `payments` that they omit. */
export async function fetchStripeActivity(
  stripe: Stripe,
  { startsAt, endsAt }: TimeInterval,
  payments: Payment[],
  signal: AbortSignal,
): Promise<StripeActivity> {
  const created = { gte: toEpochSeconds(startsAt), lte: toEpochSeconds(endsAt) - 1 };
  const lists = await Promise.all(
    [stripe.paymentIntents, stripe.refunds, stripe.disputes].map((resource) =>
      collectPages<StripeMoneyObject>(resource.list({ created, limit: PAGE_LIMIT }), signal),
    ),
  );
  const listed = lists.flat();
  const listedIds = new Set(listed.map(getTransactionPaymentId));
  const queue = payments.filter(({ id }) => !listedIds.has(id)).values();
  const lookedUp: StripeMoneyObject[] = [];
  const drainQueue = async (): Promise<void> => {
    for (const payment of queue) {
      signal.throwIfAborted();
      const object = await fetchPaymentObject(stripe, payment, signal).catch((error: unknown) => {
        if (!isResourceMissingError(error)) throw error;
      });
      if (object) lookedUp.push(object);
    }
  };
  await Promise.all(Array.from({ length: LOOKUP_CONCURRENCY }, drainQueue));
  return { listed, lookedUp };
}
