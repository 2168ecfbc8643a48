import { SECOND_MS } from "@/lib/shared/time/units";
import type { JobRunner } from "./run-due-jobs";
import { getWorkerPool } from "./worker-pool";

/** Polls every second until the process exits. Each poll adds one worker to a busy queue. */
export function startJobTimer(runner: JobRunner): void {
  const pool = getWorkerPool(runner);
  setInterval(() => {
    void pool.runPeriodicJobs();
    void pool.pollQueues();
  }, SECOND_MS).unref();
}
