import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseUnavailable } from "@/lib/platform/db/classify-database-error";
import type { Database } from "@/lib/platform/db/client";
import { Prisma, type Job } from "@/lib/platform/db/generated/client";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { getInFlightTracker } from "./in-flight-tracker";

/** A job whose lease has not been renewed for this long can be claimed by another worker. */
export const LEASE_MS = 3 * MINUTE_MS;

/** A fraction of LEASE_MS, so that the lease survives several failed renewals. */
export const LEASE_RENEWAL_MS = 30 * SECOND_MS;

const MIN_RELEASE_DELAY_MS = 50;
const MAX_RELEASE_DELAY_MS = 5 * SECOND_MS;

/** Bounds the retries of a release during shutdown, which waits for it. */
const MAX_SHUTDOWN_RELEASE_ATTEMPTS = 5;

/** True for a due job whose process has died twice in a row. It may be the cause. */
const IS_QUARANTINED = Prisma.sql`("expiredLeaseCount" + "isLeased"::int >= 2)`;

interface LeaseContext {
  db: Database;
  clock: () => number;
}

export interface ClaimFilter {
  types: string[];
  excludedIds: string[];
  /** Undefined matches both values. */
  isQuarantined?: boolean;
}

export type ClaimedJob = Pick<Job, "id" | "type" | "payload" | "attempts" | "expiredLeaseCount"> & {
  /** The previous attempt recorded no result before its lease expired. */
  wasInterrupted: boolean;
};

export function listDueJobTypes({
  db,
  clock,
}: LeaseContext): Promise<{ type: string; isQuarantined: boolean }[]> {
  return db.$queryRaw`
    SELECT DISTINCT type, ${IS_QUARANTINED} AS "isQuarantined" FROM "Job"
    WHERE state = 'queued' AND "runAt" <= ${new Date(clock())}`;
}

/** Commits the lease and the attempt before the work starts, so no lock spans a network call. */
export async function claimNextJob(
  { db, clock }: LeaseContext,
  { types, excludedIds, isQuarantined }: ClaimFilter,
): Promise<ClaimedJob | undefined> {
  const now = clock();
  const [job] = await db.$queryRaw<ClaimedJob[]>`
    WITH due AS MATERIALIZED (
      SELECT id, "isLeased" FROM "Job"
      WHERE state = 'queued' AND "runAt" <= ${new Date(now)}
        AND type = ANY(${types}) AND id <> ALL(${excludedIds}::text[])
        AND coalesce(${IS_QUARANTINED} = ${isQuarantined ?? null}::boolean, true)
      ORDER BY "runAt" LIMIT 1 FOR UPDATE SKIP LOCKED)
    UPDATE "Job" job SET "runAt" = ${new Date(now + LEASE_MS)}, "isLeased" = true,
      attempts = attempts + 1, "expiredLeaseCount" = "expiredLeaseCount" + due."isLeased"::int
    FROM due WHERE job.id = due.id
    RETURNING job.id, type, payload, attempts, "expiredLeaseCount", due."isLeased" AS "wasInterrupted"`;
  return job;
}

/** Matching on `attempts` keeps a worker whose lease expired from overwriting its successor. */
async function updateLeasedJob(
  db: Database,
  { id, attempts }: ClaimedJob,
  data: Prisma.JobUpdateManyMutationInput,
): Promise<void> {
  await db.job.updateMany({ where: { id, attempts, isLeased: true }, data });
}

/** Renews the lease every LEASE_RENEWAL_MS until the result is disposed. */
export function startLeaseRenewal({ db, clock }: LeaseContext, job: ClaimedJob): Disposable {
  const timer = setInterval(() => {
    updateLeasedJob(db, job, { runAt: new Date(clock() + LEASE_MS) }).catch((error: unknown) => {
      getLogger().warn({ jobId: job.id, type: job.type, error }, "job lease renewal failed");
    });
  }, LEASE_RENEWAL_MS).unref();
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
    },
  };
}

/**
 * Stores `result`, and retries for as long as the database is unavailable. Otherwise the lease would
 * expire and a finished job would run again. The update is idempotent, since it requires `isLeased`.
 */
export async function releaseLease(
  db: Database,
  job: ClaimedJob,
  result: Prisma.JobUpdateManyMutationInput,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await updateLeasedJob(db, job, { expiredLeaseCount: 0, ...result, isLeased: false });
      return;
    } catch (error) {
      const isFinal = getInFlightTracker().isStopping && attempt >= MAX_SHUTDOWN_RELEASE_ATTEMPTS;
      if (isFinal || !isDatabaseUnavailable(error)) throw error;
      if (attempt === 1)
        getLogger().warn(
          { jobId: job.id, type: job.type, error },
          "job lease release failed: retrying",
        );
      await sleep(Math.min(MIN_RELEASE_DELAY_MS * 2 ** (attempt - 1), MAX_RELEASE_DELAY_MS));
    }
  }
}
