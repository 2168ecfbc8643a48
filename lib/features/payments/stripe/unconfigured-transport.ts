import { createErrorWithReason } from "@/lib/runtime/errors";
import type { Transport } from "@/lib/runtime/journal/transport";
import { applyCaseDecisionToPayment } from "../record-payment";
import { STRIPE_TRANSPORT } from "./stripe-request";

const NOT_CONFIGURED_ERROR = createErrorWithReason(
  "TOOL_UNREACHABLE",
  "We don't take cards online.",
);

/** Used without `STRIPE_SECRET_KEY`, so that a decision on an existing case still updates the ledger. */
export const unconfiguredStripeTransport: Transport = {
  name: STRIPE_TRANSPORT,
  send: () =>
    Promise.resolve({ kind: "refused", failure: { ok: false, error: NOT_CONFIGURED_ERROR } }),
  lookUp: () => Promise.resolve({ kind: "failed", reason: "STRIPE_SECRET_KEY is not set." }),
  redact: (_request, data) => data,
  apply: applyCaseDecisionToPayment,
};
