// Runs jobs after requests and from the cron, on hosts where no timer can run.
import { VERCEL_MAX_DURATION_MS } from "@/lib/platform/config/timeouts";
import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { SECOND_MS } from "@/lib/shared/time/units";
import { LEASE_MS } from "./job-lease";
import type { JobRunner, StopSignal } from "./run-due-jobs";
import { getWorkerPool } from "./worker-pool";

/** No job starts later than this into a request, so that each has a full lease to complete. */
export const JOB_BUDGET_MS = VERCEL_MAX_DURATION_MS - LEASE_MS - 20 * SECOND_MS;

const POLL_INTERVAL_MS = SECOND_MS;

/** Shared through the database, or each process of a burst would run every periodic job. */
const PERIODIC_JOB_RATE_LIMIT = { key: "periodic-jobs", max: 1, windowMs: 5 * SECOND_MS };

interface CompletedRequest {
  startedAt: number;
  /** A write may have enqueued a job, so it always triggers a poll. */
  isWrite: boolean;
}

function createDeadlineSignal(startedAt: number, clock: () => number): StopSignal {
  return {
    get aborted() {
      return clock() - startedAt > JOB_BUDGET_MS;
    },
  };
}

/** Returns the callback for after each response. Its in-memory state only saves queries. */
export function createRequestRunner(
  runner: JobRunner,
): (request: CompletedRequest) => Promise<void> {
  const { db, clock } = runner;
  const pool = getWorkerPool(runner);
  let nextPollAt = 0;
  let nextPeriodicAt = 0;

  async function runPeriodicJobsIfDue(stop: StopSignal): Promise<void> {
    const now = clock();
    if (now < nextPeriodicAt) return;
    nextPeriodicAt = now + PERIODIC_JOB_RATE_LIMIT.windowMs;
    const isAcquired = await consumeRateLimit(db, PERIODIC_JOB_RATE_LIMIT, now).catch(
      (error: unknown) => {
        getLogger().error({ error }, "periodic jobs cannot be scheduled");
        return false;
      },
    );
    if (!isAcquired) return;
    await pool.runPeriodicJobs();
    await pool.pollQueues({ stop });
  }

  return async ({ startedAt, isWrite }) => {
    if (!isWrite && clock() < nextPollAt) return;
    nextPollAt = clock() + POLL_INTERVAL_MS;
    const stop = createDeadlineSignal(startedAt, clock);
    await Promise.all([pool.pollQueues({ stop }), runPeriodicJobsIfDue(stop)]);
  };
}

/** For the cron. Uses every free worker, and throws afterwards if a periodic job or a worker failed. */
export async function runCronJobs(runner: JobRunner): Promise<void> {
  const pool = getWorkerPool(runner);
  const options = {
    stop: createDeadlineSignal(runner.clock(), runner.clock),
    workersPerQueue: Infinity,
  };
  const results = await Promise.all([
    pool.pollQueues(options),
    // The second poll finds the jobs that the periodic jobs enqueued.
    pool.runPeriodicJobs().then(async (isOk) => (await pool.pollQueues(options)) && isOk),
  ]);
  if (results.includes(false)) throw new Error("A periodic job or a worker failed: see the log.");
}
