import type pg from "pg";
import type { Migration } from "../read-migrations";

export interface CatalogTable {
  name: string;
  /** Excludes generated columns, which the database recomputes. */
  columns: { name: string; type: string }[];
}

export const CURRENT_SCHEMA_OID_SQL =
  "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())";

/** Whether one of `migrations` creates a table, type or function called `name`. */
export function isCreatedByMigration(name: string, migrations: Migration[]): boolean {
  const namePattern = /(?:TABLE|TYPE|FUNCTION|RENAME TO)\s+(?:IF NOT EXISTS\s+)?"?(\w+)/gi;
  return migrations.some(({ sql }) =>
    [...sql.matchAll(namePattern)].some((match) => match[1] === name),
  );
}

export async function readTables(
  client: pg.Client,
  migrations: Migration[],
): Promise<{ tables: CatalogTable[]; otherTableNames: string[] }> {
  const { rows } = await client.query<CatalogTable>(`
    SELECT relname AS name, (
      SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod))
        ORDER BY attnum)
      FROM pg_attribute
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
    FROM pg_class c
    WHERE relnamespace = ${CURRENT_SCHEMA_OID_SQL} AND relkind = 'r' AND relname <> '_prisma_migrations'
    ORDER BY relname`);
  const tables = rows.filter(({ name }) => isCreatedByMigration(name, migrations));
  return {
    tables,
    otherTableNames: rows.filter((row) => !tables.includes(row)).map(({ name }) => name),
  };
}

/** Overrides server-level timeouts and output formats for a backup or a restore. */
export const BACKUP_SESSION_SETTINGS_SQL = `
  SET LOCAL statement_timeout = 0;
  SET LOCAL idle_in_transaction_session_timeout = 0;
  SET LOCAL row_security = off;
  SET LOCAL DateStyle = ISO;
  SET LOCAL IntervalStyle = postgres;
  SET LOCAL extra_float_digits = 3`;
