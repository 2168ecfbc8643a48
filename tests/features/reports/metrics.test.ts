import { expect } from "vitest";
import { collectMetrics } from "@/lib/features/reports/collect-metrics";
import { createCustomerRequest } from "@/lib/features/requests/create-customer-request";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "../billing/fixtures";
import { setupRemoteShop } from "../cases/fixtures";

const test = base.extend("scrape", ({ db, clock }) => async () => {
  const text = await collectMetrics({ db, now: clock.now() });
  const samples = [...text.matchAll(/^duebook_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
});

test("with nothing to report, every series is there and is zero", async ({ scrape }) => {
  const samples = await scrape();
  expect(new Set(Object.values(samples))).toEqual(new Set([0]));
  expect(samples).toMatchObject({
    'open_cases{kind="difference"}': 0,
    'unsettled_executions{state="pending"}': 0,
    'open_requests{kind="dispute"}': 0,
    job_lag_seconds: 0,
  });
});

test("a case is counted and ages until it is settled", async ({ db, clock, scrape }) => {
  const { app, deliver, resolve } = await setupRemoteShop({ db, clock });
  await deliver("reply_lost");
  clock.advance(MINUTE_MS);
  await deliver("reply_lost", createRuntimeClient(app.runtime, await createTestUser(db)));
  const getExpectedSeries = (count, ageSeconds) => ({
    'open_cases{kind="unknown_write"}': count,
    'open_cases{kind="difference"}': 0,
    'oldest_open_case_age_seconds{kind="unknown_write"}': ageSeconds,
    'unsettled_executions{state="unknown"}': count,
  });
  expect(await scrape()).toMatchObject(getExpectedSeries(2, 60));
  await resolve("happened");
  expect(await scrape()).toMatchObject(getExpectedSeries(1, 60));
});

test("lag is the longest wait of a job that is due", async ({ db, clock, scrape }) => {
  const addJob = (inMinutes, rest = {}) => {
    const runAt = new Date(clock.now() + inMinutes * MINUTE_MS);
    return db.job.create({ data: { type: "any", subject: "any", payload: {}, runAt, ...rest } });
  };
  await addJob(-60, { state: "done" });
  await addJob(-30, { state: "failed", lastError: "refused" });
  await addJob(5, { lastError: "refused" });
  expect(await scrape()).toMatchObject({ job_lag_seconds: 0, failing_jobs: 2 });
  await addJob(-1);
  await addJob(-2);
  expect(await scrape()).toMatchObject({ job_lag_seconds: 120, failing_jobs: 2 });
});

test("what is owed is split by state, in the major unit", async ({ openAccount, post, scrape }) => {
  const account = await openAccount({ owes: 100_50, dueDate: "2027-02-28" });
  await post(account, "charge", 900_00, { charge: { insuranceMinor: 720_00 } });
  expect(await scrape()).toMatchObject({
    'receivables{state="overdue"}': 100.5,
    'receivables{state="not_due"}': 180,
    'receivables{state="insurance"}': 720,
    stale_accounts: 0,
  });
});

test("a request is counted until it is closed", async ({ db, clock, scrape }) => {
  const fields = { kind: "callback", name: "Jo", details: "", channel: "web", actor: "jo" };
  await createCustomerRequest({ db, now: clock.now(), actor: SYSTEM_ACTOR }, fields);
  expect(await scrape()).toMatchObject({ 'open_requests{kind="callback"}': 1 });
  await db.customerRequest.updateMany({ data: { closedAt: new Date() } });
  expect(await scrape()).toMatchObject({ 'open_requests{kind="callback"}': 0 });
});
