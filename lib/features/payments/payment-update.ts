import type { Autopay, Payment } from "@/lib/platform/db/generated/client";

export type SavedCard = Pick<Autopay, "customerId" | "paymentMethodId" | "card">;

/** A payment's state as read from Stripe or, if `isConfirmed` is false, as decided by staff. */
export interface PaymentUpdate extends Partial<Pick<Payment, "intentId" | "failure" | "url">> {
  state: Payment["state"];
  isConfirmed: boolean;
  /** For a decline: whether the card networks allow a retry. */
  mayRetry?: boolean;
  savedCard?: SavedCard;
  /** For a dispute: the count of its balance transactions, which is monotonic. */
  revision?: number;
  /** For a dispute: the net amount withdrawn. */
  amountMinor?: number;
  /** For a refund: Stripe's id, with which a possibly stale update is read again. */
  refundId?: string;
}

/** Updates arrive in any order. Returns false if `update` is older than the state of `payment`. */
export function shouldApplyUpdate(payment: Payment, update: PaymentUpdate): boolean {
  const { state, isConfirmed, revision } = update;
  if (revision !== undefined) return revision > payment.revision || payment.state === "started";
  if (payment.isConfirmed && !isConfirmed) return false;
  if (state === payment.state) return isConfirmed && !payment.isConfirmed;
  // A refund can return to `requires_action` after `succeeded`, so only a failure is terminal.
  // `commitPaymentUpdate` orders its other updates.
  if (payment.kind === "refund" && isConfirmed) return payment.failure === null;
  if (state !== "moved" && state !== "failed")
    return payment.state === "started" || payment.state === "open";
  // Only a refund or a dispute reverses a confirmed charge.
  return !payment.isConfirmed || state === "moved";
}
