import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { DAY_MS } from "@/lib/shared/time/units";

/** An expired flow can be restarted with its input for this long. */
const RUNTIME_SESSION_RETENTION_MS = DAY_MS;

/** A done job's payload can contain personal data. Failed jobs are retained for the status page. */
const DONE_JOB_RETENTION_MS = 30 * DAY_MS;

/** Covers complaints about a call that arrive one or two billing cycles later. */
const TRANSCRIPT_RETENTION_MS = 90 * DAY_MS;

/** Keeps each statement short, because the embedded database runs one at a time. */
export const PRUNE_BATCH_SIZE = 2000;

/** Bounds one run's duration. A larger backlog is pruned over several runs. */
const MAX_BATCHES = 100;

const { sql, raw } = Prisma;

/** Sessions that are evidence for an open case, or of consent to a live payment plan. */
const RETAINED_SESSIONS_SQL = sql`
  SELECT e."sessionId" AS id FROM "Case" c JOIN "Execution" e ON e.id = c."executionId"
  WHERE c.state = 'open'
  UNION ALL
  SELECT evidence->>'sessionId' FROM "PaymentPlan" WHERE status = 'live'`;

/** Runs `statement`, a DELETE or an UPDATE, on the rows of `table` that match `condition`. */
async function executeInBatches(
  db: DbClient,
  table: Prisma.ModelName,
  condition: Prisma.Sql,
  statement = sql`DELETE FROM "${raw(table)}"`,
): Promise<void> {
  for (let batch = 0; batch < MAX_BATCHES; batch++) {
    const count = await db.$executeRaw`${statement} WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM "${raw(table)}" t WHERE ${condition}
      LIMIT ${PRUNE_BATCH_SIZE} FOR UPDATE SKIP LOCKED))`;
    if (count < PRUNE_BATCH_SIZE) return;
  }
}

/** Deletes expired rows. The ledger, the journal, cases and domain events are never pruned. */
export async function pruneExpiredRows(db: DbClient, now: number): Promise<void> {
  const getCutoff = (retentionMs = 0): Date => new Date(now - retentionMs);
  await executeInBatches(
    db,
    "RuntimeSession",
    sql`"expiresAt" < ${getCutoff(RUNTIME_SESSION_RETENTION_MS)}`,
  );
  await executeInBatches(db, "Session", sql`expires < ${getCutoff()}`);
  await executeInBatches(db, "VerificationToken", sql`expires < ${getCutoff()}`);
  await executeInBatches(db, "RateLimit", sql`"resetsAt" < ${getCutoff()}`);
  await executeInBatches(
    db,
    "Job",
    sql`state = 'done' AND "runAt" < ${getCutoff(DONE_JOB_RETENTION_MS)}`,
  );

  const transcriptCutoff = getCutoff(TRANSCRIPT_RETENTION_MS);
  await executeInBatches(
    db,
    "ChatMessage",
    sql`t.at < ${transcriptCutoff} AND EXISTS (
      SELECT FROM "CustomerRequest" r WHERE r.id = t."requestId" AND r."closedAt" < ${transcriptCutoff})`,
  );

  const buildExpiryCondition = (timeColumn: string, sessionIdColumn: string): Prisma.Sql => sql`
    t."${raw(timeColumn)}" < ${transcriptCutoff}
    AND NOT EXISTS (SELECT FROM (${RETAINED_SESSIONS_SQL}) retained WHERE retained.id = t."${raw(sessionIdColumn)}")`;
  await executeInBatches(db, "SessionEvent", buildExpiryCondition("at", "sessionId"));
  // The Call row is retained, because outreach attempts, verifications and cases reference it.
  await executeInBatches(
    db,
    "Call",
    sql`result->'transcript' <> '[]' AND ${buildExpiryCondition("startedAt", "id")}`,
    sql`UPDATE "Call" SET result = jsonb_set(result, '{transcript}', '[]')`,
  );
}
