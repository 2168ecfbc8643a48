import { randomBytes } from "node:crypto";
import pg from "pg";
import { SetupError } from "@/lib/platform/config/environment";
import { readMigrationHistory } from "../migrate";
import type { Migration } from "../read-migrations";
import {
  BACKUP_FORMAT,
  BATCH_BYTES,
  type BackupHeader,
  type BackupTrailer,
  type TableHeader,
} from "./backup-format";
import { BACKUP_SESSION_SETTINGS_SQL, readTables, type CatalogTable } from "./read-catalog";

const escapeIdentifier = pg.escapeIdentifier;

const TEXT_TYPE_PARSERS = { getTypeParser: () => (text: string) => text };

interface DatabaseSnapshot {
  /** Streams the backup's text. */
  readChunks: (header: Omit<BackupHeader, "migrations">) => AsyncGenerator<string>;
  /** Tables that no migration created. */
  excludedTables: string[];
}

interface TableCursor extends TableHeader {
  name: string;
  batchRowCount: number;
}

const toJsonLine = (value: object): string => `${JSON.stringify(value)}\n`;

async function declareCursor(
  client: pg.Client,
  table: CatalogTable,
  isHeld: boolean,
): Promise<TableCursor> {
  const name = `backup_${randomBytes(8).toString("hex")}`;
  const columns = table.columns.map((column) => column.name);
  await client.query(`
    DECLARE ${name} NO SCROLL CURSOR ${isHeld ? "WITH HOLD" : ""}
    FOR SELECT ${columns.map(escapeIdentifier).join()} FROM ${escapeIdentifier(table.name)}`);
  // Batches are sized by the largest row, because upload parts are stored as rows.
  const { rows } = await client.query<{ maxRowBytes: number | null }>(
    `SELECT max(pg_column_size(t.*)) AS "maxRowBytes" FROM ${escapeIdentifier(table.name)} t`,
  );
  const batchRowCount = Math.ceil(BATCH_BYTES / (rows[0]?.maxRowBytes ?? BATCH_BYTES));
  return { name, table: table.name, columns, batchRowCount };
}

/** Sequences are not transactional. Read after the snapshot, they are never behind its rows. */
async function readSequences(client: pg.Client): Promise<BackupTrailer["sequences"]> {
  const { rows } = await client.query<{ name: string; value: string }>(`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL ORDER BY 1`);
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

async function* readRows(client: pg.Client, cursor: TableCursor): AsyncGenerator<string[]> {
  const text = `FETCH ${cursor.batchRowCount} FROM ${cursor.name}`;
  for (;;) {
    const { rows } = await client.query({ text, rowMode: "array", types: TEXT_TYPE_PARSERS });
    yield rows.map(toJsonLine);
    if (rows.length < cursor.batchRowCount) break;
  }
  await client.query(`CLOSE ${cursor.name}`);
}

/**
 * Opens a cursor on every table at one snapshot. A transaction blocks all other clients of the
 * embedded database, so there the cursors are WITH HOLD: the commit materializes them, and other
 * queries run between batches. On PostgreSQL the transaction stays open, which blocks nothing and
 * works behind a pooler.
 */
export async function createDatabaseSnapshot(
  client: pg.Client,
  knownMigrations: Migration[],
  { isEmbedded }: { isEmbedded: boolean },
): Promise<DatabaseSnapshot> {
  const names = (await readTables(client, knownMigrations)).tables.map(({ name }) =>
    escapeIdentifier(name),
  );
  if (names.length === 0) {
    throw new SetupError("That database has no Duebook tables to back up. Check DATABASE_URL.");
  }
  // The shared session retains the cursors of an interrupted backup.
  if (isEmbedded) await client.query("CLOSE ALL");
  await client.query(
    `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${BACKUP_SESSION_SETTINGS_SQL}`,
  );
  // Locks before the snapshot, or a table that a concurrent migration rewrote would appear empty.
  await client.query(`LOCK TABLE ${names.join()} IN ACCESS SHARE MODE`);
  const history = await readMigrationHistory(client, knownMigrations);
  const { tables, otherTableNames } = await readTables(client, knownMigrations);
  const cursors: TableCursor[] = [];
  for (const table of tables) cursors.push(await declareCursor(client, table, isEmbedded));
  const sequences = await readSequences(client);
  if (isEmbedded) await client.query("COMMIT");

  return {
    excludedTables: otherTableNames,
    async *readChunks(header) {
      const migrations = history.map(({ name, checksum }) => ({ name, checksum }));
      yield toJsonLine({ ...BACKUP_FORMAT, ...header, migrations });
      let rowCount = 0;
      for (const cursor of cursors) {
        yield toJsonLine({ table: cursor.table, columns: cursor.columns } satisfies TableHeader);
        for await (const rows of readRows(client, cursor)) {
          rowCount += rows.length;
          yield rows.join("");
        }
      }
      yield toJsonLine({ rowCount, sequences } satisfies BackupTrailer);
    },
  };
}
