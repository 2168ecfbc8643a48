// Splits each charge between the insurer and the customer.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { EntryRecord } from "./account-records";
import type { ChargeAllocation } from "./allocation";

/** A part of `charge` with one debtor and one due date. Allocation lowers `amountMinor`. */
export interface Share {
  charge: ChargeAllocation;
  dueDate: string | null;
  amountMinor: number;
  /** For a shortfall, the insurer's posting that moved it to the customer. */
  posting?: EntryRecord;
}

/** Compares ISO dates and ids by code unit, which is independent of the locale. */
export function compareStrings(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Oldest due first. Ties are broken by content before id, so the recording order has no effect. */
export function compareShares(left: Share, right: Share): number {
  return (
    compareStrings(
      left.dueDate ?? left.charge.serviceDate,
      right.dueDate ?? right.charge.serviceDate,
    ) ||
    compareStrings(left.dueDate ?? "", right.dueDate ?? "") ||
    compareStrings(left.charge.serviceDate, right.charge.serviceDate) ||
    left.charge.amountMinor - right.charge.amountMinor ||
    compareStrings(left.charge.description, right.charge.description) ||
    compareStrings(left.charge.id, right.charge.id) ||
    compareStrings(left.posting?.effectiveDate ?? "", right.posting?.effectiveDate ?? "")
  );
}

export interface SplitCharge {
  charge: ChargeAllocation;
  /** The customer's part, and one for each shortfall. */
  shares: Share[];
  /** What the insurer still owes. */
  claim: Share;
}

function getShortfallDueDate({ charge }: EntryRecord, posting: EntryRecord): string | null {
  const minDate = charge?.minShortfallDueDate;
  const { shortfallDueDate } = posting;
  return minDate && shortfallDueDate && minDate > shortfallDueDate ? minDate : shortfallDueDate;
}

/** `postings` are the insurer's net entries that name `entry`. */
export function splitCharge(entry: EntryRecord, postings: EntryRecord[]): SplitCharge {
  const expectedMinor = Math.min(entry.charge?.insuranceMinor ?? 0, entry.amountMinor);
  const charge: ChargeAllocation = {
    id: entry.id,
    type: entry.type,
    description: entry.description,
    serviceDate: entry.effectiveDate,
    dueDate: entry.charge?.dueDate ?? null,
    personId: entry.charge?.personId ?? null,
    appointmentId: entry.charge?.appointmentId ?? null,
    amountMinor: entry.amountMinor,
    insurancePaidMinor: Math.min(sumAmounts(postings), expectedMinor),
    insurancePendingMinor: 0,
    insuranceClaimMinor: 0,
    paidMinor: 0,
    adjustedMinor: 0,
    openMinor: 0,
    disputedMinor: 0,
    planMinor: 0,
    amountsDue: [],
  };
  const claim = { charge, dueDate: null, amountMinor: expectedMinor - charge.insurancePaidMinor };
  const shortfalls = postings
    .map((posting) => ({
      charge,
      dueDate: getShortfallDueDate(entry, posting),
      amountMinor: posting.shortfallMinor,
      posting,
    }))
    .sort(compareShares);
  // A payment after a denial leaves less to move to the customer than the denial recorded.
  for (const shortfall of shortfalls) {
    shortfall.amountMinor = Math.min(shortfall.amountMinor, claim.amountMinor);
    claim.amountMinor -= shortfall.amountMinor;
  }
  charge.insuranceClaimMinor = claim.amountMinor;
  const share = { charge, dueDate: charge.dueDate, amountMinor: entry.amountMinor - expectedMinor };
  return { charge, shares: [share, ...shortfalls], claim };
}

export type ShareUse =
  "paidMinor" | "adjustedMinor" | "insurancePaidMinor" | "planMinor" | "disputedMinor";

/** Shares in the order in which they are settled. All calls of `take` together are O(n). */
export class ShareQueue {
  readonly #shares: Share[];
  #index = 0;

  constructor(shares: Share[]) {
    this.#shares = shares;
  }

  /** Moves up to `limitMinor` from the shares to `use` of their charges. Returns the amount moved. */
  take(limitMinor: number, use: ShareUse): number {
    let takenMinor = 0;
    while (takenMinor < limitMinor) {
      const share = this.#shares[this.#index];
      if (!share) break;
      const amountMinor = Math.min(share.amountMinor, limitMinor - takenMinor);
      share.amountMinor -= amountMinor;
      share.charge[use] += amountMinor;
      takenMinor += amountMinor;
      if (share.amountMinor === 0) this.#index += 1;
    }
    return takenMinor;
  }
}
