import { expect } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { RECEIPT } from "./fake-remote-system";
import { test, TIME_LIMIT_MS } from "./fixtures";

const CONCLUSIVE_LOOKUP_OPTIONS = { canLookUp: true, settleMs: MINUTE_MS };

test("checks after 5 s, 30 s, 5 min, 1 h and then daily, and elapsed time settles nothing", async ({
  setupShop,
}) => {
  const { deliver, advanceAndRunJobs, system, getLatestCase } = await setupShop({
    canLookUp: true,
  });
  await deliver("request_lost");
  const delaysMs = [5 * SECOND_MS, 30 * SECOND_MS, 5 * MINUTE_MS, HOUR_MS, DAY_MS, DAY_MS];
  for (const [done, delayMs] of delaysMs.entries()) {
    await advanceAndRunJobs(delayMs - 1);
    expect(system.lookUps).toHaveLength(done);
    await advanceAndRunJobs(1);
    expect(system.lookUps).toHaveLength(done + 1);
  }
  expect(await getLatestCase()).toMatchObject({ state: "open", lastCheckResult: "not_found" });
  expect(system.sends).toHaveLength(1);
});

test("a tool that declares no check needs staff immediately", async ({ setupShop }) => {
  const { deliver, check, advanceAndRunJobs, system, getLatestCase } = await setupShop();
  await deliver("reply_lost");
  expect(await getLatestCase()).toMatchObject({ urgency: "needs_person", nextCheckAt: null });
  await check();
  await advanceAndRunJobs(DAY_MS);
  expect([system.sends.length, system.lookUps.length]).toEqual([1, 0]);
});

test("a write that is found gives the customer its result, and checks end", async ({
  setupShop,
}) => {
  const { user, deliver, advanceAndRunJobs, system, getLatestCase } =
    await setupShop(CONCLUSIVE_LOOKUP_OPTIONS);
  await deliver("reply_lost");
  await advanceAndRunJobs(5 * SECOND_MS);
  expect(await getLatestCase()).toMatchObject({ state: "happened", settledBy: null });
  expect(await user.current()).toMatchObject({ status: "completed", data: RECEIPT.data });

  await advanceAndRunJobs(DAY_MS);
  expect(system.lookUps).toEqual([system.sends[0].key]);
});

test("not found means did not happen only from settle_ms after the deadline", async ({
  setupShop,
  clock,
}) => {
  const { user, deliver, check, getLatestCase } = await setupShop(CONCLUSIVE_LOOKUP_OPTIONS);
  const { preview } = await deliver("request_lost");
  clock.advance(TIME_LIMIT_MS + MINUTE_MS - 1);
  await check();
  expect((await getLatestCase()).state).toBe("open");

  clock.advance(1);
  await check();
  expect((await getLatestCase()).state).toBe("did_not_happen");
  expect(getResultCode(await user.confirm(preview))).toBe("TOOL_REJECTED");
});

test("a slow lookup is evaluated by its start time", async ({ setupShop, clock }) => {
  const { deliver, check, system, getLatestCase } = await setupShop(CONCLUSIVE_LOOKUP_OPTIONS);
  await deliver("request_lost");
  const { reached, release } = system.hold("lookUp");
  const checking = check();
  await reached;
  clock.advance(HOUR_MS);
  release();
  await checking;
  expect((await getLatestCase()).state).toBe("open");
});

test("could_not_check is not treated as not_found", async ({ setupShop }) => {
  const { deliver, advanceAndRunJobs, system, getLatestCase } =
    await setupShop(CONCLUSIVE_LOOKUP_OPTIONS);
  await deliver("request_lost");
  system.isLookupAvailable = false;
  await advanceAndRunJobs(DAY_MS);
  expect(await getLatestCase()).toMatchObject({
    state: "open",
    lastCheckResult: "could_not_check",
  });
});

test("look-ups go on for a day after staff say that it did not happen", async ({
  setupShop,
  clock,
}) => {
  const { deliver, resolve, advanceAndRunJobs, system, getLatestCase } = await setupShop({
    canLookUp: true,
  });
  await deliver("request_lost");
  await resolve("did_not_happen");
  for (const delayMs of [5 * SECOND_MS, 30 * SECOND_MS, 5 * MINUTE_MS, HOUR_MS, DAY_MS])
    await advanceAndRunJobs(delayMs);
  const lastCheckedAt = new Date(clock.now());

  await advanceAndRunJobs(7 * DAY_MS);
  expect(system.lookUps).toHaveLength(5);
  expect(await getLatestCase()).toMatchObject({
    state: "did_not_happen",
    lastCheckedAt,
    nextCheckAt: null,
  });
});
