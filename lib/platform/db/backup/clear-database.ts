import pg from "pg";
import { SetupError } from "@/lib/platform/config/environment";
import type { Migration } from "../read-migrations";
import { CURRENT_SCHEMA_OID_SQL, isCreatedByMigration, type CatalogTable } from "./read-catalog";

const escapeIdentifier = pg.escapeIdentifier;

/** Tables that an unused installation writes to: the owner link, counters and jobs. */
const TABLES_WRITTEN_AT_STARTUP = [
  "VerificationToken",
  "RateLimit",
  "OutreachCursor",
  // The name of `OutreachCursor` in the 0.1.0 schema, which the target database may still have.
  "AccountReview",
  "Job",
];

/** Locks `tables` until the transaction ends. Throws if they contain business data. */
export async function lockEmptyTables(client: pg.Client, tables: CatalogTable[]): Promise<void> {
  if (tables.length === 0) return;
  // Also checked before locking, so that a mistaken restore does not block a live database.
  await assertTablesEmpty(client, tables);
  await client.query(`LOCK TABLE ${tables.map(({ name }) => escapeIdentifier(name)).join()}`);
  await assertTablesEmpty(client, tables);
}

async function assertTablesEmpty(client: pg.Client, tables: CatalogTable[]): Promise<void> {
  const nonEmptyTables: string[] = [];
  for (const { name } of tables) {
    if (TABLES_WRITTEN_AT_STARTUP.includes(name)) continue;
    const { rowCount } = await client.query(`SELECT FROM ${escapeIdentifier(name)} LIMIT 1`);
    if (rowCount) nonEmptyTables.push(name);
  }
  if (nonEmptyTables.length === 0) return;
  throw new SetupError(
    `The database already holds data (in ${nonEmptyTables.slice(0, 3).join(", ")}), and a restore never ` +
      "replaces any. Point DATABASE_URL at a new database, or DATA_DIR at a new directory.",
  );
}

/**
 * Drops the objects that `migrations` created. Without CASCADE, it fails on external dependents.
 */
export async function dropSchema(
  client: pg.Client,
  tables: CatalogTable[],
  migrations: Migration[],
): Promise<void> {
  await client.query(`DROP TABLE ${tables.map(({ name }) => escapeIdentifier(name)).join()}`);
  const { rows } = await client.query<{ name: string; sql: string }>(`
    SELECT proname AS name, 'DROP FUNCTION ' || oid::regprocedure AS sql
    FROM pg_proc WHERE pronamespace = ${CURRENT_SCHEMA_OID_SQL}
    UNION ALL
    SELECT typname, 'DROP TYPE ' || oid::regtype FROM pg_type WHERE typnamespace = ${CURRENT_SCHEMA_OID_SQL}`);
  for (const { name, sql } of rows)
    if (isCreatedByMigration(name, migrations)) await client.query(sql);
  await client.query("DELETE FROM _prisma_migrations");
}
