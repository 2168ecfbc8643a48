// In a file with a row for each patient, a balance is either the patient's or the whole family's.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { toSuccess } from "@/lib/shared/result";
import { addQuestion, addToRowGroup } from "../import-findings";
import { toRowFailure, type RowResult } from "../import-report";
import type { RunParams } from "../importer";
import type { FileCharge } from "./file-account";
import { formatName, type ParsedAccountRow } from "./parse-account-row";

interface FamilyBalanceTracker {
  /** Returns true if `charges` repeat the family's balance, and so must not be added. */
  addRow(row: ParsedAccountRow, charges: FileCharge[]): RowResult<boolean>;
  /** Adds the `balanceScope` question if the rows leave it ambiguous. */
  finish(): void;
}

export function createFamilyBalanceTracker({
  options: { balanceScope },
  findings,
  report,
}: RunParams): FamilyBalanceTracker {
  const firstRowByKey = new Map<string, { line: number; amountMinor: number }>();
  let firstRepeatText: string | undefined;
  let hasDistinctBalances = false;

  return {
    addRow({ key, account }, charges) {
      const [{ line }, amountMinor] = [account, sumAmounts(charges)];
      if (amountMinor === 0) return toSuccess(false);
      const first = firstRowByKey.getOrInsert(key, { line, amountMinor });
      if (first.line === line) return toSuccess(false);
      if (first.amountMinor !== amountMinor) {
        hasDistinctBalances = true;
        return balanceScope === "family"
          ? toRowFailure(
              `The balance differs from the same family's on line ${first.line}, but balanceScope is "family".`,
            )
          : toSuccess(false);
      }
      firstRepeatText ??= `Lines ${first.line} and ${line}`;
      if (balanceScope === "family") {
        report.totalMinor -= amountMinor;
        addToRowGroup(findings.skipped, "family_balance", line, formatName(account));
      } else addToRowGroup(findings.flagged, "same_family_balance", line, formatName(account));
      return toSuccess(balanceScope === "family");
    },

    finish() {
      // A family with two distinct balances shows that the column is the patient's.
      if (balanceScope !== undefined || !firstRepeatText || hasDistinctBalances) return;
      addQuestion(findings, {
        option: "balanceScope",
        message: `${firstRepeatText} are in one family and have the same balance. Whose balance does a row show?`,
        input: "one",
        choices: [
          { value: "patient", label: "That patient's, so add them up" },
          { value: "family", label: "The whole family's, so count it once" },
        ],
      });
    },
  };
}
