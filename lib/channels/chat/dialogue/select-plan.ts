import {
  countInstallments,
  formatPlanKey,
  getAccountWithSettings,
  getTermMonths,
  getVerifiedAccountId,
  listPlanOffers,
  parsePlanKey,
} from "@/lib/features/billing";
import type { JsonObject } from "@/lib/shared/json";
import { parseMoney } from "@/lib/shared/money/money";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ParsedMessage } from "../parsed-message";
import { isCountInMonths, isPaymentProposal } from "../parsing/parse-payment-terms";

export function getProposedAmount({ analysis, message }: ParsedMessage): number | undefined {
  return analysis.amount !== undefined && isPaymentProposal(toCanonicalText(message))
    ? analysis.amount
    : undefined;
}

/** Undefined for a plan that is and stays monthly, and for a message without plan terms. */
export async function selectPlanByFrequency(
  parsed: ParsedMessage,
  currentArguments: JsonObject = {},
): Promise<JsonObject | undefined> {
  const { analysis, message, session, business } = parsed;
  const accountId = getVerifiedAccountId(session.context);
  const { plan: currentKey } = currentArguments;
  const current = typeof currentKey === "string" ? parsePlanKey(currentKey) : null;
  const currentFrequency = current?.frequency ?? "monthly";
  const { payments, frequency = currentFrequency } = analysis;
  const amount = getProposedAmount(parsed);
  const isMonthly = frequency === "monthly" && currentFrequency === "monthly";
  if (accountId === null || isMonthly) return undefined;
  if ((payments ?? amount ?? analysis.frequency) === undefined) return undefined;

  const snapshot = await getAccountWithSettings(session.context.db, accountId);
  const counts = listPlanOffers(snapshot, frequency)
    .map(({ amounts }) => amounts.length)
    .filter((count) => count > 1);
  const findOfferedCount = (minimumCount: number): number =>
    counts.find((count) => count >= minimumCount) ?? counts.at(-1) ?? Math.max(minimumCount, 2);
  const amountMinor = parseMoney(amount ?? 0, business.currency);
  const requiredCount =
    amountMinor && Math.ceil(snapshot.account.allocation.payableMinor / amountMinor);

  function getCount(): number {
    if (payments !== undefined) {
      const isInMonths = isCountInMonths(toCanonicalText(message));
      return isInMonths ? countInstallments(payments, frequency) : payments;
    }
    if (requiredCount)
      return frequency === "monthly" ? findOfferedCount(requiredCount) : requiredCount;
    // "Make it weekly" keeps the length of the previewed plan.
    const monthCount = current ? Math.round(getTermMonths(current)) : 0;
    return findOfferedCount(countInstallments(monthCount, frequency));
  }
  return {
    plan: formatPlanKey(getCount(), frequency),
    monthly_amount: frequency === "monthly" ? amount : undefined,
    payment_amount: frequency === "monthly" ? undefined : amount,
  };
}
