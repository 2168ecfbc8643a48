// The order in which a fund settles shares, by what its entry names.
import type { PlanRecord } from "./account-records";
import { compareShares, ShareQueue, type Share } from "./charge-shares";
import { applyFund, type Fund, type OpenItems } from "./open-items";
import { isPaidAfterAgreement } from "./plan-payments";

interface NamedFund {
  fund: Fund;
  /** The shares and the claims of the charges that it names, oldest due first. */
  shares: Share[];
  claims: Share[];
  /** Whether it is a payment that came after the live plan's agreement. */
  isNewPayment: boolean;
}

/** Returns a function that lists the `shares` of the given charges, oldest due first. */
function createShareLookup(shares: Share[]): (chargeIds: string[]) => Share[] {
  const sharesByChargeId = Map.groupBy(shares, ({ charge }) => charge.id);
  return (chargeIds) =>
    [...new Set(chargeIds)].flatMap((id) => sharesByChargeId.get(id) ?? []).sort(compareShares);
}

function compareShareLists(left: Share[], right: Share[]): number {
  for (const [index, share] of left.entries()) {
    const order = right[index] ? compareShares(share, right[index]) : 1;
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** The narrowest goes first, since a wider one has other charges to pay. Ties keep the date order. */
function listNamedFunds(items: OpenItems, plan: PlanRecord | null): NamedFund[] {
  const listShares = createShareLookup(items.shares);
  const listClaims = createShareLookup(items.claims);
  return items.funds
    .filter(({ entry }) => entry.chargeIds.length > 0)
    .map((fund) => ({
      fund,
      shares: listShares(fund.entry.chargeIds),
      claims: listClaims(fund.entry.chargeIds),
      isNewPayment: plan !== null && isPaidAfterAgreement(fund.entry, plan),
    }))
    .sort(
      (left, right) =>
        left.fund.entry.chargeIds.length - right.fund.entry.chargeIds.length ||
        compareShareLists(left.shares, right.shares) ||
        Number(left.isNewPayment) - Number(right.isNewPayment),
    );
}

/**
 * Applies each fund to the charges that it names. Returns how much of `coveredShares`, which are
 * the live plan's, was paid after the agreement.
 */
export function applyNamedFunds(
  items: OpenItems,
  plan: PlanRecord | null,
  coveredShares: Set<Share>,
): number {
  let paidOnCoveredMinor = 0;
  for (const { fund, shares, claims, isNewPayment } of listNamedFunds(items, plan)) {
    const applyTo = (targets: Share[]): number => applyFund(items, fund, new ShareQueue(targets));
    if (isNewPayment) {
      // The payment cannot have been for a shortfall that was posted after its date.
      const { effectiveDate } = fund.entry;
      const billed = shares.filter(
        ({ posting }) => (posting?.effectiveDate ?? "") <= effectiveDate,
      );
      applyTo(billed.filter((share) => !coveredShares.has(share)));
      paidOnCoveredMinor += applyTo(shares.filter((share) => coveredShares.has(share)));
    }
    // An adjustment usually cancels an insurer's shortfall, which is the share due last.
    applyTo(fund.field === "adjustedMinor" ? shares.toReversed() : shares);
    if (fund.entry.type === "write_off") applyTo(claims);
  }
  return paidOnCoveredMinor;
}

/** Applies what is left of each fund to the oldest due first. */
export function applyRemainingFunds(items: OpenItems): void {
  const queue = new ShareQueue(items.shares);
  for (const fund of items.funds) {
    const { type, effectiveDate } = fund.entry;
    // A write-off cancels the claims that were open on its date before it forgives a later charge.
    if (type === "write_off" && fund.amountMinor > 0) {
      const isOpenOnDate = ({ charge, amountMinor }: Share): boolean =>
        amountMinor > 0 && charge.serviceDate <= effectiveDate;
      const targets = [...items.shares.filter(isOpenOnDate), ...items.claims.filter(isOpenOnDate)];
      applyFund(items, fund, new ShareQueue(targets));
    }
    applyFund(items, fund, queue);
  }
}
