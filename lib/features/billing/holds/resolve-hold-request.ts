// How a new dispute relates to the account's open ones, so that no amount is held twice.
import type { DbClient } from "@/lib/platform/db/client";
import type { CustomerRequest, Hold } from "@/lib/platform/db/generated/client";
import type { AllocationSummary } from "../state/allocation";

export type RequestHold = Hold & { customerRequest: CustomerRequest | null };

/** What a dispute or a hardship request does. A null `amountMinor` is the customer's whole share. */
export type HoldResolution =
  /** An open request already covers it, so only its reason is added. */
  | { kind: "append"; request: CustomerRequest; amountMinor: number | null }
  /** Staff hold the same amount without a request, so the new request takes over that hold. */
  | { kind: "attach"; holdId: string; amountMinor: number | null }
  | { kind: "place"; amountMinor: number | null };

/** The most that can be disputed. It omits what is expected from an insurer. */
export function getCustomerShareMinor({ payableMinor, disputedMinor }: AllocationSummary): number {
  return payableMinor + disputedMinor;
}

/** Oldest first. */
export function listActiveHolds(
  db: DbClient,
  accountId: string,
  kind: Hold["kind"],
): Promise<RequestHold[]> {
  return db.hold.findMany({
    where: { accountId, kind, liftedAt: null },
    include: { customerRequest: true },
    orderBy: { id: "asc" },
  });
}

/**
 * The same `amountMinor` as one of `holds` is a repeat. Any other is a further dispute, which holds
 * at most what is still undisputed.
 */
export function resolveHoldRequest(
  holds: RequestHold[],
  amountMinor: number | null,
  { payableMinor }: AllocationSummary,
): HoldResolution {
  const requestHolds = holds.filter(({ customerRequest }) => customerRequest !== null);
  const coveringHold =
    requestHolds.find((hold) => hold.amountMinor === amountMinor) ??
    (payableMinor === 0 ? requestHolds.at(-1) : undefined);
  if (coveringHold?.customerRequest) {
    const { customerRequest: request } = coveringHold;
    return { kind: "append", request, amountMinor: coveringHold.amountMinor };
  }
  if (amountMinor === null) return { kind: "place", amountMinor };
  const staffHold = holds.find((hold) => hold.amountMinor === amountMinor);
  if (staffHold) return { kind: "attach", holdId: staffHold.id, amountMinor };
  return { kind: "place", amountMinor: Math.min(amountMinor, payableMinor) || amountMinor };
}
