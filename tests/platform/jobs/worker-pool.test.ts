import { expect, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import {
  defineJobHandler,
  enqueueJob,
  type JobType,
  type QueueName,
} from "@/lib/platform/jobs/job";
import { claimNextJob, LEASE_MS, LEASE_RENEWAL_MS } from "@/lib/platform/jobs/job-lease";
import { retryJobs } from "@/lib/platform/jobs/job-monitoring";
import { MAX_ATTEMPTS, MAX_EXPIRED_LEASES } from "@/lib/platform/jobs/run-due-jobs";
import { createRequestRunner, runCronJobs } from "@/lib/platform/jobs/serverless-runner";
import { getWorkerPool, QUEUE_CONCURRENCY } from "@/lib/platform/jobs/worker-pool";
import { test as base } from "@/tests/support/fixtures";
import { waitUntil } from "@/tests/support/wait-until";

const QUEUES: QueueName[] = ["reconciliation", "payments", "notifications", "bulk"];
const Payload = z.object({ label: z.string(), blocks: z.boolean() });
const getJobType = (queue: QueueName): JobType<z.infer<typeof Payload>> => ({
  name: queue,
  queue,
  payload: Payload,
});

const test = base.extend("jobs", ({ db, clock }) => {
  const startedLabels: string[] = [];
  const { promise: unblocked, resolve: unblock } = Promise.withResolvers<void>();
  const handlers = QUEUES.map((queue) =>
    defineJobHandler(getJobType(queue), async ({ label, blocks }) => {
      startedLabels.push(label);
      if (blocks) await unblocked;
    }),
  );
  return {
    startedLabels,
    unblocked,
    unblock,
    /** Each runner stands for a process. */
    createRunner: (periodicJobs = []) => ({ db, clock: clock.now, handlers, periodicJobs }),
    addJob: (queue: QueueName, label: string, blocks = false) =>
      enqueueJob(db, getJobType(queue), { subject: label, payload: { label, blocks }, runAt: 0 }),
    waitForStarts: (count: number) => waitUntil("job starts", () => startedLabels.length >= count),
    /** Claims every due job, records no result, and lets the leases expire. */
    async simulateCrash() {
      while (await claimNextJob({ db, clock: clock.now }, { types: QUEUES, excludedIds: [] }));
      clock.advance(LEASE_MS);
    },
  };
});

test.for(QUEUES)("a saturated %s queue delays no other queue", async (blockedQueue, { jobs }) => {
  const concurrency = QUEUE_CONCURRENCY[blockedQueue];
  for (let index = 0; index < 10; index++) await jobs.addJob(blockedQueue, "blocked", true);
  const runner = jobs.createRunner();
  const cronRun = runCronJobs(runner);
  await jobs.waitForStarts(concurrency);

  const otherQueues = QUEUES.filter((queue) => queue !== blockedQueue);
  for (const queue of otherQueues) await jobs.addJob(queue, queue);
  await getWorkerPool(runner).pollQueues();
  expect(jobs.startedLabels.slice(concurrency).sort()).toEqual(otherQueues.toSorted());

  jobs.unblock();
  await cronRun;
  expect(jobs.startedLabels).toHaveLength(13);
});

test("email, case checks and imports are in separate queues", ({ app }) => {
  const queues = Object.fromEntries(app.jobs.handlers.map(({ name, queue }) => [name, queue]));
  expect(queues).toMatchObject({
    letter: "notifications",
    appointment_mail: "notifications",
    case_mail: "notifications",
    case_check: "reconciliation",
    "import.step": "bulk",
  });
});

test("a renewed lease keeps a long job from other processes", async ({ jobs, db, clock }) => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  await jobs.addJob("bulk", "long", true);
  const running = getWorkerPool(jobs.createRunner()).pollQueues();
  await jobs.waitForStarts(1);
  for (let round = 0; round < 3; round++) {
    clock.advance(LEASE_MS - 1);
    vi.advanceTimersByTime(LEASE_RENEWAL_MS);
    const where = { runAt: new Date(clock.now() + LEASE_MS) };
    await waitUntil("the renewal", () => db.job.count({ where }));
    await getWorkerPool(jobs.createRunner()).pollQueues();
  }
  jobs.unblock();
  await running;
  expect(await db.job.findMany()).toMatchObject([{ state: "done", attempts: 1 }]);
});

