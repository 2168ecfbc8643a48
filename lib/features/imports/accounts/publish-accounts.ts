import { randomUUIDv7 } from "node:crypto";
import { lockAccounts, placeHolds, updateAccounts, type HoldKind } from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildRecordsetSql } from "@/lib/platform/db/recordset-sql";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { ImportOutcome } from "../import-report";
import type { PublishParams } from "../importer";
import type { AccountComparison } from "./compare-accounts";
import { compareBatch } from "./compare-batch";
import { buildOpeningDiff } from "./diff-charges";
import type { FileAccount } from "./file-account";
import { findAccountsByNumber, type MatchedAccount } from "./match-accounts";
import { openReviews, type NewReview } from "./review-repository";
import { writeAccountChanges, type AccountChange } from "./write-changes";

/** Writes one batch with set-based statements. It keeps no state between batches. */
export async function publishAccounts(
  context: CommandContext,
  params: PublishParams,
  staged: MatchedAccount[],
): Promise<ImportOutcome> {
  const accounts = await matchAccountsOpenedSince(context, staged);
  // Prevents a payment or a new payment plan between the comparison and the adjustments.
  await lockAccounts(
    context,
    accounts.flatMap(({ accountId }) => accountId ?? []),
  );
  const { added, compared, outcome } = await compareBatch(context, params, accounts);

  const opened = added.map((file) => buildOpeningChange(file, params));
  await writeAccountChanges(context, [...opened, ...compared]);
  await updateAccounts(
    context,
    compared
      .filter(({ details }) => Object.keys(details).length > 0)
      .map(({ stored, details }) => ({ id: stored.id, ...details })),
  );
  await openReviews(context, compared.flatMap(toReview));
  await placeFileHolds(context, [
    ...opened.map(({ history, newAccount }) => ({ ...history, kinds: newAccount.holds })),
    ...compared.map(({ history, newHolds }) => ({ ...history, kinds: newHolds })),
  ]);
  return outcome;
}

/** Staff can open an account with a new row's `number` after the file was planned. */
async function matchAccountsOpenedSince(
  { db }: CommandContext,
  staged: MatchedAccount[],
): Promise<MatchedAccount[]> {
  const numbers = staged.flatMap(({ accountId, number }) => (accountId === null && number) || []);
  const opened = await findAccountsByNumber(db, numbers);
  if (opened.length === 0) return staged;
  const idByNumber = new Map<string | null, string>(opened.map(({ id, number }) => [number, id]));
  return staged.map((file) => ({
    ...file,
    accountId: file.accountId ?? idByNumber.get(file.number) ?? null,
  }));
}

function buildOpeningChange(
  file: FileAccount,
  { asOf, importId }: PublishParams,
): Required<AccountChange> {
  const diff = buildOpeningDiff(file.charges, asOf);
  const history = {
    ...{ accountId: randomUUIDv7(), importId, callConsent: file.callConsent, declinedMinor: null },
    ...{ paidMinor: 0, paidAtDateMinor: 0, paidAgreedMinor: 0 },
    ...{ baseline: diff.baseline, fileBalancesMinor: [sumAmounts(file.charges)] },
  };
  return { newAccount: file, diff, history };
}

/** An open review takes this file's amounts, so that a decision cannot post a stale difference. */
function toReview({
  stored,
  file,
  fileMinor,
  pending,
  history,
  ...comparison
}: AccountComparison): NewReview[] {
  const reasons = comparison.reasons.length > 0 ? comparison.reasons : stored.openReasons;
  if (!reasons) return [];
  const { accountId, importId } = history;
  const amounts = pending ? { ...pending, charges: file.charges } : { withheldMinor: 0 };
  return [{ accountId, importId, reasons, fileMinor, ...amounts }];
}

/** An import never lifts a hold. */
async function placeFileHolds(
  context: CommandContext,
  accounts: { accountId: string; kinds: HoldKind[] }[],
): Promise<void> {
  const reason = "Marked in an imported file.";
  const holds = accounts.flatMap(({ accountId, kinds }) =>
    kinds.map((kind) => ({ accountId, kind, reason })),
  );
  if (holds.length === 0) return;
  const rows = Prisma.sql`SELECT * FROM ${buildRecordsetSql("Hold", holds)}`;
  await placeHolds({ ...context, actor: SYSTEM_ACTOR }, rows);
}
