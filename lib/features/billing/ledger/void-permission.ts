import { getActorKey, type UserActor } from "@/lib/platform/context/actor";
import { DAY_MS } from "@/lib/shared/time/units";
import type { LedgerEntry } from "./ledger-repository";
import { canPostEntry } from "./post-staff-entries";
import { getReplacedEntryId, IMPORT_SOURCE_PREFIX, PROCESSOR_SOURCE_PREFIX } from "./source-keys";

/**
 * Voiding a debit or an insurer's shortfall lowers the customer's share, so support may void one
 * only if it is under a day old and not imported.
 */
export function hasVoidPermission(actor: UserActor, entry: LedgerEntry, now: number): boolean {
  const isRecent =
    now - entry.recordedAt.getTime() < DAY_MS &&
    !entry.sourceKey.startsWith(IMPORT_SOURCE_PREFIX) &&
    // An owner's replacement of an old charge is not a new charge.
    (getReplacedEntryId(entry) === undefined || entry.recordedBy === getActorKey(actor));
  const raisesCustomerShare = entry.amountMinor > 0 || entry.shortfallMinor > 0;
  return (
    canPostEntry(actor, entry.type) && (actor.role === "owner" || !raisesCustomerShare || isRecent)
  );
}

/** False for a correction and for an entry from Stripe, whatever the role of `actor`. */
export function canVoidEntry(actor: UserActor, entry: LedgerEntry, now: number): boolean {
  return (
    entry.correctsId === null &&
    !entry.sourceKey.startsWith(PROCESSOR_SOURCE_PREFIX) &&
    hasVoidPermission(actor, entry, now)
  );
}
