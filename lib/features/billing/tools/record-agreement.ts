import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineAmountField, defineDateField } from "@/lib/runtime/tools/field-schemas";
import type { ToolFailure } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import { parseMoney, toMajorUnits } from "@/lib/shared/money/money";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  formatAccountName,
  getAccountWithSettings,
  lockAccount,
} from "../accounts/account-snapshot";
import {
  buildRequestedPlanTerms,
  getNoOffersReason,
  type PlanErrorCode,
  type PlanSelection,
} from "../plans/offers";
import { formatPlanKey, parsePlanKey, PlanFrequency } from "../plans/plan-frequency";
import { createPaymentPlan } from "../plans/plan-repository";
import { isDisclosureRequired, type PlanTerms } from "../plans/plan-terms";
import { getVerifiedAccountId } from "../verification/account-grant";
import { RecordedResult } from "./customer-requests";
import {
  buildOfferSummary,
  createPresentedOffersGrant,
  hasCurrentOffersGrant,
} from "./offer-summary";
import {
  getAccountLockKey,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
} from "./require-verified-account";

const INVALID_PLAN_MESSAGE = `Choose a plan from the offers, such as "full" or "3_payments".`;

/** `PlanTerms` in major units, for previews and replies. */
export const SerializedPlanTerms = z.object({
  plan: z.string(),
  creditor: z.string(),
  currency: z.string(),
  total: z.number(),
  schedule: z.array(z.object({ due_date: z.string(), amount: z.number() })),
});
export type SerializedPlanTerms = z.infer<typeof SerializedPlanTerms>;

/** The part of `PlanTerms` that a preview displays. */
export function deserializePlanTerms({
  creditor,
  currency,
  total,
  schedule,
}: SerializedPlanTerms): Pick<PlanTerms, "creditor" | "currency" | "totalMinor" | "schedule"> {
  const toMinor = (amount: number): number => parseMoney(amount, currency) ?? 0;
  return {
    creditor,
    currency,
    totalMinor: toMinor(total),
    schedule: schedule.map(({ due_date: dueDate, amount }) => ({
      dueDate,
      amountMinor: toMinor(amount),
    })),
  };
}

export function serializePlanTerms({
  creditor,
  currency,
  totalMinor,
  frequency,
  schedule,
}: PlanTerms): SerializedPlanTerms {
  const total = toMajorUnits(totalMinor, currency);
  return {
    plan: formatPlanKey(schedule.length, frequency),
    creditor,
    currency,
    total,
    ...(isDisclosureRequired(schedule.length) && {
      amount_financed: total,
      finance_charge: 0,
      apr: 0,
    }),
    schedule: schedule.map(({ dueDate, amountMinor }) => ({
      due_date: dueDate,
      amount: toMajorUnits(amountMinor, currency),
    })),
  };
}

function toToolFailure(
  { error: { code, message } }: Failure<PlanErrorCode>,
  amountField = "monthly_amount",
): ToolFailure {
  const problems = [{ pointer: `/${code === "amount" ? amountField : code}`, message }];
  const error =
    code === "first_payment_date"
      ? createInputError(problems)
      : createErrorWithReason(
          "TOOL_REJECTED",
          message,
          code === "no_offers" ? undefined : { problems },
        );
  return { ok: false, error };
}

const OFFERS_CHANGED_MESSAGE = "The balance or the offers have changed.";

export const RecordAgreementInput = z.strictObject({
  plan: z
    .string(INVALID_PLAN_MESSAGE)
    .max(40, INVALID_PLAN_MESSAGE)
    .transform(parsePlanKey)
    .pipe(z.object({ count: z.number(), frequency: PlanFrequency }, INVALID_PLAN_MESSAGE))
    .meta({ title: "Plan", description: "The `plan` of one of the offers." }),
  monthly_amount: defineAmountField(
    "Monthly amount",
    "Only if the customer names a higher one than the offer's.",
  ).optional(),
  payment_amount: defineAmountField(
    "Amount of each payment",
    "Use it in place of `monthly_amount` for a plan that is weekly or every two weeks.",
  ).optional(),
  first_payment_date: defineDateField("First payment date").optional(),
});

type RecordAgreementInput = z.infer<typeof RecordAgreementInput>;

