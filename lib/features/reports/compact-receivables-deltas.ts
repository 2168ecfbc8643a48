import type { DbClient } from "@/lib/platform/db/client";

/**
 * Merges the rows of each `category` and `dueDate` into one. It is a single statement, so readers always see the
 * correct total, and it skips rows that another server has locked.
 */
export async function compactReceivablesDeltas(db: DbClient): Promise<void> {
  await db.$executeRaw`
    WITH deleted AS (
      DELETE FROM "ReceivablesDelta" WHERE id IN (SELECT id FROM "ReceivablesDelta" FOR UPDATE SKIP LOCKED)
      RETURNING *)
    INSERT INTO "ReceivablesDelta" (category, "dueDate", accounts, "totalMinor")
    SELECT category, "dueDate", sum(accounts), sum("totalMinor") FROM deleted
    GROUP BY 1, 2 HAVING sum(accounts) <> 0 OR sum("totalMinor") <> 0`;
}
