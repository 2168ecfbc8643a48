import { enqueueFenceJob } from "@/lib/features/cases";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { createErrorWithReason } from "@/lib/runtime/errors";
import type {
  Transport,
  TransportLookupResult,
  TransportSendOptions,
  TransportSendResult,
} from "@/lib/runtime/journal/transport";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { listUnconfirmedFailedPayments } from "../payment-queries";
import { createSystemContext, type PaymentServices } from "../payment-services";
import { toPaymentFailure, toPaymentSuccess } from "../payment-tool-result";
import type { PaymentUpdate } from "../payment-update";
import { applyCaseDecisionToPayment, recordPayment } from "../record-payment";
import {
  checkPaymentPreconditions,
  ensurePayment,
  saveStripeId,
  startPayment,
} from "../start-payment";
import { commitPaymentUpdate } from "./commit-payment-update";
import {
  createCheckoutSession,
  createPaymentIntent,
  createStripeRefund,
} from "./create-stripe-objects";
import {
  fetchPaymentStatus,
  finalizePaymentIntent,
  NOT_ATTEMPTED_UPDATE,
  toRefundUpdate,
} from "./fetch-payment-status";
import { reportStripeKeyError } from "./report-key-error";
import { reportUnknownStatus } from "./report-unknown-status";
import {
  describeStripeError,
  isDefinitiveStripeError,
  isResourceMissingError,
  isStripeAuthError,
} from "./stripe-client";
import { STRIPE_TRANSPORT, StripeRequest } from "./stripe-request";
import { isUnknownStatusError, validateStripeStatus } from "./stripe-status";
import { checkStripeKeyMode, TEST_KEY_BLOCKED_MESSAGE } from "./test-mode";

/** Sends `request`. Errors from the SDK propagate. */
async function callStripeApi(
  services: PaymentServices,
  request: StripeRequest,
  { key, deadlineAt }: TransportSendOptions,
): Promise<PaymentUpdate> {
  const { stripe, db, clock, mailer } = services;
  const saveId = (stripeId: string): Promise<Result> =>
    saveStripeId(createSystemContext(services), key, { stripeId, isLive: stripe.isLiveMode });
  if (request.kind === "refund") {
    const refund = await createStripeRefund(stripe, key, request);
    await saveId(refund.id);
    // A resend replays the first response, whose `requires_action` may be out of date.
    const requiresAction = refund.status === "requires_action";
    return toRefundUpdate(requiresAction ? await stripe.refunds.retrieve(refund.id) : refund);
  }
  if (request.kind === "checkout") {
    const { id, url } = await createCheckoutSession(stripe, key, request, {
      ...(await mailer.addresses()),
      now: clock(),
    });
    return (await saveId(id)).ok
      ? { state: "open", isConfirmed: false, url }
      : NOT_ATTEMPTED_UPDATE;
  }
  const created = await createPaymentIntent(stripe, key, request);
  if (!(await saveId(created.id)).ok) return NOT_ATTEMPTED_UPDATE;
  validateStripeStatus("payment_intent", created);
  // A stop, a hold or another payment can commit during the previous request, so check again.
  if (!(await checkPaymentPreconditions(db, key, request)).ok || clock() >= deadlineAt)
    return finalizePaymentIntent(stripe, created);
  const confirmed = await stripe.paymentIntents
    .confirm(created.id, { off_session: true }, { idempotencyKey: `${key}:confirm` })
    .catch((error: unknown) => {
      // A declined intent is also fetched, because it must be canceled.
      if (!isDefinitiveStripeError(error)) throw error;
      return stripe.paymentIntents.retrieve(created.id);
    });
  return finalizePaymentIntent(stripe, confirmed);
}

const EARLIER_PAYMENT_UNKNOWN = toFailure(
  "EARLIER_PAYMENT_UNKNOWN",
  "We are still checking on an earlier payment. Please try again later.",
);

/** Fences each earlier payment that only staff marked as failed. Fails unless Stripe confirms them all. */
async function finalizeUnconfirmedFailures(
  services: PaymentServices,
  { accountId, kind }: StripeRequest,
): Promise<Result<null, "EARLIER_PAYMENT_UNKNOWN" | "EARLIER_PAYMENT_SUCCEEDED">> {
  const { stripe, db, clock } = services;
  const category = kind === "refund" ? "refunds" : "charges";
  const context = createSystemContext(services);
  for (const earlierPayment of await listUnconfirmedFailedPayments(context, accountId, category)) {
    let update: PaymentUpdate | null;
    try {
      update = await fetchPaymentStatus(stripe, earlierPayment, true);
    } catch (error) {
      if (isResourceMissingError(error)) continue;
      if (isUnknownStatusError(error)) await reportUnknownStatus(services, error, earlierPayment);
      return EARLIER_PAYMENT_UNKNOWN;
    }
    if (!update) continue;
    if (!update.isConfirmed) return EARLIER_PAYMENT_UNKNOWN;
    if ((await commitPaymentUpdate(services, earlierPayment, update)).state === "failed") continue;
    // The fence job updates its case.
    await enqueueFenceJob(db, earlierPayment.id, clock());
    return toFailure(
      "EARLIER_PAYMENT_SUCCEEDED",
      "An earlier one went through after all, so this one was not made.",
    );
  }
  return SUCCESS;
}

