import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Database, DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { DAY_MS } from "@/lib/shared/time/units";
import { splitBuffer } from "./file/sheet";
import { StepPacer } from "./step-pacer";

/**
 * One INSERT per part. The driver's copies of a part this small are garbage-collected at once;
 * with 1 MB parts they add 250 MB to the peak for a 100 MB file.
 */
const FILE_PART_BYTES = 64 * 1024;

/** Short, because an unpublished file contains personal data. */
const UNFINISHED_RETENTION_MS = DAY_MS;

/** About 2,000 accounts. A publish step reads from one part, so this also limits its size. */
const STAGED_PART_CHARS = 800_000;

const DELETE_BATCH_PARTS = 16;

const IS_UNCOMMITTED_SQL = Prisma.sql`"ownerId" NOT IN (
  SELECT progress ->> 'stageId' FROM "Import" WHERE progress IS NOT NULL)`;

const StagedRows = z.array(z.custom<object>((row) => typeof row === "object" && row !== null));

export async function storeImportPart(
  { db, now }: AppContext<unknown>,
  ownerId: string,
  number: number,
  bytes: Buffer,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "ImportPart" ("ownerId", number, bytes, "createdAt")
    VALUES (${ownerId}, ${number}, ${bytes}, ${new Date(now)})`;
}

/** Deletes in several short statements, so `db` must not be a transaction. */
async function deletePartsWhere(db: Database, condition: Prisma.Sql): Promise<void> {
  const pacer = new StepPacer(db.pool);
  for (let count = DELETE_BATCH_PARTS; count === DELETE_BATCH_PARTS;) {
    await pacer.pause();
    count = await db.$executeRaw`
      DELETE FROM "ImportPart" WHERE ("ownerId", number) IN (
        SELECT "ownerId", number FROM "ImportPart" WHERE ${condition} LIMIT ${DELETE_BATCH_PARTS})`;
  }
}

export function deleteImportParts(db: Database, ownerId: string): Promise<void> {
  return deletePartsWhere(db, Prisma.sql`"ownerId" = ${ownerId}`);
}

/** Deletes the parts of `stageId`, unless a committed import still needs them. */
export function deleteUncommittedParts(db: Database, stageId: string): Promise<void> {
  return deletePartsWhere(db, Prisma.sql`"ownerId" = ${stageId} AND ${IS_UNCOMMITTED_SQL}`);
}

interface PartWriter {
  add: (rows: object[]) => Promise<void>;
  /** Stores the remaining rows, and returns the number of parts. */
  finish: () => Promise<number>;
}

/** Stores staged rows under `stageId`, as JSON arrays of about `STAGED_PART_CHARS`. */
export function createPartWriter(context: AppContext<unknown>, stageId: string): PartWriter {
  const pendingRows: string[] = [];
  let charCount = 0;
  let partCount = 0;
  async function flushRows(): Promise<number> {
    if (pendingRows.length === 0) return partCount;
    const bytes = Buffer.from(`[${pendingRows.splice(0).join()}]`);
    charCount = 0;
    await storeImportPart(context, stageId, partCount, bytes);
    return ++partCount;
  }
  return {
    async add(rows) {
      for (const row of rows) {
        const json = JSON.stringify(row);
        pendingRows.push(json);
        charCount += json.length;
        if (charCount >= STAGED_PART_CHARS) await flushRows();
      }
    },
    finish: flushRows,
  };
}

/** Null if the part does not exist. */
export async function loadStagedRows(
  db: DbClient,
  stageId: string,
  number: number,
): Promise<object[] | null> {
  const [part] = await db.$queryRaw<{ json: string }[]>`
    SELECT convert_from(bytes, 'UTF8') AS json FROM "ImportPart"
    WHERE "ownerId" = ${stageId} AND number = ${number}`;
  return part ? StagedRows.parse(JSON.parse(part.json)) : null;
}

export async function storeImportFile(
  context: AppContext<unknown>,
  importId: string,
  bytes: Buffer,
): Promise<void> {
  let number = 0;
  for (const part of splitBuffer(bytes, FILE_PART_BYTES))
    await storeImportPart(context, importId, number++, part);
}

export async function loadImportFile(db: DbClient, ownerId: string): Promise<Buffer> {
  const [stored] = await db.$queryRaw<{ byteCount: number | null }[]>`
    SELECT sum(octet_length(bytes))::int AS "byteCount" FROM "ImportPart" WHERE "ownerId" = ${ownerId}`;
  // Preallocated, because concatenating the parts would hold the file twice.
  const file = Buffer.allocUnsafe(stored?.byteCount ?? 0);
  let byteCount = 0;
  for (let number = 0; byteCount < file.length; number++) {
    const part = await db.importPart.findFirst({ where: { ownerId, number } });
    if (!part) break;
    file.set(part.bytes, byteCount);
    byteCount += part.bytes.length;
  }
  return file.subarray(0, byteCount);
}

/** A one-row subquery with `staged` as a JSON array in `rows`. */
export function buildStagedBatchQuery(staged: object[]): Prisma.Sql {
  return Prisma.sql`(SELECT ${JSON.stringify(staged)}::json AS rows)`;
}

/** Deletes unpublished uploads and orphaned parts older than `UNFINISHED_RETENTION_MS`. */
export async function pruneImports(db: Database, now: number): Promise<void> {
  const createdAt = { lt: new Date(now - UNFINISHED_RETENTION_MS) };
  await db.import.deleteMany({ where: { createdAt, sequence: null } });
  await deletePartsWhere(db, Prisma.sql`"createdAt" < ${createdAt.lt} AND ${IS_UNCOMMITTED_SQL}`);
}
