// An import publishes in many transactions. The accounts, people and appointments that it inserts
// carry its `sequence`, and lookups omit them until its state is `done`.
import type { DbClient, DbTransaction } from "./client";
import { Prisma } from "./generated/client";

/** The `sequence` of the import that is publishing, or 0. At most one is. */
const PUBLISHING_SEQUENCE_SQL = Prisma.sql`
  (SELECT coalesce(max(sequence), 0) FROM "Import" WHERE state = 'importing')`;

export const NO_IMPORT_PUBLISHING_SQL = Prisma.sql`${PUBLISHING_SEQUENCE_SQL} = 0`;

/** A condition on the "Account", "Person" or "Appointment" table with the name `alias`. */
export function buildPublishedSql(alias: string): Prisma.Sql {
  return Prisma.sql`${Prisma.raw(`"${alias}"`)}."importSequence" IS DISTINCT FROM ${PUBLISHING_SEQUENCE_SQL}`;
}

/** `buildPublishedSql` as part of a Prisma `where`. */
export const PUBLISHED_FILTER = { import: { isNot: { state: "importing" } } } as const;

export async function isImportPublishing(db: DbClient): Promise<boolean> {
  return (await db.import.count({ where: { state: "importing", sequence: { not: null } } })) > 0;
}

/** Sets the default of `importSequence` for the rest of the transaction. */
export async function setImportSequence(db: DbTransaction, sequence: number): Promise<void> {
  await db.$executeRaw`SELECT set_config('duebook.import_sequence', ${String(sequence)}, true)`;
}
