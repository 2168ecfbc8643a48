// Recalculates the caches that an import, a migration or another writer has left stale.
import { setTimeout as sleep } from "node:timers/promises";
import type { Database, DbClient, DbTransaction } from "@/lib/platform/db/client";
import { NO_IMPORT_PUBLISHING_SQL, PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { runTransaction } from "@/lib/platform/db/transaction";
import { getInFlightTracker } from "@/lib/platform/jobs/in-flight-tracker";
import { SECOND_MS } from "@/lib/shared/time/units";
import { listAccountRecords } from "./account-records";
import { allocateLedger } from "./allocate-ledger";
import { saveAllocations } from "./allocation-cache";

/** On Vercel, queued jobs and the end of the function wait for a periodic job. */
const RUN_BUDGET_MS = 3 * SECOND_MS;

/** A batch holds its accounts' locks and, on the embedded database, the only session. */
const TARGET_BATCH_MS = 100;

/** Small, because the length of the ledgers is unknown until they are read. */
const INITIAL_BATCH_SIZE = 8;
const MAX_BATCH_SIZE = 1024;

export function countStaleAllocations(db: DbClient): Promise<number> {
  return db.account.count({ where: { isCacheStale: true, ...PUBLISHED_FILTER } });
}

/** Requires the lock of each of `accountIds`, which a trigger takes when it marks a cache stale. */
export async function refreshAllocations(db: DbTransaction, accountIds: string[]): Promise<void> {
  if (accountIds.length === 0) return;
  const allocations = (await listAccountRecords(db, accountIds))
    .entries()
    .map(([id, records]) => [id, allocateLedger(records)] as const);
  await saveAllocations(db, new Map(allocations));
}

/**
 * Refreshes up to `batchSize` stale caches, skipping locked accounts. Returns their count. It refreshes
 * none while an import is publishing, which would add a part of the file to the dashboard.
 */
export function refreshAllocationBatch(database: Database, batchSize: number): Promise<number> {
  return runTransaction(database, async (db) => {
    const accounts = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Account" WHERE "isCacheStale" AND ${NO_IMPORT_PUBLISHING_SQL}
      ORDER BY id LIMIT ${batchSize} FOR NO KEY UPDATE SKIP LOCKED`;
    if (accounts.length === 0) return 0;
    await refreshAllocations(
      db,
      accounts.map(({ id }) => id),
    );
    return accounts.length;
  });
}

/**
 * Refreshes stale caches until none is left, `budgetMs` has passed or the process is stopping.
 * While a request or a job is in flight, it pauses for the duration of each batch.
 */
export async function refreshStaleAllocations(
  database: Database,
  budgetMs = RUN_BUDGET_MS,
): Promise<void> {
  const deadline = performance.now() + budgetMs;
  // It runs every second and usually finds nothing, which needs no transaction.
  const staleRows = await database.$queryRaw<unknown[]>`
    SELECT id FROM "Account" WHERE "isCacheStale" AND ${NO_IMPORT_PUBLISHING_SQL} ORDER BY id LIMIT 1`;
  if (staleRows.length === 0) return;
  const tracker = getInFlightTracker();
  for (let batchSize = INITIAL_BATCH_SIZE; !tracker.isStopping;) {
    const startedAt = performance.now();
    if ((await refreshAllocationBatch(database, batchSize)) < batchSize) return;
    const durationMs = performance.now() - startedAt;
    if (tracker.count > 0) await sleep(durationMs);
    if (performance.now() >= deadline) return;
    const factor = Math.min(2, TARGET_BATCH_MS / durationMs);
    batchSize = Math.min(
      MAX_BATCH_SIZE,
      Math.max(INITIAL_BATCH_SIZE, Math.round(batchSize * factor)),
    );
  }
}
