import { z } from "zod";
import {
  findActivePaymentPlan,
  getMinimumChargeMinor,
  getVerifiedAccountId,
  getAccountState,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
} from "@/lib/features/billing";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineRemoteWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineAmountField } from "@/lib/runtime/tools/field-schemas";
import type { ToolFailure } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import { formatMoney, parseMoney } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  calculatePlanPartMinor,
  findDefaultPayment,
  validatePaymentAmount,
} from "../payment-amounts";
import { buildPaymentPreview } from "../payment-preview";
import { listTargetChargeIds } from "../payment-target";
import { PaymentToolData } from "../payment-tool-result";
import { freezeStripeRequest, getChargeBaseFields } from "../stripe/stripe-request";
import {
  buildAutopayConsent,
  checkCheckoutPreconditions,
  createRejectedFailure,
} from "./checkout-preconditions";

const NO_EMAIL_FAILURE: ToolFailure = {
  ok: false,
  error: createErrorWithReason("TOOL_REJECTED", "We have no email address to send a link to.", {
    instead: {
      tool: "request_callback",
      arguments: { reason: "They want to pay, and have no email address for a link." },
    },
  }),
};

export const payTool = defineRemoteWriteTool({
  id: "pay",
  allowsBillLink: true,
  title: "Pay",
  description:
    "Start a card payment. On a call this emails the customer a secure link; never take a card number.",
  input: z.strictObject({
    amount: defineAmountField(
      "Amount",
      "Leave it out for what is due now or, if nothing is, the next amount due.",
    ).optional(),
    autopay: z
      .boolean()
      .meta({ title: "Also turn on autopay", description: "Never on a call or in chat." })
      .optional(),
  }),
  requires: REQUIRES_VERIFIED_ACCOUNT,
  spoken: {
    flag: "link_sent",
    shorten(data) {
      const { state, amount } = PaymentToolData.parse(data);
      return {
        amount,
        paid: state === "moved",
        next_step:
          state === "moved"
            ? "This has been paid."
            : "A link to pay is on its way to the email address on file.",
      };
    },
  },
  repeatKey: (input, context) => [
    getVerifiedAccountId(context),
    Number(String(input.amount ?? 0).replace(/[^\d.]/g, "")),
  ],
  async isResultCurrent(data, { db }) {
    const { payment: id } = PaymentToolData.parse(data);
    // A result that staff settled as paid has no id, and must not be repeated.
    if (id === undefined) return true;
    return (await db.payment.count({ where: { id, state: { not: "failed" } } })) > 0;
  },

  async freeze(input, context) {
    const { actor, db } = context;
    const accountWithSettings = await requireVerifiedAccount(context);
    const { account, business } = accountWithSettings;
    const failure = await checkCheckoutPreconditions(accountWithSettings, context);
    if (failure) return failure;
    const { currency, timeZone } = business;
    const today = getLocalDate(context.now, timeZone);
    const state = getAccountState(account, today);
    const shareMinor = state.payableMinor + state.disputedMinor;
    if (shareMinor === 0)
      return createRejectedFailure(
        state.insurancePendingMinor > 0
          ? "There is nothing to pay now. We are waiting to hear from insurance."
          : "Nothing is owed on this account.",
      );
    const email = actor.kind === "user" ? actor.email : account.email;
    if (email === null && actor.kind === "call") return NO_EMAIL_FAILURE;

    const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
    const minimumMinor = getMinimumChargeMinor(currency);
    if (shareMinor < minimumMinor)
      return createRejectedFailure(
        `A card payment must be at least ${formatAmount(minimumMinor)}. Please call us about this balance.`,
      );
    const plan = await findActivePaymentPlan(db, account.id);
    const requestedMinor = parseMoney(input.amount ?? 0, currency);
    const amountMinor =
      (requestedMinor === 0
        ? findDefaultPayment(state, today, currency)?.amountMinor
        : requestedMinor) ?? 0;
    const message = validatePaymentAmount(amountMinor, state, currency);
    if (message !== null)
      return { ok: false, error: createInputError([{ pointer: "/amount", message }]) };
    const consent = input.autopay ? buildAutopayConsent(account, plan, 0, context) : undefined;
    if (consent && "ok" in consent) return consent;
    const planMinor = calculatePlanPartMinor(amountMinor, state, today, currency);
    const outsideMinor = amountMinor - planMinor;
    const target = plan && {
      plan: { id: plan.id, amountMinor: planMinor },
      chargeIds: await listTargetChargeIds(db, account.id, outsideMinor),
    };
    const callId = actor.kind === "call" ? actor.sessionId : undefined;
    return freezeStripeRequest(
      {
        ...getChargeBaseFields(accountWithSettings),
        kind: "checkout",
        amountMinor,
        target,
        disputedMinor: Math.max(0, amountMinor - state.payableMinor),
        email,
        payee: business.name,
        consent,
        callId,
      },
      { ...buildPaymentPreview(accountWithSettings, amountMinor, today), autopay: consent?.words },
    );
  },
});
