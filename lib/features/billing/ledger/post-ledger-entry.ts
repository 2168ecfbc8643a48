import type { CommandContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockAccount } from "../accounts/account-snapshot";
import { LEDGER_EVENTS } from "../events";
import { syncPlanStatus } from "../plans/sync-plan-status";
import { insertLedgerEntry, type NewLedgerEntry } from "./ledger-repository";

/**
 * Posts `entries`, all for one account, and only then updates the plan's status. Returns the ids
 * of those that were not duplicates.
 */
export async function postLedgerEntries(
  context: CommandContext,
  entries: NewLedgerEntry[],
): Promise<string[]> {
  const accountId = entries[0]?.accountId;
  if (accountId === undefined) return [];
  await lockAccount(context.db, accountId);
  const postedIds = [];
  for (const entry of entries) {
    const { type, amountMinor, description, correctsId } = entry;
    const id = await insertLedgerEntry(context, entry);
    if (id === null) continue;
    const eventType = LEDGER_EVENTS[correctsId === undefined ? type : "correction"];
    await emitEvent(context, eventType, {
      subject: accountId,
      payload: { amountMinor, description },
    });
    postedIds.push(id);
  }
  if (postedIds.length > 0) await syncPlanStatus(context, accountId, postedIds);
  return postedIds;
}

/** Posts `entry` and updates the plan's status. Returns its id, or null if it is a duplicate. */
export async function postLedgerEntry(
  context: CommandContext,
  entry: NewLedgerEntry,
): Promise<string | null> {
  return (await postLedgerEntries(context, [entry]))[0] ?? null;
}
