import {
  formatPlanKey,
  getAccountWithSettings,
  getVerifiedAccountId,
  listPlanOffers,
} from "@/lib/features/billing";
import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import type { JsonObject } from "@/lib/shared/json";
import { parseMoney, toMajorUnits } from "@/lib/shared/money/money";
import { TEXT_MASK } from "@/lib/shared/text/mask-secrets";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import {
  areAnswersComplete,
  parseVerificationAnswers,
} from "@/lib/shared/text/message/parse-verification-answers";
import type { ParsedMessage } from "../parsed-message";
import { parseMessage } from "../parsing/parse-message";
import { parseUndisputedAmount } from "../parsing/parse-payment-terms";
import { getProposedAmount, selectPlanByFrequency } from "./select-plan";

const VERIFICATION_PROMPT = "First I need to confirm that it is you.";

export function proposeInvocation(
  tool: string,
  input: JsonObject = {},
  say?: string,
): InterpreterResult {
  const entries = Object.entries(input).filter(([, value]) => value !== undefined);
  return { proposal: { kind: "invoke", tool, arguments: Object.fromEntries(entries) }, say };
}

/**
 * Returns the message that `VERIFICATION_PROMPT` interrupted, if only verification answers followed
 * it and the account summary does not answer it.
 */
function findInterruptedMessage({
  history,
  context,
}: ParsedMessage["session"]): string | undefined {
  const promptIndex = history.findLastIndex(
    ({ by, text }) => by === "assistant" && text === VERIFICATION_PROMPT,
  );
  const [request, ...laterMessages] = history
    .slice(promptIndex - 1)
    .filter(({ by }) => by === "customer");
  if (promptIndex < 1 || !request || getVerifiedAccountId(context) !== null) return undefined;
  if (!laterMessages.every(({ text }) => text.includes(TEXT_MASK))) return undefined;
  // Only `act` is used, so `now` is arbitrary.
  const { act } = parseMessage({
    message: request.text,
    waitingFor: "nothing",
    now: "2000-01-01T00:00",
  });
  const isUnanswered =
    act === "dispute" || act === "hardship" || /\b(next|due)\b/i.test(request.text);
  return isUnanswered ? request.text : undefined;
}

/** Verification answers are never stored, so one message must contain all of them. */
export function routeVerification({ message, session }: ParsedMessage): InterpreterResult {
  const answers = parseVerificationAnswers(message);
  if (areAnswersComplete(answers))
    return {
      ...proposeInvocation("verify_identity", {
        account_last4: answers.last4,
        zip: answers.zip,
        date_of_birth: answers.dateOfBirth,
        statement_code: answers.statementCode,
      }),
      returnTo: findInterruptedMessage(session),
    };
  return proposeInvocation("verify_identity", {}, "I don't keep these, so I need both together.");
}

/** The prompt does not reveal whether an account exists. */
export function routeIfVerified(
  { session }: ParsedMessage,
  verifiedResult: InterpreterResult,
): InterpreterResult {
  return getVerifiedAccountId(session.context) === null
    ? proposeInvocation("verify_identity", {}, VERIFICATION_PROMPT)
    : verifiedResult;
}

/** "I only owe $200" disputes the rest of the customer's share. */
export async function routeDispute(parsed: ParsedMessage): Promise<InterpreterResult> {
  const { session, business, masked, message, analysis } = parsed;
  const accountId = getVerifiedAccountId(session.context);
  const undisputedAmount = parseUndisputedAmount(toCanonicalText(message));
  let { amount } = analysis;
  if (accountId !== null && undisputedAmount !== undefined) {
    const { account } = await getAccountWithSettings(session.context.db, accountId);
    const restMinor =
      account.allocation.payableMinor - (parseMoney(undisputedAmount, business.currency) ?? 0);
    if (restMinor <= 0) return proposeInvocation("account_summary");
    amount = toMajorUnits(restMinor, business.currency);
  }
  return routeIfVerified(parsed, proposeInvocation("record_dispute", { reason: masked, amount }));
}

/**
 * Selects a payment plan by installment count, by position among the last offers, or by amount
 * and frequency.
 */
export async function routePlanSelection(parsed: ParsedMessage): Promise<InterpreterResult | null> {
  const { analysis, session, business } = parsed;
  const accountId = getVerifiedAccountId(session.context);
  const { payments, frequency, ordinal, number, date } = analysis;
  const amount = getProposedAmount(parsed);
  const hasJustSeenOffers = ["verify_identity", "account_summary", "record_agreement"].includes(
    session.last?.tool?.id ?? "",
  );
  if ((payments ?? amount ?? frequency ?? (hasJustSeenOffers ? ordinal : undefined)) === undefined)
    return null;
  if (accountId === null) return routeIfVerified(parsed, proposeInvocation("account_summary"));

  const snapshot = await getAccountWithSettings(session.context.db, accountId);
  const counts = listPlanOffers(snapshot).map(({ amounts }) => amounts.length);
  if (counts.length === 0) return proposeInvocation("account_summary");
  const planArguments = await selectPlanByFrequency(parsed);
  if (planArguments)
    return proposeInvocation("record_agreement", { ...planArguments, first_payment_date: date });
  const monthlyMinor = amount === undefined ? null : parseMoney(amount, business.currency);
  const requiredCount = monthlyMinor
    ? Math.ceil(snapshot.account.allocation.payableMinor / monthlyMinor)
    : undefined;
  const count =
    payments ??
    (requiredCount && (counts.find((each) => each >= requiredCount) ?? counts.at(-1))) ??
    counts.find((each) => each === number) ??
    (ordinal ? counts.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined);
  if (!count) return proposeInvocation("account_summary");
  return proposeInvocation("record_agreement", {
    plan: formatPlanKey(count),
    monthly_amount: amount,
    first_payment_date: date,
  });
}
