import {
  getHoldPolicy,
  type AccountSnapshot,
  type AccountWithSettings,
  type StoredPaymentPlan,
} from "@/lib/features/billing";
import { createErrorWithReason, createRuntimeError } from "@/lib/runtime/errors";
import type { ToolContext, ToolFailure } from "@/lib/runtime/tools/tool";
import { formatCount } from "@/lib/shared/text/format-count";
import { AUTOPAY_NOTICE_DAYS } from "../autopay/autopay-step";
import { findUnknownPaymentCaseReference } from "../payment-queries";
import { STRIPE_TRANSPORT, type AutopayConsent } from "../stripe/stripe-request";

export function createRejectedFailure(reason: string): ToolFailure {
  return { ok: false, error: createErrorWithReason("TOOL_REJECTED", reason) };
}

/** Returns a failure if Stripe is not configured or a payment has an unknown outcome. */
export async function checkCheckoutPreconditions(
  { account, business }: AccountWithSettings,
  context: ToolContext,
): Promise<ToolFailure | null> {
  if (!context.transports.includes(STRIPE_TRANSPORT))
    return createRejectedFailure(`We don't take cards online. ${business.paymentInstructions}`);
  const reference = await findUnknownPaymentCaseReference(context.db, account.id);
  return reference === null
    ? null
    : { ok: false, error: createRuntimeError("TOOL_EXECUTION_UNCERTAIN", { reference }) };
}

export function describeAutopayDelay(delayDays: number): string {
  return delayDays === 0
    ? "on its due date"
    : `${formatCount(delayDays, "day")} after its due date`;
}

/** Consent requires a signed-in user on the `web` channel. */
export function buildAutopayConsent(
  account: AccountSnapshot,
  plan: StoredPaymentPlan | undefined,
  delayDays: number,
  { actor, channel, now }: ToolContext,
): AutopayConsent | ToolFailure {
  if (actor.kind === "bill_link")
    return createRejectedFailure("To turn on autopay, sign in with your email.");
  if (actor.kind !== "user" || channel !== "web")
    return createRejectedFailure("Autopay can be turned on only on the billing page.");
  if (getHoldPolicy(account).autopay === "end")
    return createRejectedFailure("Autopay is not available for this account. Please call us.");
  if (!plan)
    return createRejectedFailure(
      "Autopay takes the payments of a plan, and this account has none.",
    );
  const words = [
    `I authorize ${plan.terms.creditor} to charge my card for each remaining payment of plan ${plan.reference}, ${describeAutopayDelay(delayDays)}.`,
    `I will be told before each charge, and ${AUTOPAY_NOTICE_DAYS} days before one of a different amount. A declined charge may be tried three more times.`,
    "My plan does not depend on this, and I can stop it at any time from my account or by calling.",
  ].join(" ");
  return {
    userId: actor.id,
    email: actor.email,
    agreementId: plan.id,
    words,
    at: now,
    delayDays,
  };
}
