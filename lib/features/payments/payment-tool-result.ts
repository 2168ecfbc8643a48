import { z } from "zod";
import type { Payment } from "@/lib/platform/db/generated/client";
import { PaymentState } from "@/lib/platform/db/generated/enums";
import { createErrorWithReason } from "@/lib/runtime/errors";
import type { ToolFailure, ToolSuccess } from "@/lib/runtime/tools/tool";
import { formatMoney, toMajorUnits } from "@/lib/shared/money/money";
import { isEmailedCheckout, type StripeRequest } from "./stripe/stripe-request";

/**
 * Every field is optional: a replay after the grant has expired returns `{}`, and a case that staff
 * settle without evidence stores the preview, whose `amount` is formatted text.
 */
export const PaymentToolData = z
  .object({
    payment: z.string(),
    state: z.enum(PaymentState),
    amount: z.union([z.number(), z.string()]),
    currency: z.string(),
    url: z.string(),
  })
  .partial();
type PaymentToolData = z.infer<typeof PaymentToolData>;

function describePayment({ state, kind, amountMinor }: Payment, request: StripeRequest): string {
  const amount = formatMoney(amountMinor, request.currency);
  if (state === "processing" && kind === "refund")
    return `The refund of ${amount} is waiting for the customer's bank details.`;
  if (state === "processing")
    return `Your bank is still working on ${amount}. We will email you when it ends.`;
  if (state === "moved")
    return amountMinor === 0
      ? "Your card is saved."
      : `${amount} has been ${kind === "refund" ? "refunded" : "paid"}.`;
  return isEmailedCheckout(request)
    ? `A link to pay ${amount} is on its way to the email address on file.`
    : "Nothing has been charged yet. Finish on Stripe's page.";
}

export function toPaymentSuccess(payment: Payment, request: StripeRequest): ToolSuccess {
  const { id, state, amountMinor, url } = payment;
  const { currency } = request;
  const data: PaymentToolData = {
    payment: id,
    state,
    amount: toMajorUnits(amountMinor, currency),
    currency,
    url: url ?? undefined,
  };
  return { ok: true, data, message: describePayment(payment, request) };
}

export function toPaymentFailure({ failure }: Pick<Payment, "failure">): ToolFailure {
  const reason = failure === null ? "The payment was not completed." : "The payment was declined.";
  return { ok: false, error: createErrorWithReason("TOOL_REJECTED", reason) };
}
