import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { JsonObject } from "@/lib/shared/json";
import { toSuccess, type Result } from "@/lib/shared/result";
import { getAccountWithSettings, type AccountWithSettings } from "../accounts/account-snapshot";
import { buildRequestedPlanTerms } from "../plans/offers";
import { findActivePaymentPlan } from "../plans/plan-repository";
import type { PlanTerms } from "../plans/plan-terms";
import { getVerifiedAccountId } from "../verification/account-grant";
import {
  parsePlanSelection,
  RecordAgreementInput,
  serializePlanTerms,
  type SerializedPlanTerms,
} from "./record-agreement";

function buildTermsFromInput(
  snapshot: AccountWithSettings,
  input: z.infer<typeof RecordAgreementInput>,
  now: number,
): Result<PlanTerms, string> {
  const selection = parsePlanSelection(input, snapshot.business.currency);
  return selection.ok ? buildRequestedPlanTerms(snapshot, selection.data, now) : selection;
}

/** The terms that `record_agreement` would return for `toolInput`. Throws if that is malformed. */
export function previewPlanTerms(
  snapshot: AccountWithSettings,
  toolInput: JsonObject,
  now: number,
): Result<SerializedPlanTerms, string> {
  const terms = buildTermsFromInput(snapshot, RecordAgreementInput.parse(toolInput), now);
  return terms.ok ? toSuccess(serializePlanTerms(terms.data)) : terms;
}

/**
 * Replaces the error of `record_agreement` while the verified account has a live plan. Recording a
 * plan makes that tool unavailable, and the error would imply that nothing was recorded.
 */
export async function describeActivePlan(
  context: AppContext,
  toolInput: JsonObject,
): Promise<JsonObject | null> {
  const accountId = getVerifiedAccountId(context);
  if (accountId === null) return null;
  const activePlan = await findActivePaymentPlan(context.db, accountId);
  if (!activePlan) return null;
  const { reference, terms, evidence, createdAt } = activePlan;
  const input = RecordAgreementInput.safeParse(toolInput).data;
  if (input && evidence.sessionId === context.actor.sessionId) {
    const { account, business } = await getAccountWithSettings(context.db, accountId);
    const snapshot = { account: { ...account, activePlanReference: null }, business };
    const requested = buildTermsFromInput(snapshot, input, createdAt.getTime());
    if (requested.ok && isDeepStrictEqual(requested.data, terms))
      return { recorded: true, reference, ...serializePlanTerms(terms) };
  }
  const nextStep = `This account already has a plan, ${reference}, and it has not been changed. Our staff can change it.`;
  return { recorded: false, reference, next_step: nextStep };
}
