// Selects the accounts whose statements are printed, because a reminder cannot be emailed to them.
import {
  buildAccountFilterSql,
  countStaleAllocations,
  findStoppedAccountIds,
  loadWorklistRows,
  type AccountWorklistRow,
  type HoldKind,
} from "@/lib/features/billing";
import { getPaymentLockKey } from "@/lib/features/payments";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";

export const STATEMENT_BATCH_SIZE = 25;

/** Bounds the cost of counting the accounts after a batch. */
const MAX_REMAINING_COUNT = 500;

export interface OmittedAccount {
  account: AccountWorklistRow;
  reasons: (HoldKind | "unknown_payment")[];
}

export interface StatementBatch {
  /** With `omitted`, at most `STATEMENT_BATCH_SIZE` accounts, ordered by number. */
  printable: AccountWorklistRow[];
  /** The accounts that must not be contacted. */
  omitted: OmittedAccount[];
  /** The `afterNumber` of the next batch, or null if this is the last. */
  nextAfterNumber: string | null;
  /** The count of accounts in later batches. It is a lower bound if `isRemainingCountCapped`. */
  remainingCount: number;
  isRemainingCountCapped: boolean;
  /** The count of accounts with a stale cache, which the selection can miss. */
  staleCount: number;
}

/**
 * The accounts after `afterNumber` that have no email address and an open share. Keyset pagination, so a
 * payment between two batches moves no account from one to the other.
 */
export async function loadStatementBatch(
  { db }: Pick<AppContext, "db">,
  today: string,
  afterNumber = "",
): Promise<StatementBatch> {
  const staleCount = await countStaleAllocations(db);
  const where = Prisma.sql`${buildAccountFilterSql({ noEmail: "1" }, today)}
    AND EXISTS (SELECT FROM "AllocationCache" WHERE "accountId" = a.id AND "shareMinor" > 0)`;
  const candidates = await db.$queryRaw<{ id: string; number: string }[]>`
    SELECT a.id, a.number FROM "Account" a WHERE ${where} AND a.number > ${afterNumber}
    ORDER BY a.number LIMIT ${STATEMENT_BATCH_SIZE + MAX_REMAINING_COUNT + 1}`;
  const batch = candidates.slice(0, STATEMENT_BATCH_SIZE);
  const ids = batch.map(({ id }) => id);
  const [accounts, stoppedIds, openCases] = await Promise.all([
    loadWorklistRows(db, ids, today),
    // Includes a stop on another account that has the same phone number.
    findStoppedAccountIds(db, ids, "call"),
    db.case.findMany({
      where: { state: "open", lockKey: { in: ids.map(getPaymentLockKey) } },
      select: { lockKey: true },
    }),
  ]);
  const evaluated = accounts
    // A stale cache can select an account that has since been paid.
    .filter(({ shareMinor }) => shareMinor > 0)
    .map((account): OmittedAccount => {
      const reasons = new Set<OmittedAccount["reasons"][number]>(
        account.holds.map(({ kind }) => kind),
      );
      if (account.hasContactStop || stoppedIds.has(account.id)) reasons.add("stop_contact");
      if (openCases.some(({ lockKey }) => lockKey === getPaymentLockKey(account.id)))
        reasons.add("unknown_payment");
      return { account, reasons: [...reasons] };
    });
  const remainingCount = candidates.length - batch.length;
  return {
    printable: evaluated
      .filter(({ reasons }) => reasons.length === 0)
      .map(({ account }) => account),
    omitted: evaluated.filter(({ reasons }) => reasons.length > 0),
    staleCount,
    nextAfterNumber: remainingCount > 0 ? (batch.at(-1)?.number ?? null) : null,
    remainingCount: Math.min(remainingCount, MAX_REMAINING_COUNT),
    isRemainingCountCapped: remainingCount > MAX_REMAINING_COUNT,
  };
}
