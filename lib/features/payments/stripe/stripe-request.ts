import { z } from "zod";
import type { AccountWithSettings } from "@/lib/features/billing";
import type { FrozenRemoteWrite } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";

export const STRIPE_TRANSPORT = "stripe";

/** The timeout of one Stripe request. The SDK default is 80 seconds. */
export const STRIPE_TIMEOUT_MS = 10 * SECOND_MS;

/** The keys are stored. `words` is the authorization text as shown, and `agreementId` the plan's id. */
export const AutopayConsent = z.object({
  userId: z.string(),
  email: z.string(),
  agreementId: z.string(),
  words: z.string(),
  at: z.number(),
  delayDays: z.int(),
});
export type AutopayConsent = z.infer<typeof AutopayConsent>;

const BaseRequest = z.object({
  accountId: z.string(),
  amountMinor: z.int(),
  currency: z.string(),
  /** The recipient of the receipt. */
  email: z.string().nullable(),
});

/** What a payment pays, frozen at approval. The part beyond `plan` pays `chargeIds`. */
const PaymentTarget = z.object({
  plan: z.object({ id: z.string(), amountMinor: z.int() }),
  chargeIds: z.array(z.string()),
});
export type PaymentTarget = z.infer<typeof PaymentTarget>;

const BaseChargeRequest = BaseRequest.extend({
  /** The balance from which `amountMinor` was calculated. If it has changed, nothing is charged. */
  balanceMinor: z.int(),
  /** Absent without a live plan, where the oldest due is paid first. */
  target: PaymentTarget.optional(),
  /** The part of `amountMinor` that was disputed, and that the customer chose to pay. */
  disputedMinor: z.int().optional(),
});

export const StripeRequest = z.discriminatedUnion("kind", [
  BaseChargeRequest.extend({
    kind: z.literal("checkout"),
    payee: z.string(),
    consent: AutopayConsent.optional(),
    /** The call that requested it. If set, the Checkout URL is sent by email. */
    callId: z.string().optional(),
  }),
  BaseChargeRequest.extend({
    kind: z.literal("autopay"),
    customerId: z.string(),
    paymentMethodId: z.string(),
  }),
  BaseRequest.extend({
    kind: z.literal("refund"),
    intentId: z.string(),
    reason: z.string(),
    /** The owner and the charge, for the `refund.ordered` event. */
    order: z.object({ userId: z.string(), paymentId: z.string() }).optional(),
  }),
]);
export type StripeRequest = z.infer<typeof StripeRequest>;
export type RefundRequest = Extract<StripeRequest, { kind: "refund" }>;
export type ChargeRequest = Exclude<StripeRequest, RefundRequest>;

/** Returns null for a refund or a dispute that originated at Stripe. */
export function parseStripeRequest({ request }: { request: unknown }): StripeRequest | null {
  return request === null ? null : StripeRequest.parse(request);
}

export function isEmailedCheckout(
  request: StripeRequest | null,
): request is StripeRequest & { kind: "checkout"; callId: string } {
  return request?.kind === "checkout" && request.callId !== undefined;
}

/** Serializes the payment attempts of an account across all tools and jobs. */
export function getPaymentLockKey(accountId: string): string {
  return `payments:${accountId}`;
}

export function getPaymentPath(id: string): string {
  return `/billing/payments/${id}`;
}

/** A refund cannot be fenced. Stripe stores an idempotency key for 24 hours, and lists a refund immediately. */
const REFUND_RECONCILIATION_OPTIONS = { resendWithinMs: 23 * HOUR_MS, settleMs: 30 * MINUTE_MS };

export function freezeStripeRequest(
  request: StripeRequest,
  preview: JsonObject,
): FrozenRemoteWrite {
  const { kind, amountMinor, currency } = request;
  return {
    ok: true,
    preview,
    request,
    lockKey: getPaymentLockKey(request.accountId),
    delivery: {
      transport: STRIPE_TRANSPORT,
      // A charge takes two requests, and the SDK retries each once after a connection reset.
      timeLimitMs: 4 * STRIPE_TIMEOUT_MS,
      redacted: { kind, amountMinor, currency },
      canLookUp: true,
      ...(kind === "refund" && REFUND_RECONCILIATION_OPTIONS),
    },
  };
}

export function getChargeBaseFields({
  account,
  business,
}: AccountWithSettings): Pick<ChargeRequest, "accountId" | "balanceMinor" | "currency"> {
  return { accountId: account.id, balanceMinor: account.balanceMinor, currency: business.currency };
}
