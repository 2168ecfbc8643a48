import { getDefaultDueDate } from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { addReportedAccount, createEmptyOutcome, type ImportOutcome } from "../import-report";
import type { PublishParams } from "../importer";
import { compareAccount, type AccountComparison } from "./compare-accounts";
import { formatAccountName, type MatchedAccount } from "./match-accounts";
import { loadStoredAccounts } from "./stored-account";

interface BatchComparison {
  added: MatchedAccount[];
  compared: AccountComparison[];
  outcome: ImportOutcome;
}

/** Compares `accounts` with the stored records, without writing. */
export async function compareBatch(
  { db, now }: AppContext<unknown>,
  { asOf, importId, isRepeat, business }: PublishParams,
  accounts: MatchedAccount[],
): Promise<BatchComparison> {
  const accountIds = accounts.flatMap(({ accountId }) => accountId ?? []);
  const storedById = await loadStoredAccounts(db, accountIds, asOf);
  const params = { asOf, importId, isRepeat, defaultDueDate: getDefaultDueDate(business, now) };
  const batch: BatchComparison = { added: [], compared: [], outcome: createEmptyOutcome() };
  for (const file of accounts) {
    const stored = storedById.get(file.accountId ?? "");
    if (stored) {
      const comparison = compareAccount(stored, file, params);
      batch.compared.push(comparison);
      addComparison(batch.outcome, comparison);
    } else {
      batch.added.push(file);
      batch.outcome.effects.added += 1;
      batch.outcome.effects.postedMinor += sumAmounts(file.charges);
    }
  }
  return batch;
}

function addComparison(outcome: ImportOutcome, comparison: AccountComparison): void {
  const { stored, file, fileMinor, diff, pending, details, newHolds } = comparison;
  const changeLists = [diff?.entries, diff?.updates, Object.keys(details), newHolds];
  outcome.effects[changeLists.some((list) => list?.length) ? "changed" : "unchanged"] += 1;
  outcome.effects.postedMinor += sumAmounts(diff?.entries ?? []);
  const { number, balanceMinor } = stored;
  const withheldMinor = pending?.withheldMinor ?? 0;
  const reported = {
    number,
    name: formatAccountName(file),
    balanceMinor,
    fileMinor,
    withheldMinor,
  };
  for (const reason of comparison.reasons) addReportedAccount(outcome, reason, reported);
  if (comparison.isRaised) addReportedAccount(outcome, "raised", reported);
}
