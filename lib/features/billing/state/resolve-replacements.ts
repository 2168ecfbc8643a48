import { getReplacedEntryId } from "../ledger/source-keys";
import type { AccountRecords, EntryRecord } from "./account-records";

/**
 * Substitutes each entry that was voided with a corrected amount by its replacement, which inherits
 * the original's `recordedAt` and every reference to it in `chargeIds`. The balance is unchanged.
 */
export function resolveReplacements(records: AccountRecords): AccountRecords {
  const { entries, plan } = records;
  const replacementIds = new Map<string, string>();
  for (const entry of entries) {
    const replacedId = getReplacedEntryId(entry);
    if (replacedId !== undefined) replacementIds.set(replacedId, entry.id);
  }
  if (replacementIds.size === 0) return records;

  const entriesById = new Map(entries.map((entry) => [entry.id, entry]));
  const resolveId = (id: string): string => {
    const replacementId = replacementIds.get(id);
    return replacementId === undefined ? id : resolveId(replacementId);
  };
  const getOriginalEntry = (entry: EntryRecord): EntryRecord => {
    const replaced = entriesById.get(getReplacedEntryId(entry) ?? "");
    return replaced ? getOriginalEntry(replaced) : entry;
  };
  return {
    ...records,
    entries: entries
      .filter(({ id, correctsId }) => !replacementIds.has(correctsId ?? id))
      .map((entry) => ({
        ...entry,
        recordedAt: getOriginalEntry(entry).recordedAt,
        chargeIds: entry.chargeIds.map(resolveId),
      })),
    plan: plan && { ...plan, chargeIds: plan.chargeIds.map(resolveId) },
  };
}
