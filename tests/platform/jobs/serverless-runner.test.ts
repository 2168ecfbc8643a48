import { expect } from "vitest";
import { z } from "zod";
import { defineJobHandler, enqueueJob } from "@/lib/platform/jobs/job";
import {
  createRequestRunner,
  JOB_BUDGET_MS,
  runCronJobs,
} from "@/lib/platform/jobs/serverless-runner";
import { SECOND_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test as base } from "@/tests/support/fixtures";

const sampleJob = {
  name: "chore",
  queue: "bulk",
  payload: z.object({ durationMs: z.number() }),
} as const;

const test = base.extend("host", ({ db, clock }) => {
  const counts = { jobs: 0, periodicJobs: 0 };
  const work = async ({ durationMs }) => void ((counts.jobs += 1), clock.advance(durationMs));
  const periodicJobs = [async () => void (counts.periodicJobs += 1)];
  const runner = {
    db,
    clock: clock.now,
    handlers: [defineJobHandler(sampleJob, work)],
    periodicJobs,
  };
  return {
    counts,
    runner,
    enqueue: (durationMs = 0) =>
      enqueueJob(db, sampleJob, { subject: "", payload: { durationMs }, runAt: 0 }),
    /** Simulates a new process. Returns a function that completes one request. */
    start() {
      const afterResponse = createRequestRunner({ ...runner });
      return (isWrite = false, startedAt = clock.now()) => afterResponse({ isWrite, startedAt });
    },
  };
});

test("every write polls for jobs, and reads poll once a second", async ({ host, clock }) => {
  const completeRequest = host.start();
  await completeRequest();
  await host.enqueue();
  await completeRequest();
  expect(host.counts.jobs).toBe(0);
  await completeRequest(true);
  expect(host.counts.jobs).toBe(1);
  await host.enqueue();
  clock.advance(SECOND_MS);
  await completeRequest();
  expect(host.counts.jobs).toBe(2);
});

test.runIf(isPostgresServer)(
  "one process of a burst runs the periodic jobs",
  async ({ host, clock }) => {
    const burst = () => Promise.all(Array.from({ length: 10 }, () => host.start()(true)));
    await burst();
    expect(host.counts.periodicJobs).toBe(1);
    clock.advance(5 * SECOND_MS);
    await burst();
    expect(host.counts.periodicJobs).toBe(2);
  },
);

test("no job starts after JOB_BUDGET_MS", async ({ host, clock }) => {
  await host.enqueue(JOB_BUDGET_MS + 1);
  await host.enqueue(JOB_BUDGET_MS + 1);
  await host.start()(true, clock.now() - JOB_BUDGET_MS - 1);
  expect(host.counts.jobs).toBe(0);
  await host.start()(true);
  expect(host.counts.jobs).toBe(1);
});

test("the cron runs the periodic jobs once, and queued jobs until JOB_BUDGET_MS", async ({
  host,
}) => {
  for (let count = 0; count < 5; count += 1) await host.enqueue();
  await runCronJobs(host.runner);
  expect(host.counts).toEqual({ periodicJobs: 1, jobs: 5 });

  for (let count = 0; count < 5; count += 1) await host.enqueue(JOB_BUDGET_MS + 1);
  await runCronJobs(host.runner);
  expect(host.counts.jobs).toBe(6);
});
