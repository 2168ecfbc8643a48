import { test as base } from "vitest";
import { createTestDatabase, type TestDatabase } from "./database";
import { truncateTables } from "./tables";

/** Changes with any DDL that a test leaves behind. */
const SCHEMA_HASH_SQL = `
  SELECT md5(string_agg(definition, ',' ORDER BY definition)) AS hash FROM (
    SELECT concat_ws(' ', oid, relname, relrowsecurity) FROM pg_class WHERE oid >= 16384
    UNION ALL SELECT concat_ws(' ', attrelid, attname, atttypid, attnotnull)
      FROM pg_attribute WHERE attrelid >= 16384 AND attnum > 0
    UNION ALL SELECT concat_ws(' ', oid, tgenabled) FROM pg_trigger
    UNION ALL SELECT concat_ws(' ', oid, prosrc) FROM pg_proc WHERE oid >= 16384
    UNION ALL SELECT oid::text FROM pg_constraint
    UNION ALL SELECT oid::text FROM pg_attrdef
    UNION ALL SELECT setconfig::text FROM pg_db_role_setting
      WHERE setdatabase = (SELECT oid FROM pg_database WHERE datname = current_database())
  ) AS catalog (definition)`;

async function hashSchema({ db }: TestDatabase): Promise<string> {
  return (await db.pool.query(SCHEMA_HASH_SQL)).rows[0].hash;
}

let idleDatabase: TestDatabase | undefined;

function takeIdleDatabase() {
  const database = idleDatabase;
  idleDatabase = undefined;
  return database;
}

/**
 * Returns an empty, migrated database. Its `close` keeps it open for the worker's next test file,
 * which saves its startup and keeps Prisma's query plans cached. It is dropped instead if its schema
 * changed or its client was disconnected.
 */
async function acquireDatabase(): Promise<TestDatabase> {
  const cachedDatabase = takeIdleDatabase();
  const database = cachedDatabase ?? (await createTestDatabase());
  if (cachedDatabase) await truncateTables(database.url);
  const initialHash = await hashSchema(database);
  async function releaseDatabase() {
    const finalHash = await hashSchema(database).catch(() => undefined);
    if (finalHash === initialHash && !idleDatabase) idleDatabase = database;
    else await database.close();
  }
  return { ...database, close: releaseDatabase };
}

/**
 * Vitest's `test` with a `databaseCache` fixture. Vitest creates a worker fixture once for each `extend`
 * chain, so the cache is module state, and the fixture only closes it.
 */
export const testWithDatabaseCache = base.extend(
  "databaseCache",
  { scope: "worker" },
  ({}, { onCleanup }) => {
    onCleanup(async () => takeIdleDatabase()?.close());
    return { acquire: acquireDatabase };
  },
);