/** A model may send 0 for an amount that the customer did not give. */
export function parsePlanSelection(
  input: RecordAgreementInput,
  currency: string,
): Result<PlanSelection, "monthly_amount" | "payment_amount"> {
  const monthlyMinor = parseMoney(input.monthly_amount ?? 0, currency);
  const paymentMinor = parseMoney(input.payment_amount ?? 0, currency);
  if (monthlyMinor === null || paymentMinor === null) {
    const field = monthlyMinor === null ? "monthly_amount" : "payment_amount";
    return toFailure(field, "Give an amount such as 450 or 450.50.");
  }
  if (monthlyMinor > 0 && input.plan.frequency !== "monthly")
    return toFailure("monthly_amount", "This plan isn't monthly. Give the amount of each payment.");
  if (monthlyMinor > 0 && paymentMinor > 0 && monthlyMinor !== paymentMinor)
    return toFailure("payment_amount", "Those two amounts differ. Give only one.");
  const installmentMinor = paymentMinor || monthlyMinor || undefined;
  return toSuccess({ ...input.plan, installmentMinor, firstDate: input.first_payment_date });
}

export const recordAgreementTool = defineLocalWriteTool({
  id: "record_agreement",
  allowsBillLink: true,
  title: "Agree a payment plan",
  description:
    "Record the plan that the customer has agreed to, after its terms have been read to them.",
  input: RecordAgreementInput,
  requires: REQUIRES_VERIFIED_ACCOUNT,
  spoken: { flag: "recorded" },

  repeatKey: (input, context) => [
    getVerifiedAccountId(context),
    input.plan ?? null,
    ...[input.monthly_amount, input.payment_amount].map((amount) =>
      Number(String(amount ?? 0).replace(/[^\d.]/g, "")),
    ),
    input.first_payment_date ?? null,
  ],
  async isResultCurrent(data, { db }) {
    const { reference } = RecordedResult.parse(data);
    return (await db.paymentPlan.count({ where: { reference, status: { not: "ended" } } })) > 0;
  },

  async freeze(input, context) {
    const { actor, now } = context;
    const snapshot = await requireVerifiedAccount(context);
    if (
      actor.kind === "call" &&
      getNoOffersReason(snapshot) === null &&
      !hasCurrentOffersGrant(snapshot, context)
    ) {
      const message = `${OFFERS_CHANGED_MESSAGE} Please hear the new ones and choose again.`;
      const error = createErrorWithReason("TOOL_REJECTED", message, {
        current: buildOfferSummary(snapshot, now),
      });
      return { ok: false, error, grants: [createPresentedOffersGrant(snapshot, now)] };
    }
    const selection = parsePlanSelection(input, snapshot.business.currency);
    if (!selection.ok) {
      const { code, message } = selection.error;
      return { ok: false, error: createInputError([{ pointer: `/${code}`, message }]) };
    }
    const plan = selection.data;
    const result = buildRequestedPlanTerms(snapshot, plan, now);
    if (!result.ok)
      return toToolFailure(result, input.payment_amount ? "payment_amount" : undefined);
    const terms = result.data;
    const { id: accountId } = snapshot.account;
    const request = { accountId, plan: { ...plan, firstDate: terms.schedule[0]?.dueDate }, terms };
    const preview = { account: formatAccountName(snapshot.account), ...serializePlanTerms(terms) };
    return { ok: true, request, preview, lockKey: getAccountLockKey(accountId) };
  },

  async apply({ accountId, plan, terms }, context) {
    await lockAccount(context.db, accountId);
    const snapshot = await getAccountWithSettings(context.db, accountId);
    const current = buildRequestedPlanTerms(snapshot, plan, context.now);
    if (!current.ok) return toToolFailure(current);
    if (!isDeepStrictEqual(current.data, terms)) {
      return {
        ok: false,
        error: createErrorWithReason("TOOL_REJECTED", OFFERS_CHANGED_MESSAGE),
        refresh: "offers",
      };
    }
    const reference = await createPaymentPlan(context, {
      accountId,
      terms,
      channel: context.channel,
      agreedOn: getLocalDate(context.now, snapshot.business.timeZone),
    });
    return {
      ok: true,
      data: { recorded: true, reference, ...serializePlanTerms(terms) },
      message: `Your plan is recorded as ${reference}.`,
      actions: { resolve_situation: "negotiation" },
    };
  },
});
