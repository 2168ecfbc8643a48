import type { Database } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runSql } from "./database";

const TABLES = Object.values(Prisma.ModelName);

/**
 * Tables that can change during a rejected request: the session, the journal, rate limit counters,
 * and those that periodic jobs update.
 */
const SNAPSHOT_EXCLUDED_TABLES = [
  "RuntimeSession",
  "Execution",
  "RateLimit",
  "OutreachCursor",
  "ReceivablesDelta",
  "AllocationCache",
  "CachedAmountDue",
];

/** Wraps `sql` in statements that disable and enable the triggers that keep tables append-only. */
function wrapWithoutTriggers(sql: string) {
  const alterTriggers = (change: string) =>
    TABLES.map((table) => `ALTER TABLE "${table}" ${change} TRIGGER USER;`).join("");
  return `${alterTriggers("DISABLE")} ${sql}; ${alterTriggers("ENABLE")}`;
}

/** Slower than `clearTables`, but also resets sequences and removes dead rows. */
export async function truncateTables(url: string) {
  const names = TABLES.map((table) => `"${table}"`);
  await runSql(url, wrapWithoutTriggers(`TRUNCATE ${names.join()} RESTART IDENTITY CASCADE`));
}

/**
 * Deletes all rows in one statement, so foreign key order is irrelevant. `target` is a URL, or a
 * client, which saves opening a connection.
 */
export async function clearTables(target: string | Database) {
  const deletes = TABLES.map((table) => `"from${table}" AS (DELETE FROM "${table}")`);
  const sql = wrapWithoutTriggers(`WITH ${deletes.join()} SELECT`);
  await (typeof target === "string" ? runSql(target, sql) : target.pool.query(sql));
}

/** The columns of "Account" that a refresh of its cache writes. */
const CACHE_COLUMNS = [
  "isCacheStale",
  "hasInsurancePending",
  "hasLivePlan",
  "hasDisputedAmount",
  "hasCredit",
  "latestDueDate",
];

/** Returns all business records, to assert that a rejected request changed none. */
export async function dumpBusinessRecords(db: Database) {
  const columns = TABLES.filter((table) => !SNAPSHOT_EXCLUDED_TABLES.includes(table)).map(
    (table) =>
      `(SELECT json_agg(r ORDER BY r) FROM (SELECT to_jsonb(t) - '{${CACHE_COLUMNS.join()}}'::text[] AS r FROM "${table}" t) rows) AS "${table}"`,
  );
  return db.$queryRawUnsafe(`SELECT ${columns.join()}`);
}
