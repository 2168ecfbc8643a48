import pg from "pg";
import type { CatalogTable } from "./read-catalog";

/**
 * Triggers would apply every ledger entry to its balance again, foreign keys would impose a table
 * order, and indexes build faster after the load. The table owner may suspend all three, whereas
 * `session_replication_role` needs a superuser.
 */
const LIST_CONSTRAINTS_SQL = `
  SELECT 1 AS step, format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname) AS suspend,
    format('ALTER TABLE %s ENABLE %s TRIGGER %I', tgrelid::regclass,
      CASE tgenabled WHEN 'A' THEN 'ALWAYS' END, tgname) AS restore
  FROM pg_trigger WHERE tgrelid = ANY($1::regclass[]) AND NOT tgisinternal AND tgenabled IN ('O', 'A')
  UNION ALL
  SELECT 2, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
  FROM pg_constraint WHERE conrelid = ANY($1::regclass[]) AND contype = 'f'
  UNION ALL
  SELECT 3, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
  FROM pg_index WHERE indrelid = ANY($1::regclass[])
    AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')
  ORDER BY step`;

/**
 * Suspends triggers, foreign keys and indexes in `client`'s open transaction. Returns a function
 * that restores them, which validates every row.
 */
export async function suspendConstraints(
  client: pg.Client,
  tables: CatalogTable[],
): Promise<() => Promise<void>> {
  const names = tables.map(({ name }) => pg.escapeIdentifier(name));
  const { rows } = await client.query<{ suspend: string; restore: string }>(LIST_CONSTRAINTS_SQL, [
    names,
  ]);
  await client.query(rows.map(({ suspend }) => suspend).join(";"));
  return async () => {
    for (const { restore } of rows.reverse()) await client.query(restore);
  };
}
