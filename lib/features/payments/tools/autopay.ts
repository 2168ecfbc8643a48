import { z } from "zod";
import {
  findActivePaymentPlan,
  formatAccountName,
  getAccountLockKey,
  getVerifiedAccountId,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
  stopAutopay,
} from "@/lib/features/billing";
import { defineLocalWriteTool, defineRemoteWriteTool } from "@/lib/runtime/tools/define-tool";
import { MAX_AUTOPAY_DELAY_DAYS } from "../autopay/autopay-step";
import { updateAutopayDelay } from "../autopay/update-autopay";
import { findAutopay } from "../payment-queries";
import { freezeStripeRequest, getChargeBaseFields } from "../stripe/stripe-request";
import {
  buildAutopayConsent,
  checkCheckoutPreconditions,
  createRejectedFailure,
  describeAutopayDelay,
} from "./checkout-preconditions";

const INVALID_DELAY_MESSAGE = `Choose from 0 to ${MAX_AUTOPAY_DELAY_DAYS} days.`;

const DelayDays = z
  .int(INVALID_DELAY_MESSAGE)
  .min(0, INVALID_DELAY_MESSAGE)
  .max(MAX_AUTOPAY_DELAY_DAYS, INVALID_DELAY_MESSAGE)
  .meta({ title: "Days after each due date" });

const AUTOPAY_OFF_FAILURE = createRejectedFailure("Autopay is not on for this account.");

export const startAutopayTool = defineRemoteWriteTool({
  id: "start_autopay",
  title: "Turn on autopay",
  description:
    "Save a card, or another card, for the plan's remaining payments. It works only on the billing page.",
  input: z.strictObject({ days_after_due: DelayDays.optional() }),
  only: "user",
  requires: REQUIRES_VERIFIED_ACCOUNT,
  async freeze({ days_after_due: days }, context) {
    const accountWithSettings = await requireVerifiedAccount(context);
    const { account, business } = accountWithSettings;
    const failure = await checkCheckoutPreconditions(accountWithSettings, context);
    if (failure) return failure;
    const plan = await findActivePaymentPlan(context.db, account.id);
    const consent = buildAutopayConsent(
      account,
      plan,
      days ?? (await findAutopay(context.db, account.id))?.delayDays ?? 0,
      context,
    );
    if ("ok" in consent) return consent;
    const request = {
      ...getChargeBaseFields(accountWithSettings),
      kind: "checkout",
      amountMinor: 0,
      email: consent.email,
      payee: business.name,
      consent,
    } as const;
    return freezeStripeRequest(request, {
      account: formatAccountName(account),
      autopay: consent.words,
    });
  },
});

export const changeAutopayDateTool = defineLocalWriteTool({
  id: "change_autopay_date",
  title: "Change the autopay date",
  description: "Take each automatic payment a few days after its due date.",
  input: z.strictObject({ days_after_due: DelayDays }),
  only: "user",
  requires: REQUIRES_VERIFIED_ACCOUNT,
  async freeze({ days_after_due: delayDays }, context) {
    const { account } = await requireVerifiedAccount(context);
    const accountId = account.id;
    if ((await findAutopay(context.db, accountId))?.state !== "on") return AUTOPAY_OFF_FAILURE;
    const preview = {
      account: formatAccountName(account),
      each_payment_is_taken: describeAutopayDelay(delayDays),
    };
    return {
      ok: true,
      request: { accountId, delayDays },
      preview,
      lockKey: getAccountLockKey(accountId),
    };
  },
  async apply({ accountId, delayDays }, context) {
    if (!(await updateAutopayDelay(context, accountId, delayDays))) return AUTOPAY_OFF_FAILURE;
    return {
      ok: true,
      data: { changed: true },
      message: `Each payment will be taken ${describeAutopayDelay(delayDays)}.`,
    };
  },
});

const AUTOPAY_STOPPED_MESSAGE =
  "No more payments will be taken automatically. Your plan and its dates stand.";

export const stopAutopayTool = defineLocalWriteTool({
  id: "stop_autopay",
  allowsBillLink: true,
  title: "Stop autopay",
  description: "Stop taking the plan's payments automatically. The plan itself stands.",
  input: z.strictObject({}),
  requires: REQUIRES_VERIFIED_ACCOUNT,
  spoken: { flag: "stopped" },
  repeatKey: (_input, context) => [getVerifiedAccountId(context)],
  async freeze(_input, context) {
    const { account } = await requireVerifiedAccount(context);
    const accountId = account.id;
    if (((await findAutopay(context.db, accountId))?.state ?? "stopped") === "stopped")
      return AUTOPAY_OFF_FAILURE;
    return {
      ok: true,
      request: { accountId },
      preview: { account: formatAccountName(account), what_happens: AUTOPAY_STOPPED_MESSAGE },
      lockKey: getAccountLockKey(accountId),
    };
  },
  async apply({ accountId }, context) {
    await stopAutopay(context, accountId, "customer_request");
    return {
      ok: true,
      data: { stopped: true, next_step: AUTOPAY_STOPPED_MESSAGE },
      message: AUTOPAY_STOPPED_MESSAGE,
    };
  },
});
