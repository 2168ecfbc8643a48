import { randomUUID } from "node:crypto";
import pg from "pg";
import { SetupError } from "@/lib/platform/config/environment";
import type { ConnectionTarget } from "./connection-target";
import { readMigrations, type Migration } from "./read-migrations";
import { withConnection } from "./with-connection";

/** Prisma's own lock id and table, so that `prisma migrate deploy` is serialized with this. */
const ADVISORY_LOCK = 72_707_369;
const CREATE_HISTORY_TABLE_SQL = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id                  VARCHAR(36) PRIMARY KEY NOT NULL,
    checksum            VARCHAR(64) NOT NULL,
    finished_at         TIMESTAMPTZ,
    migration_name      VARCHAR(255) NOT NULL,
    logs                TEXT,
    rolled_back_at      TIMESTAMPTZ,
    started_at          TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

interface AppliedMigration {
  name: string;
  checksum: string;
  finished: boolean;
}

/** Applies each pending migration in its own transaction, and returns their names. */
export async function applyMigrations(
  target: ConnectionTarget,
  migrations?: Migration[],
): Promise<string[]> {
  const knownMigrations = migrations ?? (await readMigrations());
  return withConnection(target, "migrate", async (client) => {
    const names: string[] = [];
    for (;;) {
      const name = await applyNextMigration(client, knownMigrations);
      if (!name) return names;
      names.push(name);
    }
  });
}

/** Begins a transaction, takes the migration lock and returns the history. */
export async function beginSchemaChange(
  client: pg.Client,
  knownMigrations: Migration[],
): Promise<AppliedMigration[]> {
  await client.query("BEGIN");
  await client.query("SELECT pg_advisory_xact_lock($1)", [ADVISORY_LOCK]);
  await client.query(CREATE_HISTORY_TABLE_SQL);
  return readMigrationHistory(client, knownMigrations);
}

/** Throws if the history is incompatible with `knownMigrations`. */
export async function readMigrationHistory(
  client: pg.Client,
  knownMigrations: Migration[],
): Promise<AppliedMigration[]> {
  const { rows: history } = await client.query<AppliedMigration>(`
    SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
    FROM _prisma_migrations WHERE rolled_back_at IS NULL ORDER BY migration_name`);
  validateMigrationHistory(history, knownMigrations);
  return history;
}

function getMigrationErrorHint({ message, code }: pg.DatabaseError): string {
  if (message.includes("extension")) {
    return (
      ". Duebook needs the btree_gist and pg_trgm extensions. Have an administrator run " +
      "`CREATE EXTENSION btree_gist; CREATE EXTENSION pg_trgm;` in this database, and try again."
    );
  }
  if (code === "42501") return ". Connect as the database's owner.";
  return message.includes("already exists") ? ". Give Duebook a database of its own." : "";
}

/** The lock is transaction-scoped, to work behind a pooler, so each call rereads the history. */
async function applyNextMigration(
  client: pg.Client,
  knownMigrations: Migration[],
): Promise<string | undefined> {
  const history = await beginSchemaChange(client, knownMigrations);
  const nextMigration = knownMigrations.find(
    ({ name }) => !history.some((applied) => applied.name === name),
  );
  if (nextMigration) {
    await client.query(nextMigration.sql).catch((error: unknown) => {
      if (!(error instanceof pg.DatabaseError)) throw error;
      throw new SetupError(
        `Migration ${nextMigration.name} failed and was undone: ${error.message}${getMigrationErrorHint(error)}`,
      );
    });
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), nextMigration.checksum, nextMigration.name],
    );
  }
  await client.query("COMMIT");
  return nextMigration?.name;
}

function validateMigrationHistory(history: AppliedMigration[], knownMigrations: Migration[]): void {
  for (const { name, checksum, finished } of history) {
    const migration = knownMigrations.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new SetupError(
        `The database is from a newer release of Duebook: it has migration ${name}, which this ` +
          "release lacks. Upgrade Duebook, or restore a backup made by this release.",
      );
    }
    if (!finished) {
      throw new SetupError(
        `Migration ${name} was begun by \`prisma migrate\` and never finished. ` +
          "Resolve it with `prisma migrate resolve`.",
      );
    }
    if (migration.checksum !== checksum) {
      throw new SetupError(
        `Migration ${name} has changed since it was applied to this database. ` +
          "Restore the file, and put the change in a new migration.",
      );
    }
  }
}