async function sendStripeRequest(
  services: PaymentServices,
  request: StripeRequest,
  options: TransportSendOptions,
): Promise<TransportSendResult> {
  const { db, clock } = services;
  const id = options.key;
  const paymentReference = { id, accountId: request.accountId };
  // A rejected resend does not show the outcome of the first send, so it is not recorded.
  const isResend = request.kind === "refund" && (await db.payment.count({ where: { id } })) > 0;
  const rejectRequest = async (
    reason: string,
    update = NOT_ATTEMPTED_UPDATE,
    refresh?: string,
  ): Promise<TransportSendResult> => {
    if (!isResend) await commitPaymentUpdate(services, paymentReference, update);
    return {
      kind: "refused",
      failure: { ok: false, error: createErrorWithReason("TOOL_REJECTED", reason), refresh },
    };
  };
  const started = await startPayment(createSystemContext(services), id, request);
  if (!started.ok) return rejectRequest(started.error.message, NOT_ATTEMPTED_UPDATE, "balance");
  if (!(await checkStripeKeyMode(services)))
    return rejectRequest("Card payments are unavailable right now. Please call us.");
  const earlierPayments = isResend ? SUCCESS : await finalizeUnconfirmedFailures(services, request);
  if (!earlierPayments.ok) return rejectRequest(earlierPayments.error.message);
  if (clock() >= options.deadlineAt) return rejectRequest("It could not be sent in time.");

  let update: PaymentUpdate;
  try {
    update = await callStripeApi(services, request, options);
  } catch (error) {
    if (isStripeAuthError(error)) await reportStripeKeyError(db, error, clock());
    const { stripeId } = await db.payment.findUniqueOrThrow({ where: { id } });
    if (stripeId !== null || !isDefinitiveStripeError(error))
      return { kind: "unknown", reason: describeStripeError(error) };
    // The request itself is invalid, as with a detached payment method.
    const isInvalidRequest = error.type === "StripeInvalidRequestError";
    return rejectRequest(
      error.code === "amount_too_small"
        ? "That amount is too small to pay by card."
        : "Our payment provider turned this down.",
      isInvalidRequest
        ? { ...NOT_ATTEMPTED_UPDATE, failure: error.code ?? "invalid_request", mayRetry: false }
        : NOT_ATTEMPTED_UPDATE,
    );
  }
  const payment = await commitPaymentUpdate(services, paymentReference, update);
  if (payment.state === "failed") return { kind: "refused", failure: toPaymentFailure(payment) };
  return {
    // A refund in `requires_action` exists at Stripe, and must not hold the lock key for weeks.
    kind: payment.state === "moved" || payment.kind === "refund" ? "happened" : "pending",
    output: toPaymentSuccess(payment, request),
  };
}

async function lookupStripeRequest(
  services: PaymentServices,
  request: StripeRequest,
  id: string,
  fence: boolean,
): Promise<TransportLookupResult> {
  const { db } = services;
  // With no `stripeId`, no URL was shared and no intent was confirmed. Failing the row is then the
  // fence, because a concurrent sender fails at `saveStripeId`.
  const result = await executeCommand(createSystemContext(services), async (context) => {
    await ensurePayment(context, id, request);
    await context.db.$executeRaw`SELECT FROM "Payment" WHERE id = ${id} FOR UPDATE`;
    const payment = await context.db.payment.findUniqueOrThrow({ where: { id } });
    const isUnsent = payment.stripeId === null && payment.kind !== "refund";
    return toSuccess(
      isUnsent ? await recordPayment(context, payment, NOT_ATTEMPTED_UPDATE) : payment,
    );
  });
  if (!result.ok) return { kind: "failed", reason: result.error.message };
  const stored = result.data;
  if (!(await checkStripeKeyMode(services)))
    return { kind: "failed", reason: TEST_KEY_BLOCKED_MESSAGE };
  let update: PaymentUpdate | null;
  try {
    update = await fetchPaymentStatus(services.stripe, stored, fence);
  } catch (error) {
    // With `fence`, the caller opens a case for any failure.
    if (isUnknownStatusError(error) && !fence) await reportUnknownStatus(services, error, stored);
    return { kind: "failed", reason: describeStripeError(error) };
  }
  if (!update) return { kind: "not_found" };
  const payment = await commitPaymentUpdate(services, stored, update);
  if (payment.kind === "refund" && payment.state === "processing")
    return { kind: "found", output: toPaymentSuccess(payment, request) };
  if (update.state === "open" || update.state === "processing") {
    return {
      kind: "pending",
      reason:
        update.state === "open" ? "The customer has not paid yet." : "The bank is working on it.",
    };
  }
  // A refund that fails later does not contradict an execution that was settled as `happened`.
  const wasSent =
    payment.kind === "refund" &&
    (await db.execution.count({ where: { id, state: "happened" } })) > 0;
  return payment.state === "moved" || wasSent
    ? { kind: "found", output: toPaymentSuccess({ ...payment, state: "moved" }, request) }
    : { kind: "fenced", failure: toPaymentFailure(payment) };
}

/** Both `send` and `lookUp` record the state that they read from Stripe. */
export function createStripeTransport(services: PaymentServices): Transport {
  return {
    name: STRIPE_TRANSPORT,
    send: (request, options) => sendStripeRequest(services, StripeRequest.parse(request), options),
    lookUp: (request, key, { fence }) =>
      lookupStripeRequest(services, StripeRequest.parse(request), key, fence),
    redact: (_request, data) => data,
    apply: applyCaseDecisionToPayment,
  };
}
