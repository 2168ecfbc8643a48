import { getLogger } from "@/lib/platform/telemetry/logger";
import { createSingleton } from "@/lib/shared/singleton";
import { getInFlightTracker } from "./in-flight-tracker";
import type { QueueName } from "./job";
import { listDueJobTypes } from "./job-lease";
import { runWorker, type JobRunner, type StopSignal } from "./run-due-jobs";

/** The maximum number of workers for each queue, in each process. */
export const QUEUE_CONCURRENCY = {
  reconciliation: 4,
  payments: 4,
  // Microsoft 365 accepts three SMTP connections for each mailbox.
  notifications: 3,
  // An import holds its file in memory.
  bulk: 1,
  // Repeatedly interrupted jobs of any queue. With one worker, a job that crashes the process
  // cannot exhaust MAX_EXPIRED_LEASES for the jobs that were running beside it.
  quarantine: 1,
} satisfies Record<QueueName | "quarantine", number>;

type PoolQueue = keyof typeof QUEUE_CONCURRENCY;

/** Bounds the queries that accumulate while the database does not respond. */
const MAX_PENDING_POLLS = 4;

interface PollOptions {
  stop?: StopSignal;
  onlyQueue?: QueueName;
  /** How many workers to add to each queue that has due jobs, within its concurrency. */
  workersPerQueue?: number;
}

/** Its methods never reject. They log a failure, and resolve to false. */
class WorkerPool {
  readonly #runner: JobRunner;
  readonly #activeCounts = new Map<string, number>();
  readonly #failingTasks = new Set<string>();

  constructor(runner: JobRunner) {
    this.#runner = runner;
  }

  /** Starts each periodic job that is not still running. A shutdown does not wait for these. */
  async runPeriodicJobs(): Promise<boolean> {
    const runs = (this.#runner.periodicJobs ?? []).map((periodicJob, index) =>
      this.#runTask(`periodic job ${index}`, 1, periodicJob),
    );
    return (await Promise.all(runs)).every(Boolean);
  }

  /** Adds workers to the queues that have due jobs, and resolves when those workers have exited. */
  async pollQueues(options: PollOptions = {}): Promise<boolean> {
    const dueQueues = new Set<PoolQueue>();
    const isPolled = await this.#runTask("poll", MAX_PENDING_POLLS, async () => {
      for (const { type, isQuarantined } of await listDueJobTypes(this.#runner)) {
        const handler = this.#runner.handlers.find(({ name }) => name === type);
        if (handler) dueQueues.add(isQuarantined ? "quarantine" : handler.queue);
      }
    });
    const workers = [...dueQueues].flatMap((queue) => {
      if (options.onlyQueue && queue !== options.onlyQueue) return [];
      const length = Math.min(options.workersPerQueue ?? 1, QUEUE_CONCURRENCY[queue]);
      return Array.from({ length }, () => this.#addWorker(queue, options));
    });
    return (await Promise.all(workers)).every(Boolean) && isPolled;
  }

  async #addWorker(queue: PoolQueue, { stop, onlyQueue }: PollOptions): Promise<boolean> {
    const isQuarantined = queue === "quarantine";
    const types = this.#runner.handlers
      .filter((handler) => isQuarantined || handler.queue === queue)
      .map(({ name }) => name);
    let jobCount = 0;
    const isOk = await this.#runTask(`${queue} worker`, QUEUE_CONCURRENCY[queue], async () => {
      jobCount = await runWorker(this.#runner, { types, isQuarantined }, stop);
    });
    // Those jobs may have enqueued jobs in other queues, and on Vercel no timer polls.
    return jobCount > 0 ? this.pollQueues({ stop, onlyQueue }) : isOk;
  }

  /** Skips `task` if `concurrency` tasks of this name are active, or the process is stopping. */
  async #runTask(name: string, concurrency: number, task: () => Promise<void>): Promise<boolean> {
    const activeCount = this.#activeCounts.get(name) ?? 0;
    if (activeCount >= concurrency || getInFlightTracker().isStopping) return true;
    this.#activeCounts.set(name, activeCount + 1);
    try {
      await task();
      this.#failingTasks.delete(name);
      return true;
    } catch (error) {
      // One line for an outage, rather than one a second.
      if (!this.#failingTasks.has(name))
        getLogger().error({ task: name, error }, "jobs cannot run");
      this.#failingTasks.add(name);
      return false;
    } finally {
      this.#activeCounts.set(name, (this.#activeCounts.get(name) ?? 1) - 1);
    }
  }
}

const getPools = createSingleton("worker pools", () => new WeakMap<JobRunner, WorkerPool>());

/** One pool for each runner, so the timer, requests and the cron share QUEUE_CONCURRENCY. */
export function getWorkerPool(runner: JobRunner): WorkerPool {
  return getPools().getOrInsertComputed(runner, () => new WorkerPool(runner));
}
