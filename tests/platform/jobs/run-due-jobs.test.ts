import { expect } from "vitest";
import { z } from "zod";
import { QueryTimeoutError } from "@/lib/platform/db/timeout-pool";
import { runTransaction } from "@/lib/platform/db/transaction";
import { defineJobHandler, enqueueJob, getJobStatus } from "@/lib/platform/jobs/job";
import { LEASE_MS } from "@/lib/platform/jobs/job-lease";
import { MAX_ATTEMPTS, runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { HOUR_MS, SECOND_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test as base } from "@/tests/support/fixtures";
import { waitUntil } from "@/tests/support/wait-until";

const sampleJob = {
  name: "chore",
  queue: "bulk",
  payload: z.object({ number: z.number() }),
} as const;
const failJob = () => Promise.reject(new Error("Not today"));

const test = base.extend("jobs", ({ db, clock }) => {
  const completedNumbers = [];
  const record = async ({ number }) => void completedNumbers.push(number);
  return {
    completedNumbers,
    enqueue: (number, { delayMs = 0, type = sampleJob, tx = db } = {}) =>
      enqueueJob(tx, type, {
        subject: `${number}`,
        payload: { number },
        runAt: clock.now() + delayMs,
      }),
    run: (work = record) =>
      runDueJobs({ db, clock: clock.now, handlers: [defineJobHandler(sampleJob, work)] }),
    getStatus: (number) => getJobStatus(db, sampleJob, `${number}`),
  };
});

test("jobs run once, when they are due", async ({ jobs, clock }) => {
  await jobs.enqueue(2, { delayMs: HOUR_MS });
  await jobs.enqueue(1);
  await jobs.run();
  expect(jobs.completedNumbers).toEqual([1]);
  clock.advance(HOUR_MS);
  await jobs.run();
  expect(jobs.completedNumbers).toEqual([1, 2]);
});

test("a job is rolled back with the transaction that caused it", async ({ jobs, db }) => {
  await runTransaction(db, async (tx, rollback) => rollback(await jobs.enqueue(1, { tx })));
  expect(await jobs.getStatus(1)).toBeNull();
});

test("a failing job blocks no other job, and backs off exponentially", async ({
  jobs,
  db,
  clock,
}) => {
  await jobs.enqueue(1);
  await jobs.enqueue(2);
  const delaysMs = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    await jobs.run(async ({ number }) => number === 1 && failJob());
    const { runAt } = await db.job.findFirstOrThrow({ where: { subject: "1" } });
    delaysMs.push(runAt.getTime() - clock.now());
    clock.advance(delaysMs.at(-1));
  }
  expect(delaysMs).toEqual([5 * SECOND_MS, 10 * SECOND_MS, 20 * SECOND_MS]);
  expect([await jobs.getStatus(1), await jobs.getStatus(2)]).toEqual(["retrying", "done"]);
});

test("a job fails with its last error after MAX_ATTEMPTS", async ({ jobs, db, clock }) => {
  await jobs.enqueue(1);
  await db.job.updateMany({ data: { attempts: MAX_ATTEMPTS - 1 } });
  await jobs.run(failJob);
  clock.advance(2 * HOUR_MS);
  await jobs.run();
  expect(await db.job.findMany()).toMatchObject([{ state: "failed", lastError: "Not today" }]);
});

test("a job of an unknown type is left for a newer server", async ({ jobs, db }) => {
  await jobs.enqueue(1, { type: { ...sampleJob, name: "newer" } });
  await jobs.run();
  expect(await db.job.findMany()).toMatchObject([{ state: "queued", attempts: 0 }]);
});

test("a stalled runner's job is claimed again when its lease expires", async ({ jobs, clock }) => {
  await jobs.enqueue(1);
  let rejectJob;
  const stalled = jobs.run(() => new Promise((_, reject) => (rejectJob = reject)));
  await waitUntil("the first runner to start", () => rejectJob);

  clock.advance(LEASE_MS - 1);
  await jobs.run();
  expect(jobs.completedNumbers).toEqual([]);
  clock.advance(1);
  await jobs.run();
  expect(jobs.completedNumbers).toEqual([1]);

  rejectJob(new Error("Too late"));
  await stalled;
  expect(await jobs.getStatus(1)).toBe("done");
});

test.runIf(isPostgresServer)("concurrent runners run each job once", async ({ jobs }) => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  for (const number of numbers) await jobs.enqueue(number);
  await Promise.all([jobs.run(), jobs.run(), jobs.run()]);
  expect(jobs.completedNumbers.sort((one, other) => one - other)).toEqual(numbers);
});

test("a finished job does not run again after its lease release times out", async ({
  jobs,
  db,
  clock,
}) => {
  let remainingTimeouts = 2;
  const updateMany = ({ args, query }) =>
    remainingTimeouts-- > 0 ? Promise.reject(new QueryTimeoutError(100)) : query(args);
  const failingDb = db.$extends({ query: { job: { updateMany } } });
  let runCount = 0;
  const handlers = [defineJobHandler(sampleJob, async () => void (runCount += 1))];
  await jobs.enqueue(1);
  await runDueJobs({ db: failingDb, clock: clock.now, handlers });
  clock.advance(LEASE_MS);
  await runDueJobs({ db, clock: clock.now, handlers });
  expect({ runCount, remainingTimeouts }).toEqual({ runCount: 1, remainingTimeouts: -1 });
  expect(await db.job.findMany()).toMatchObject([{ state: "done", attempts: 1, isLeased: false }]);
});
