import pg from "pg";
import { SetupError } from "@/lib/platform/config/environment";
import type { ConnectionTarget } from "../connection-target";
import { applyMigrations, beginSchemaChange } from "../migrate";
import { readMigrations, type Migration } from "../read-migrations";
import { withConnection } from "../with-connection";
import type { BackupHeader, TableHeader } from "./backup-format";
import { dropSchema, lockEmptyTables } from "./clear-database";
import { readBackup, verifyBackup } from "./read-backup";
import { BACKUP_SESSION_SETTINGS_SQL, readTables, type CatalogTable } from "./read-catalog";
import { suspendConstraints } from "./suspend-constraints";

const escapeIdentifier = pg.escapeIdentifier;

/** A backup file that is intact and compatible with this release. */
interface VerifiedBackup extends Omit<BackupHeader, "migrations"> {
  file: string;
  identityFile?: string;
  /** The migrations that the backed-up database had applied. */
  backupMigrations: Migration[];
  knownMigrations: Migration[];
}

export async function openBackup(
  file: string,
  { migrations, identityFile }: { migrations?: Migration[]; identityFile?: string } = {},
): Promise<VerifiedBackup> {
  const knownMigrations = migrations ?? (await readMigrations());
  const { migrations: recorded, ...header } = await verifyBackup(file, identityFile);
  for (const { name, checksum } of recorded) {
    const knownMigration = knownMigrations.find((migration) => migration.name === name);
    if (knownMigration?.checksum === checksum) continue;
    throw new SetupError(
      knownMigration
        ? `${file} was made with a different migration ${name}. Restore it with the Duebook that made it.`
        : `${file} is from a newer release of Duebook, with migration ${name}. Upgrade Duebook first.`,
    );
  }
  const backupMigrations = knownMigrations.filter((migration) =>
    recorded.some(({ name }) => name === migration.name),
  );
  return { ...header, file, identityFile, backupMigrations, knownMigrations };
}

/** Separate from the load: PostgreSQL cannot use an enum's value in the transaction that adds it. */
async function prepareSchema(
  target: ConnectionTarget,
  { backupMigrations, knownMigrations }: VerifiedBackup,
): Promise<void> {
  await withConnection(target, "restore", async (client) => {
    const history = await beginSchemaChange(client, knownMigrations);
    const { tables } = await readTables(client, knownMigrations);
    await lockEmptyTables(client, tables);
    const isAhead = history.some(
      (applied) => !backupMigrations.some(({ name }) => name === applied.name),
    );
    if (isAhead) await dropSchema(client, tables, knownMigrations);
    await client.query("COMMIT");
  });
  await applyMigrations(target, backupMigrations);
}

function buildInsertSql({ table, columns }: TableHeader, tables: CatalogTable[]): string {
  const existing = tables.find(({ name }) => name === table)?.columns;
  const values = columns.map((column, index) => {
    const type = existing?.find(({ name }) => name === column)?.type;
    if (type) return `(cells->>${index})::${type}`;
    throw new SetupError(
      `The backup has a column ${table}.${column} that no migration makes, so nothing was restored. ` +
        "Add it to this database, and restore again.",
    );
  });
  return `INSERT INTO ${escapeIdentifier(table)} (${columns.map(escapeIdentifier).join()}) OVERRIDING SYSTEM VALUE
    SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) cells`;
}

async function loadBackupRows(
  client: pg.Client,
  { file, identityFile, backupMigrations, knownMigrations }: VerifiedBackup,
): Promise<number> {
  const history = await beginSchemaChange(client, knownMigrations);
  if (history.length !== backupMigrations.length) {
    throw new SetupError(
      "Another Duebook process migrated the database during the restore. Stop it, and try again.",
    );
  }
  await client.query(BACKUP_SESSION_SETTINGS_SQL);
  const { tables } = await readTables(client, knownMigrations);
  const names = tables.map(({ name }) => escapeIdentifier(name));
  await lockEmptyTables(client, tables);
  const restoreConstraints = await suspendConstraints(client, tables);
  await client.query(names.map((name) => `DELETE FROM ${name}`).join(";"));

  let [rowCount, sequences]: [number, unknown] = [0, {}];
  for await (const chunk of readBackup(file, identityFile)) {
    if ("rows" in chunk)
      await client.query(buildInsertSql(chunk.tableHeader, tables), [chunk.rows]);
    if ("trailer" in chunk) ({ rowCount, sequences } = chunk.trailer);
  }
  await restoreConstraints();
  // Runs last, because `setval` is not rolled back. It ignores an excluded table's sequence.
  await client.query(
    "SELECT setval(to_regclass(quote_ident(key)), value::bigint) FROM json_each_text($1)",
    [sequences],
  );
  await client.query(`ANALYZE ${names.join()}`);
  return rowCount;
}

/**
 * Loads all rows in one transaction at the backup's schema, then applies the newer migrations.
 * `beforeCommit` runs in that transaction, before any server can read the rows.
 */
export async function restoreBackup(
  target: ConnectionTarget,
  backup: VerifiedBackup,
  beforeCommit?: (client: pg.Client) => Promise<void>,
): Promise<{ rowCount: number; applied: string[] }> {
  await prepareSchema(target, backup);
  const rowCount = await withConnection(target, "restore", async (client) => {
    const loadedRowCount = await loadBackupRows(client, backup);
    await beforeCommit?.(client);
    await client.query("COMMIT");
    return loadedRowCount;
  });
  return { rowCount, applied: await applyMigrations(target, backup.knownMigrations) };
}
