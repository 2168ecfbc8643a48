import type { Database } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runTransaction } from "@/lib/platform/db/transaction";
import type { StepPacer } from "./step-pacer";

const IMPORT_TABLES = [
  "Account",
  "Person",
  "LedgerEntry",
  "Charge",
  "Appointment",
  "Reservation",
  "ImportedAccount",
];

/** A table is analyzed once it has this many pages, and twice as many as its statistics record. */
const MIN_PAGE_COUNT = 30;

/**
 * Updates the statistics of each table that has doubled in size. A plan that was cached for a small
 * table scans all of it in every step, and autovacuum is too late or, if embedded, absent.
 */
export async function analyzeGrownTables(database: Database, pacer: StepPacer): Promise<void> {
  const tables = await database.$queryRaw<{ name: string }[]>`
    SELECT name FROM unnest(${IMPORT_TABLES}::text[]) name JOIN pg_class ON oid = quote_ident(name)::regclass
    WHERE pg_relation_size(oid) / current_setting('block_size')::int >= greatest(${MIN_PAGE_COUNT}::int, 2 * relpages)`;
  for (const { name } of tables) {
    await runTransaction(database, async (db) => {
      // Samples 1,500 rows instead of 30,000.
      await db.$executeRaw`SET LOCAL default_statistics_target = 5`;
      await db.$executeRaw`ANALYZE (SKIP_LOCKED) ${Prisma.raw(`"${name}"`)}`;
    });
    await pacer.pause();
  }
}
