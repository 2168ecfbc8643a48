// The source keys of an appointment's entries. They are stored, so their format never changes.

export const COUNTER_PAYMENT_METHODS = ["cash", "check", "terminal"] as const;
export type CounterPaymentMethod = (typeof COUNTER_PAYMENT_METHODS)[number];

/** Identifies one checkout. `sequence` is `Appointment.checkoutCount` after it. */
export interface CheckoutKey {
  appointmentId: string;
  sequence: number;
}

/** A `_plan` part is the excess of a payment, which is a separate entry if a plan is live. */
type CheckoutPart = "charge" | CounterPaymentMethod | `${CounterPaymentMethod}_plan`;

export function buildCheckoutSourceKey(
  { appointmentId, sequence }: CheckoutKey,
  part: CheckoutPart,
): string {
  return `checkout:${appointmentId}:${sequence}:${part}`;
}

/** Every `sourceKey` that a checkout can use, so that a lookup uses the unique index. */
export function listCheckoutSourceKeys(key: CheckoutKey): string[] {
  const paymentParts = COUNTER_PAYMENT_METHODS.flatMap(
    (method) => [method, `${method}_plan`] as const,
  );
  return (["charge", ...paymentParts] as const).map((part) => buildCheckoutSourceKey(key, part));
}

/** The inverse of `buildCheckoutSourceKey`. Null for a `sourceKey` from any other source. */
export function parseCheckoutSourceKey(sourceKey: string): CheckoutKey | null {
  const [, appointmentId, sequence] = /^checkout:(.+):(\d+):\w+$/.exec(sourceKey) ?? [];
  return appointmentId ? { appointmentId, sequence: Number(sequence) } : null;
}

/** `chargeCount` is the number of charges and fees, voided or not, that the appointment has. */
export function buildFeeSourceKey(appointmentId: string, chargeCount: number): string {
  return `fee:${appointmentId}:${chargeCount}`;
}
