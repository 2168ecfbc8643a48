import { runSql } from "@/tests/support/database";

const IN_SCHEMA = "= 'public'::regnamespace";

export async function listTableNames(url: string): Promise<string[]> {
  const rows = await runSql(
    url,
    `SELECT relname FROM pg_class
    WHERE relnamespace ${IN_SCHEMA} AND relkind = 'r' AND relname <> '_prisma_migrations'`,
  );
  return rows.map(({ relname }) => relname).sort();
}

/** Every row as text, and every sequence's last value. It shares no code with the backup. */
export async function readDatabaseContents(url: string) {
  const columns = (await listTableNames(url)).map(
    (name) => `ARRAY(SELECT t::text COLLATE "C" FROM "${name}" t ORDER BY 1) AS "${name}"`,
  );
  const sequences = `ARRAY(SELECT (sequencename, last_value)::text FROM pg_sequences ORDER BY 1)`;
  const [all] = await runSql(url, `SELECT ${columns.join()}, ${sequences} AS sequences`);
  return all as Record<string, string[]>;
}

/** The indexes, constraints and triggers, which a restore suspends and must re-create. */
export function readConstraints(url: string) {
  return runSql(
    url,
    `SELECT indexdef AS rule FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace ${IN_SCHEMA}
    UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`,
  );
}
