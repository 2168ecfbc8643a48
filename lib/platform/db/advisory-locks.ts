import type { DbTransaction } from "./client";

/** Locks each key until the transaction ends. Sorted, so that two transactions cannot deadlock. */
export async function acquireAdvisoryLocks(db: DbTransaction, keys: string[]): Promise<void> {
  await db.$executeRaw`
    SELECT pg_advisory_xact_lock(hashtextextended(key, 0)) FROM unnest(${keys.toSorted()}::text[]) key`;
}
