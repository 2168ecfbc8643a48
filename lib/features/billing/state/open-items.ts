// The working state of one allocation: what is still owed, and the money that is not yet applied.
import { isChargeType, type EntryType } from "../ledger/entry-types";
import type { EntryRecord } from "./account-records";
import type { ChargeAllocation } from "./allocation";
import {
  compareShares,
  compareStrings,
  splitCharge,
  type Share,
  type ShareQueue,
  type SplitCharge,
} from "./charge-shares";

/** The field of a charge that each type of fund adds to, in the order of one day's funds. */
const FUND_FIELDS = {
  insurance: "insurancePaidMinor",
  payment: "paidMinor",
  credit: "adjustedMinor",
  write_off: "adjustedMinor",
} as const;

type FundField = (typeof FUND_FIELDS)[keyof typeof FUND_FIELDS];

/** The order in which a refund that names no payment takes money back. */
const REFUND_ORDER: FundField[] = ["paidMinor", "insurancePaidMinor", "adjustedMinor"];

/** The part of a payment, posting, credit or write-off that is not yet applied. */
export interface Fund {
  entry: EntryRecord;
  field: FundField;
  amountMinor: number;
}

export interface OpenItems {
  charges: ChargeAllocation[];
  /** The customer's shares, oldest due first. */
  shares: Share[];
  /** What insurers owe, oldest first. */
  claims: Share[];
  /** Oldest first. */
  funds: Fund[];
  refunds: EntryRecord[];
  /** The sum of `funds` less `refunds`. A refund therefore cancels whatever would be applied last. */
  availableMinor: Record<FundField, number>;
}

/** An insurer's posting is a fund only as far as it exceeds the amount that was expected. */
function listFunds(
  entriesByType: Map<EntryType, EntryRecord[]>,
  splitCharges: SplitCharge[],
): Fund[] {
  const funds = Object.entries(FUND_FIELDS)
    .flatMap(([type, field]) =>
      (entriesByType.get(type as EntryType) ?? []).map((entry) => ({
        entry,
        field,
        amountMinor: entry.amountMinor,
      })),
    )
    .sort((left, right) => compareStrings(left.entry.effectiveDate, right.entry.effectiveDate));
  const claimedById = new Map<string | undefined, number>(
    splitCharges.map(({ charge }) => [charge.id, charge.insurancePaidMinor]),
  );
  for (const fund of funds.filter(({ entry }) => entry.type === "insurance")) {
    const [chargeId] = fund.entry.chargeIds;
    const claimedMinor = claimedById.get(chargeId) ?? 0;
    claimedById.set(chargeId, Math.max(0, claimedMinor - fund.amountMinor));
    fund.amountMinor = Math.max(0, fund.amountMinor - claimedMinor);
  }
  return funds.filter(({ amountMinor }) => amountMinor > 0);
}

/**
 * Each refund takes back what had been received by its date, and only then later money. Both lists
 * are oldest first. `refundedMinor` is the part that no fund covers.
 */
function subtractRefunds(
  funds: Fund[],
  refunds: EntryRecord[],
): Pick<OpenItems, "availableMinor"> & { refundedMinor: number } {
  const availableMinor = { paidMinor: 0, insurancePaidMinor: 0, adjustedMinor: 0 };
  let refundedMinor = 0;
  const movements = [...funds, ...refunds.map((entry) => ({ entry, field: null }))].sort(
    (left, right) => compareStrings(left.entry.effectiveDate, right.entry.effectiveDate),
  );
  for (const movement of movements) {
    if (movement.field === null) refundedMinor += movement.entry.amountMinor;
    else availableMinor[movement.field] += movement.amountMinor;
    for (const field of REFUND_ORDER) {
      const amountMinor = Math.min(availableMinor[field], refundedMinor);
      availableMinor[field] -= amountMinor;
      refundedMinor -= amountMinor;
    }
  }
  return { availableMinor, refundedMinor };
}

/** `netEntries` is the result of `toNetEntries`. */
export function createOpenItems(netEntries: EntryRecord[]): OpenItems {
  const entriesByType = Map.groupBy(netEntries, ({ type }) => type);
  const postingsByChargeId = Map.groupBy(
    entriesByType.get("insurance") ?? [],
    ({ chargeIds }) => chargeIds[0],
  );
  const splitCharges = netEntries
    .filter(({ type }) => isChargeType(type))
    .map((entry) => splitCharge(entry, postingsByChargeId.get(entry.id) ?? []));
  const funds = listFunds(entriesByType, splitCharges);
  const refunds = (entriesByType.get("refund") ?? [])
    .filter(({ amountMinor }) => amountMinor > 0)
    .sort(
      (left, right) =>
        compareStrings(left.effectiveDate, right.effectiveDate) ||
        compareStrings(left.id, right.id),
    );

  const { availableMinor, refundedMinor } = subtractRefunds(funds, refunds);
  // Refunds beyond the money received are owed like a charge with no due date.
  if (refunds[0] && refundedMinor > 0)
    splitCharges.push(splitCharge({ ...refunds[0], amountMinor: refundedMinor }, []));

  return {
    charges: splitCharges.map(({ charge }) => charge),
    shares: splitCharges.flatMap(({ shares }) => shares).sort(compareShares),
    claims: splitCharges
      .map(({ claim }) => claim)
      .filter(({ amountMinor }) => amountMinor > 0)
      .sort(compareShares),
    funds,
    refunds,
    availableMinor,
  };
}

/** Applies up to `limitMinor` of `fund` to `queue`. Returns the amount applied. */
export function applyFund(
  { availableMinor }: OpenItems,
  fund: Fund,
  queue: ShareQueue,
  limitMinor = Infinity,
): number {
  const { field } = fund;
  const appliedMinor = queue.take(
    Math.min(limitMinor, fund.amountMinor, availableMinor[field]),
    field,
  );
  fund.amountMinor -= appliedMinor;
  availableMinor[field] -= appliedMinor;
  return appliedMinor;
}
