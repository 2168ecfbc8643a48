import { createHash } from "node:crypto";
import type { SessionGrant, ToolContext } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { formatMoney, toMajorUnits } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatHolderName, type AccountWithSettings } from "../accounts/account-snapshot";
import { describeBillStatus, getBillStatus } from "../bill/bill-status";
import {
  getFirstPaymentDates,
  getMinimumInstallmentMinor,
  getNoOffersReason,
  listNonMonthlyOffers,
  listPlanOffers,
  type PlanOffer,
} from "../plans/offers";
import { formatPlanLabel } from "../plans/plan-frequency";
import { formatTermLines, isDisclosureRequired } from "../plans/plan-terms";
import { getAccountState } from "../state/account-state";
import { VERIFICATION_TTL_MS } from "../verification/account-grant";

const PRESENTED_OFFERS_GRANT = "offers_heard";

/** "$413.50 each", or "2 of $33.34, then 1 of $33.33". */
export function describeInstallmentAmounts(amounts: number[], currency: string): string {
  const runs = [...new Set(amounts)].map((amountMinor) => ({
    amount: formatMoney(amountMinor, currency),
    count: amounts.filter((other) => other === amountMinor).length,
  }));
  const [first] = runs;
  if (first && runs.length === 1)
    return amounts.length === 1 ? first.amount : `${first.amount} each`;
  return runs.map(({ amount, count }) => `${count} of ${amount}`).join(", then ");
}

function describeOffer({ amounts, frequency }: PlanOffer, currency: string): string {
  const label = formatPlanLabel(amounts.length, frequency);
  return `${label}: ${describeInstallmentAmounts(amounts, currency)}`;
}

function formatDisclosure(
  { account, business: { currency, name: creditor } }: AccountWithSettings,
  count: number,
): string | undefined {
  if (!isDisclosureRequired(count)) return undefined;
  return formatTermLines({ creditor, currency, totalMinor: account.allocation.payableMinor }, count)
    .map((line) => `${line.join(": ")}.`)
    .join(" ");
}

function serializeOffer(offer: PlanOffer, snapshot: AccountWithSettings): JsonObject {
  const { plan, amounts } = offer;
  const { currency } = snapshot.business;
  return {
    plan,
    payments: amounts.length,
    monthly_amount: toMajorUnits(amounts[0] ?? 0, currency),
    description: describeOffer(offer, currency),
    disclosure: formatDisclosure(snapshot, amounts.length),
  };
}

/** These offers share one disclosure, which keeps a spoken reply within its length limit. */
function serializeNonMonthlyOffers(snapshot: AccountWithSettings): JsonObject | undefined {
  const offers = listNonMonthlyOffers(snapshot);
  if (offers.length === 0) return undefined;
  return {
    offers: offers.map((offer) => ({
      plan: offer.plan,
      description: describeOffer(offer, snapshot.business.currency),
    })),
    disclosure: formatDisclosure(
      snapshot,
      Math.max(...offers.map(({ amounts }) => amounts.length)),
    ),
  };
}

/**
 * What is owed and the offers, the same on every channel. Amounts are in the major unit. `balance`
 * includes `insurance_pending`, so only `customer_share` may be asked for.
 */
export function buildOfferSummary(snapshot: AccountWithSettings, now: number): JsonObject {
  const { account, business } = snapshot;
  const toMajor = (amountMinor: number): number => toMajorUnits(amountMinor, business.currency);
  const offers = listPlanOffers(snapshot);
  const today = getLocalDate(now, business.timeZone);
  const status = getBillStatus(account, today);
  const state = getAccountState(account, today);
  const isOnHold = status.kind === "on_hold";
  return {
    customer_name: formatHolderName(account),
    summary: describeBillStatus(status, snapshot),
    customer_share: isOnHold ? undefined : toMajor(state.payableMinor),
    overdue: isOnHold ? 0 : toMajor(state.overdueMinor),
    insurance_pending: toMajor(state.insurancePendingMinor),
    credit: toMajor(state.creditMinor) || undefined,
    balance: toMajor(account.balanceMinor),
    disputed: toMajor(account.allocation.disputedMinor) || undefined,
    currency: business.currency,
    minimum_monthly_payment: toMajor(getMinimumInstallmentMinor(snapshot)),
    offers: offers.map((offer) => serializeOffer(offer, snapshot)),
    other_schedules: serializeNonMonthlyOffers(snapshot),
    first_payment_date:
      offers.length > 0 ? getFirstPaymentDates(snapshot, now).suggested : undefined,
    next_step: getNoOffersReason(snapshot) ?? undefined,
  };
}

function hashOfferSummary(snapshot: AccountWithSettings, now: number): string {
  const summaryJson = JSON.stringify([snapshot.account.id, buildOfferSummary(snapshot, now)]);
  return createHash("sha256").update(summaryJson).digest("base64url");
}

/** Stores a hash of the offers presented. A caller sees no preview, so may accept only these. */
export function createPresentedOffersGrant(
  snapshot: AccountWithSettings,
  now: number,
): SessionGrant {
  return {
    name: PRESENTED_OFFERS_GRANT,
    value: hashOfferSummary(snapshot, now),
    ttlMs: VERIFICATION_TTL_MS,
  };
}

export function hasCurrentOffersGrant(
  snapshot: AccountWithSettings,
  { grants, now }: ToolContext,
): boolean {
  return grants?.[PRESENTED_OFFERS_GRANT] === hashOfferSummary(snapshot, now);
}
