import { formatMoney } from "@/lib/shared/money/money";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { type AccountWithSettings } from "../accounts/account-snapshot";
import { describeBillStatus, getUnpayableStatus } from "../bill/bill-status";
import { getHoldPolicy } from "../holds/hold-policy";
import {
  buildSchedule,
  getMinimumChargeMinor,
  splitByAmount,
  splitEvenly,
} from "./installment-schedule";
import {
  countInstallments,
  formatPlanKey,
  formatPlanLabel,
  prorateMonthlyAmount,
  type PlanFrequency,
} from "./plan-frequency";
import { buildPlanTerms, type PlanTerms } from "./plan-terms";

/** Lets the customer receive the copy before the first payment. */
const DEFAULT_FIRST_PAYMENT_DAYS = 7;
const MAX_FIRST_PAYMENT_DAYS = 60;

export interface PlanOffer {
  plan: string;
  frequency: PlanFrequency;
  amounts: number[];
}

export interface PlanSelection {
  count: number;
  /** Defaults to monthly. */
  frequency?: PlanFrequency;
  /** The amount of each installment but the last. Defaults to an even split. */
  installmentMinor?: number;
  firstDate?: string;
}

/** Each code but `no_offers` names the rejected input. */
export type PlanErrorCode = "no_offers" | "plan" | "amount" | "first_payment_date";

export function getMinimumInstallmentMinor(
  { account, business }: AccountWithSettings,
  frequency: PlanFrequency = "monthly",
): number {
  return Math.max(
    prorateMonthlyAmount(account.minimumMonthlyMinor ?? business.minimumMonthlyMinor, frequency),
    getMinimumChargeMinor(business.currency),
  );
}

export function getFirstPaymentDates(
  { business }: AccountWithSettings,
  now: number,
): Record<"earliest" | "suggested" | "latest", string> {
  const earliest = getLocalDate(now, business.timeZone);
  return {
    earliest,
    suggested: addDays(earliest, DEFAULT_FIRST_PAYMENT_DAYS),
    latest: addDays(earliest, MAX_FIRST_PAYMENT_DAYS),
  };
}

export function getNoOffersReason(snapshot: AccountWithSettings): string | null {
  const { account } = snapshot;
  const unpayableStatus = getUnpayableStatus(account);
  if (unpayableStatus) return describeBillStatus(unpayableStatus, snapshot);
  if (getHoldPolicy(account).blocksOffers) {
    return "Only our staff can discuss this account. Please ask for a callback.";
  }
  if (account.activePlanReference !== null) {
    return `This account already has a plan, ${account.activePlanReference}. Our staff can change it.`;
  }
  return null;
}

/** Null if an installment would be below the minimum, which does not apply to payment in full. */
function buildOffer(
  snapshot: AccountWithSettings,
  count: number,
  frequency: PlanFrequency,
): PlanOffer | null {
  const totalMinor = snapshot.account.allocation.payableMinor;
  if (count > 1 && Math.floor(totalMinor / count) < getMinimumInstallmentMinor(snapshot, frequency))
    return null;
  const plan = formatPlanKey(count, frequency);
  return { plan, frequency, amounts: splitEvenly(totalMinor, count) };
}

/**
 * One plan for each of the business's terms whose installments reach the minimum, shortest first.
 * The monthly offers start with payment in full.
 */
export function listPlanOffers(
  snapshot: AccountWithSettings,
  frequency: PlanFrequency = "monthly",
): PlanOffer[] {
  if (getNoOffersReason(snapshot) !== null) return [];
  const counts = [...new Set(snapshot.business.planCounts)]
    .sort((left, right) => left - right)
    .map((monthCount) => countInstallments(monthCount, frequency));
  return (frequency === "monthly" ? [1, ...counts] : counts).flatMap(
    (count) => buildOffer(snapshot, count, frequency) ?? [],
  );
}

/** The offers with an installment every two weeks, and then the weekly ones. */
export function listNonMonthlyOffers(snapshot: AccountWithSettings): PlanOffer[] {
  return [...listPlanOffers(snapshot, "biweekly"), ...listPlanOffers(snapshot, "weekly")];
}

/** A monthly plan must be an offer. Any other can have any count within the longest term. */
function findOffer(
  snapshot: AccountWithSettings,
  count: number,
  frequency: PlanFrequency,
): PlanOffer | null {
  const { planCounts } = snapshot.business;
  const isAllowed =
    frequency === "monthly"
      ? planCounts.includes(count)
      : planCounts.some((monthCount) => count <= countInstallments(monthCount, frequency));
  return count === 1 || isAllowed ? buildOffer(snapshot, count, frequency) : null;
}

const HARDSHIP_HINT = "If that is not affordable, you can make a hardship request.";

/** The terms for the customer's selection. A failure's message names the valid alternatives. */
export function buildRequestedPlanTerms(
  snapshot: AccountWithSettings,
  selection: PlanSelection,
  now: number,
): Result<PlanTerms, PlanErrorCode> {
  const noOffersReason = getNoOffersReason(snapshot);
  if (noOffersReason !== null) return toFailure("no_offers", noOffersReason);
  const { count, frequency = "monthly", installmentMinor } = selection;
  const offer = findOffer(snapshot, count, frequency);
  if (!offer) {
    const offers = listPlanOffers(snapshot, frequency);
    const plans = formatDisjunction(
      (offers.length > 0 ? offers : listPlanOffers(snapshot)).map((each) =>
        formatPlanLabel(each.amounts.length, each.frequency),
      ),
    );
    return toFailure("plan", `That plan isn't on offer. You can choose ${plans}. ${HARDSHIP_HINT}`);
  }

  const { earliest, suggested, latest } = getFirstPaymentDates(snapshot, now);
  const firstDate = selection.firstDate ?? suggested;
  if (firstDate < earliest || firstDate > latest) {
    return toFailure(
      "first_payment_date",
      `Choose a first payment date from today to ${formatDate(latest)}.`,
    );
  }
  const amounts =
    installmentMinor === undefined
      ? toSuccess(offer.amounts)
      : splitByRequestedAmount(snapshot, offer, installmentMinor);
  return amounts.ok
    ? toSuccess(
        buildPlanTerms(snapshot, buildSchedule(firstDate, amounts.data, frequency), frequency),
      )
    : amounts;
}

function splitByRequestedAmount(
  snapshot: AccountWithSettings,
  { amounts, frequency }: PlanOffer,
  installmentMinor: number,
): Result<number[], PlanErrorCode> {
  const totalMinor = snapshot.account.allocation.payableMinor;
  const [offerMinor = totalMinor] = amounts;
  // The offer's first installment selects the offer unchanged.
  if (installmentMinor === offerMinor) return toSuccess(amounts);
  const splitAmounts =
    amounts.length > 1 &&
    splitByAmount(totalMinor, amounts.length, installmentMinor, snapshot.business.currency);
  if (splitAmounts) return toSuccess(splitAmounts);
  const formatAmount = (amountMinor: number): string =>
    formatMoney(amountMinor, snapshot.business.currency);
  const message = `${formatAmount(installmentMinor)} doesn't make ${formatAmount(totalMinor)} as ${formatPlanLabel(amounts.length, frequency)}. ${formatAmount(offerMinor)} does.`;
  return toFailure(
    "amount",
    installmentMinor < offerMinor ? `${message} ${HARDSHIP_HINT}` : message,
  );
}
