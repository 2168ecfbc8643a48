import type { Database } from "@/lib/platform/db/client";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { createSingleton } from "@/lib/shared/singleton";
import { HOUR_MS, SECOND_MS } from "@/lib/shared/time/units";
import { getInFlightTracker } from "./in-flight-tracker";
import { PermanentJobError, type JobHandler } from "./job";
import {
  claimNextJob,
  releaseLease,
  startLeaseRenewal,
  type ClaimedJob,
  type ClaimFilter,
} from "./job-lease";

/** With the delays below this is about three days, so an outage over a weekend loses no mail. */
export const MAX_ATTEMPTS = 80;

/** Far below MAX_ATTEMPTS, because each of these attempts may have crashed a server. */
export const MAX_EXPIRED_LEASES = 4;

function getRetryDelayMs(attempts: number): number {
  return Math.min(5 * SECOND_MS * 2 ** (attempts - 1), HOUR_MS);
}

export interface JobRunner {
  db: Database;
  /** A job of any other type is left for a newer server to run. */
  handlers: JobHandler[];
  /** Periodic jobs, which find their work by a query and have no row in the outbox. */
  periodicJobs?: (() => Promise<void>)[];
  clock: () => number;
}

export type StopSignal = Pick<AbortSignal, "aborted">;

type JobFilter = Omit<ClaimFilter, "excludedIds">;

/**
 * A blocked event loop, or a long transaction on the embedded database, delays renewal past
 * LEASE_MS. A runner therefore never claims a job that it is still running.
 */
const getRunningJobIds = createSingleton(
  "running job ids",
  () => new WeakMap<JobRunner, Set<string>>(),
);

/** One pass with a single worker: each periodic job, then the due jobs of every queue in order. */
export async function runDueJobs(runner: JobRunner): Promise<void> {
  for (const periodicJob of runner.periodicJobs ?? []) await periodicJob();
  await runWorker(runner, { types: runner.handlers.map(({ name }) => name) });
}

/**
 * Runs matching jobs one at a time until none is due, `stop` aborts or the process is stopping.
 * Any number of workers may run at once. Returns the number of jobs claimed.
 */
export async function runWorker(
  runner: JobRunner,
  filter: JobFilter,
  stop?: StopSignal,
): Promise<number> {
  const tracker = getInFlightTracker();
  let jobCount = 0;
  while (
    !stop?.aborted &&
    !tracker.isStopping &&
    (await tracker.track(runNextJob(runner, filter)))
  ) {
    jobCount += 1;
  }
  return jobCount;
}

async function runNextJob(runner: JobRunner, filter: JobFilter): Promise<boolean> {
  const runningIds = getRunningJobIds().getOrInsert(runner, new Set());
  const job = await claimNextJob(runner, { ...filter, excludedIds: [...runningIds] });
  if (!job) return false;
  const isExhausted = job.expiredLeaseCount >= MAX_EXPIRED_LEASES || job.attempts > MAX_ATTEMPTS;
  runningIds.add(job.id);
  try {
    await (job.wasInterrupted && isExhausted ? failInterruptedJob : runJob)(runner, job);
  } finally {
    runningIds.delete(job.id);
  }
  return true;
}

/** An error of `onFailed` is only logged, because the job must still leave the queue. */
async function runFailureHook({ db, handlers, clock }: JobRunner, job: ClaimedJob): Promise<void> {
  const handler = handlers.find(({ name }) => name === job.type);
  try {
    await handler?.onFailed?.({ db, jobId: job.id, now: clock() });
  } catch (error) {
    getLogger().error({ jobId: job.id, type: job.type, error }, "job failure hook failed");
  }
}

/** Keeps `expiredLeaseCount`, so that a manual retry gets one quarantined attempt. */
async function failInterruptedJob(runner: JobRunner, job: ClaimedJob): Promise<void> {
  const { id, type, attempts, expiredLeaseCount } = job;
  getLogger().error({ jobId: id, type, expiredLeaseCount }, "job failed: its lease kept expiring");
  await runFailureHook(runner, job);
  await releaseLease(runner.db, job, {
    state: "failed",
    // This claim started no attempt.
    attempts: attempts - 1,
    expiredLeaseCount,
    lastError: "The server stopped or timed out while running this job. Check its log and memory.",
  });
}

async function runJob(runner: JobRunner, job: ClaimedJob): Promise<void> {
  const { db, handlers, clock } = runner;
  const isLastAttempt = job.attempts >= MAX_ATTEMPTS;
  try {
    using cleanup = new DisposableStack();
    cleanup.use(startLeaseRenewal(runner, job));
    const handler = handlers.find(({ name }) => name === job.type);
    await handler?.run(job.payload, { db, jobId: job.id, now: clock(), isLastAttempt });
  } catch (error) {
    getLogger().warn(
      { jobId: job.id, type: job.type, attempts: job.attempts, error },
      "job failed",
    );
    const isFinal = PermanentJobError.isInstance(error) || isLastAttempt;
    if (isFinal) await runFailureHook(runner, job);
    await releaseLease(db, job, {
      state: isFinal ? "failed" : "queued",
      runAt: new Date(clock() + getRetryDelayMs(job.attempts)),
      lastError: (error instanceof Error ? error.message : String(error)).slice(0, 500),
    });
    return;
  }
  await releaseLease(db, job, { state: "done", lastError: null });
}
