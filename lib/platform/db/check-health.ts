import type { Database } from "./client";

/**
 * Reads a migrated table, and makes the server write a 256 kB temporary file by exceeding
 * `work_mem`. A small INSERT would fit in an allocated page and succeed on a full disk. The two
 * statements share one implicit transaction and one round trip, and write no WAL.
 */
const HEALTH_SQL = `
  SET LOCAL work_mem = '64kB';
  SELECT count(*), (SELECT count(*) FROM "Settings")
  FROM unnest(array_fill(repeat('x', 1024), ARRAY[256]))`;

/** Throws unless the database answers, has been migrated and has free disk space. */
export async function checkDatabaseHealth({ db }: { db: Database }): Promise<void> {
  await db.pool.query(HEALTH_SQL);
}
