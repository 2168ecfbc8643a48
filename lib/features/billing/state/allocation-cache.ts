// Triggers mark an account's cache stale, so a read is right whoever wrote. A refresh only saves time.
import type { DbClient, DbTransaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getAccountRecords, listAccountRecords } from "./account-records";
import { allocateLedger } from "./allocate-ledger";
import { AllocationSummary, ChargeAllocation, type LedgerAllocation } from "./allocation";
import { toAmountDueRows, toIndexedColumns } from "./indexed-columns";
import { listReceivablesDeltas } from "./receivables";

export const CHARGE_PAGE_SIZE = 50;

/** A nullable `AllocationSummary`, for an "Account" table with the alias `a`. */
export const CACHED_ALLOCATION_SQL = Prisma.sql`
  (SELECT summary FROM "AllocationCache" WHERE "accountId" = a.id AND NOT a."isCacheStale")`;

interface CachedRow {
  id: string;
  allocation: AllocationSummary | null;
}

type WithAllocation<Row> = Omit<Row, "allocation"> & { allocation: AllocationSummary };

/** Calculates the allocation of `row` if `CACHED_ALLOCATION_SQL` gave it none. */
export async function resolveAllocation<Row extends CachedRow>(
  db: DbClient,
  row: Row,
): Promise<WithAllocation<Row>> {
  const allocation = row.allocation ?? allocateLedger(await getAccountRecords(db, row.id)).summary;
  return { ...row, allocation };
}

/** `resolveAllocation` for each of `rows`, in at most one statement. */
export async function resolveAllocations<Row extends CachedRow>(
  db: DbClient,
  rows: Row[],
): Promise<WithAllocation<Row>[]> {
  const staleIds = rows.filter(({ allocation }) => allocation === null).map(({ id }) => id);
  const records = staleIds.length > 0 ? await listAccountRecords(db, staleIds) : undefined;
  return rows.map((row) => ({
    ...row,
    allocation:
      row.allocation ??
      allocateLedger(records?.get(row.id) ?? { entries: [], plan: null, holds: [] }).summary,
  }));
}

/** One page of `LedgerAllocation.charges`, counted from 1. */
export async function listChargePage(
  db: DbClient,
  accountId: string,
  page = 1,
): Promise<ChargeAllocation[]> {
  const where = { accountId, account: { isCacheStale: false } };
  const cache = page === 1 && (await db.allocationCache.findFirst({ where }));
  if (cache) return ChargeAllocation.array().parse(cache.charges);
  const { charges } = allocateLedger(await getAccountRecords(db, accountId));
  return charges.slice((page - 1) * CHARGE_PAGE_SIZE, page * CHARGE_PAGE_SIZE);
}

/** The charges with an open share. It reads the ledger only if they exceed the cached page. */
export async function listUnsettledCharges(
  db: DbClient,
  accountId: string,
): Promise<ChargeAllocation[]> {
  const page = await listChargePage(db, accountId);
  const last = page[CHARGE_PAGE_SIZE - 1];
  const isTruncated = last !== undefined && last.openMinor + last.insurancePendingMinor > 0;
  const charges = isTruncated
    ? allocateLedger(await getAccountRecords(db, accountId)).charges
    : page;
  return charges.filter(({ openMinor }) => openMinor > 0);
}

/**
 * Stores `allocations`, which are keyed by account id. Requires the lock of each account.
 * `cachedRows` saves a statement, if the caller has read these accounts' rows under that lock.
 */
export async function saveAllocations(
  db: DbTransaction,
  allocations: Map<string, LedgerAllocation>,
  cachedRows?: { summary: unknown }[],
): Promise<void> {
  const accountIds = [...allocations.keys()];
  const previous =
    cachedRows ??
    (await db.allocationCache.findMany({
      where: { accountId: { in: accountIds } },
      select: { summary: true },
    }));
  const rows = [...allocations].map(([accountId, { summary, charges }]) => ({
    accountId,
    summary,
    charges: charges.slice(0, CHARGE_PAGE_SIZE),
    ...toIndexedColumns(summary),
  }));
  const amountsDue = rows.flatMap(({ accountId, summary }) => toAmountDueRows(accountId, summary));
  const deltas = listReceivablesDeltas(
    previous.map(({ summary }) => AllocationSummary.parse(summary)),
    rows.map(({ summary }) => summary),
  );
  await db.$executeRaw`
    WITH cache AS (
      INSERT INTO "AllocationCache"
      SELECT * FROM json_populate_recordset(NULL::"AllocationCache", ${JSON.stringify(rows)}::json)
      ON CONFLICT ("accountId") DO UPDATE SET summary = excluded.summary, charges = excluded.charges,
        "shareMinor" = excluded."shareMinor", "insurancePendingMinor" = excluded."insurancePendingMinor",
        "disputedMinor" = excluded."disputedMinor", "creditMinor" = excluded."creditMinor",
        "planMinor" = excluded."planMinor", "oldestDueDate" = excluded."oldestDueDate"
      RETURNING "accountId", "insurancePendingMinor", "planMinor", "disputedMinor", "creditMinor"),
    amounts AS (
      SELECT * FROM json_populate_recordset(NULL::"CachedAmountDue", ${JSON.stringify(amountsDue)}::json)),
    removed AS (
      DELETE FROM "CachedAmountDue" WHERE "accountId" = ANY(${accountIds})
        AND ("accountId", "dueDate") NOT IN (SELECT "accountId", "dueDate" FROM amounts)),
    saved AS (
      INSERT INTO "CachedAmountDue" AS stored SELECT * FROM amounts
      ON CONFLICT ("accountId", "dueDate") DO UPDATE
        SET "nextDueDate" = excluded."nextDueDate", "cumulativeMinor" = excluded."cumulativeMinor"
        WHERE stored IS DISTINCT FROM excluded),
    deltas AS (
      INSERT INTO "ReceivablesDelta" (category, "dueDate", accounts, "totalMinor")
      SELECT category, "dueDate", accounts, "totalMinor"
      FROM json_populate_recordset(NULL::"ReceivablesDelta", ${JSON.stringify(deltas)}::json))
    UPDATE "Account" SET "isCacheStale" = false,
      "hasInsurancePending" = "insurancePendingMinor" > 0, "hasLivePlan" = "planMinor" IS NOT NULL,
      "hasDisputedAmount" = "disputedMinor" > 0, "hasCredit" = "creditMinor" > 0, "latestDueDate" = latest."dueDate"
    FROM cache LEFT JOIN (SELECT "accountId", max("dueDate") AS "dueDate" FROM amounts GROUP BY 1) latest USING ("accountId")
    WHERE id = "accountId" AND id = ANY(${accountIds})`;
}