test("neither a late renewal nor Retry restarts a running job", async ({ jobs, db, clock }) => {
  await jobs.addJob("payments", "long", true);
  await db.job.updateMany({ data: { lastError: "An earlier attempt failed" } });
  const pool = getWorkerPool(jobs.createRunner());
  const running = pool.pollQueues();
  await jobs.waitForStarts(1);
  await retryJobs({ db, actor: SYSTEM_ACTOR, now: clock.now() });
  await getWorkerPool(jobs.createRunner()).pollQueues();
  clock.advance(2 * LEASE_MS);
  await pool.pollQueues();
  jobs.unblock();
  await running;
  expect(jobs.startedLabels).toEqual(["long"]);
});

test("a job that keeps crashing its process fails, until retried", async ({ jobs, db, clock }) => {
  await jobs.addJob("bulk", "crashing");
  for (let count = 0; count < MAX_EXPIRED_LEASES; count++) await jobs.simulateCrash();
  await runCronJobs(jobs.createRunner());
  expect(jobs.startedLabels).toEqual([]);
  expect(await db.job.findMany()).toMatchObject([
    { state: "failed", attempts: MAX_EXPIRED_LEASES, lastError: expect.stringMatching(/stopped/) },
  ]);

  await retryJobs({ db, actor: SYSTEM_ACTOR, now: clock.now() });
  await runCronJobs(jobs.createRunner());
  expect(await db.job.findMany()).toMatchObject([{ state: "done" }]);
});

test("an interrupted attempt counts toward MAX_ATTEMPTS", async ({ jobs, db }) => {
  await jobs.addJob("bulk", "last");
  await db.job.updateMany({ data: { attempts: MAX_ATTEMPTS - 1 } });
  await jobs.simulateCrash();
  await runCronJobs(jobs.createRunner());
  expect(await db.job.findMany()).toMatchObject([{ state: "failed", attempts: MAX_ATTEMPTS }]);
});

test("jobs that were interrupted twice run one at a time", async ({ jobs, db }) => {
  for (const queue of QUEUES) await jobs.addJob(queue, queue, true);
  await jobs.simulateCrash();
  await jobs.simulateCrash();
  const runner = jobs.createRunner();
  const cronRun = runCronJobs(runner);
  await jobs.waitForStarts(1);
  await getWorkerPool(runner).pollQueues();
  expect(await db.job.count({ where: { attempts: 3 } })).toBe(1);
  jobs.unblock();
  await cronRun;
  expect(await db.job.count({ where: { state: "done" } })).toBe(QUEUES.length);
});

test("a periodic job that throws or hangs stops nothing else", async ({ jobs }) => {
  const throwing = vi.fn(() => Promise.reject(new Error("Periodic job failure")));
  const hanging = vi.fn(() => jobs.unblocked);
  const enqueuing = vi.fn(() => jobs.addJob("notifications", "enqueued"));
  const runner = jobs.createRunner([throwing, hanging, enqueuing]);
  await jobs.addJob("reconciliation", "waiting");
  const firstRun = createRequestRunner(runner)({ isWrite: true, startedAt: runner.clock() });
  await jobs.waitForStarts(1);
  await waitUntil(
    "the periodic jobs",
    () => enqueuing.mock.settledResults[0]?.type === "fulfilled",
  );

  // The cron reports the failure, after it has done the other work.
  await expect(runCronJobs(runner)).rejects.toThrow(/failed/);
  expect([throwing, hanging, enqueuing].map(({ mock }) => mock.calls.length)).toEqual([2, 1, 2]);
  jobs.unblock();
  await firstRun;
  expect(jobs.startedLabels.toSorted()).toEqual(["enqueued", "enqueued", "waiting"]);
});

test("one poll also runs a job that a job enqueues in another queue", async ({ jobs }) => {
  const runner = jobs.createRunner();
  const enqueuing = defineJobHandler(getJobType("payments"), () =>
    jobs.addJob("notifications", "receipt"),
  );
  await jobs.addJob("payments", "charge");
  const handlers = [enqueuing, ...runner.handlers];
  await getWorkerPool({ ...runner, handlers }).pollQueues();
  expect(jobs.startedLabels).toEqual(["receipt"]);
});
