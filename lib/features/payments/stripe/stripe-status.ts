const INTENT_STATUSES = [
  ...["requires_payment_method", "requires_confirmation", "requires_action"],
  ...["processing", "succeeded", "canceled"],
];

/** By object type, the values of stripe-node 23. Stripe can add a value without a new API version. */
const KNOWN_STATUSES = {
  payment_intent: [...INTENT_STATUSES, "requires_capture"],
  setup_intent: INTENT_STATUSES,
  "checkout.session": ["open", "complete", "expired"],
  refund: ["pending", "requires_action", "succeeded", "failed", "canceled"],
  dispute: [
    ...["warning_needs_response", "warning_under_review", "warning_closed"],
    ...["needs_response", "under_review", "appeal_needs_response", "appeal_under_review"],
    ...["won", "lost", "prevented"],
  ],
};

const KNOWN_PAYMENT_STATUSES = ["paid", "unpaid", "no_payment_required"];

export class UnknownStatusError extends Error {
  readonly caseId: string;

  constructor(objectId: string, field: string, value: string | null) {
    super(
      `Stripe gives ${objectId} the ${field} ${JSON.stringify(value)}, which this version of Duebook does not know.`,
    );
    this.caseId = `${objectId}-${field}-${value}`;
  }
}

/** Compares no class identity, which differs between Next's bundles. */
export function isUnknownStatusError(error: unknown): error is UnknownStatusError {
  return error instanceof Error && "caseId" in error;
}

/** Returns `object`, or throws `UnknownStatusError` if its `status` or `payment_status` is not listed above. */
export function validateStripeStatus<
  T extends { id: string; status: string | null; payment_status?: string },
>(type: keyof typeof KNOWN_STATUSES, object: T): T {
  const { id, status, payment_status: paymentStatus } = object;
  if (status === null || !KNOWN_STATUSES[type].includes(status))
    throw new UnknownStatusError(id, "status", status);
  if (paymentStatus !== undefined && !KNOWN_PAYMENT_STATUSES.includes(paymentStatus))
    throw new UnknownStatusError(id, "payment_status", paymentStatus);
  return object;
}
