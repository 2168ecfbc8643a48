import { expect } from "vitest";
import { DEADLINE_GRACE_MS } from "@/lib/runtime/journal/await-execution";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { test, TIME_LIMIT_MS, UNCERTAIN } from "./fixtures";

const RESEND_OPTIONS = { resendWithinMs: HOUR_MS };

/** Starts a check, and returns while the result of its `call` is blocked. */
async function startBlockedCheck({ system, check }, call) {
  const { reached, release } = system.hold(call);
  const checking = check();
  await reached;
  return () => {
    release();
    return checking;
  };
}

test("sends the identical request with the same key, and a success settles", async ({
  setupShop,
}) => {
  const { user, shop, deliver, advanceAndRunJobs, system } = await setupShop(RESEND_OPTIONS);
  await deliver("reply_lost");
  shop.price = 99;
  system.scenario = "accepted";
  await advanceAndRunJobs(5 * SECOND_MS);

  const [first, second] = system.sends;
  expect(second).toEqual({ ...first, deadlineAt: first.deadlineAt + 5 * SECOND_MS });
  expect(getResultCode(await user.current())).toBe("completed");
});

test.for(["refused", "unreachable", "sold_out", "request_lost"])(
  "a resend that is %s leaves it unknown",
  async (scenario, { setupShop }) => {
    const { user, deliver, check, system } = await setupShop(RESEND_OPTIONS);
    const { preview } = await deliver("reply_lost");
    system.scenario = scenario;
    await check();
    expect(system.sends).toHaveLength(2);
    expect(getResultCode(await user.confirm(preview))).toBe(UNCERTAIN);
  },
);

test("does not resend unless the send would end within the window", async ({
  setupShop,
  clock,
}) => {
  const { deliver, check, system } = await setupShop(RESEND_OPTIONS);
  await deliver("request_lost");
  clock.advance(HOUR_MS - TIME_LIMIT_MS);
  await check();
  clock.advance(1);
  await check();
  expect(system.sends).toHaveLength(2);
});

test.for(["happened", "did_not_happen"])(
  "never resends once settled as %s, even if reopened",
  async (outcome, { setupShop }) => {
    const { deliver, resolve, reopen, check, advanceAndRunJobs, system } =
      await setupShop(RESEND_OPTIONS);
    await deliver("request_lost");
    await resolve(outcome);
    await check();
    await reopen();
    await check();
    await advanceAndRunJobs(MINUTE_MS);
    expect(system.sends).toHaveLength(1);
  },
);

test("a decision made during a look-up stops the resend that would follow", async ({
  setupShop,
}) => {
  const harness = await setupShop({ ...RESEND_OPTIONS, canLookUp: true });
  await harness.deliver("request_lost");
  const finish = await startBlockedCheck(harness, "lookUp");
  expect(await harness.resolve("did_not_happen")).toEqual({ ok: true, data: null });
  await finish();
  expect(harness.system.sends).toHaveLength(1);
});

test("a resend invalidates a concurrent not_found", async ({ setupShop, clock }) => {
  const harness = await setupShop({ ...RESEND_OPTIONS, canLookUp: true, settleMs: MINUTE_MS });
  await harness.deliver("request_lost");
  clock.advance(2 * MINUTE_MS);
  const finish = await startBlockedCheck(harness, "lookUp");
  Object.assign(harness.system, { scenario: "reply_lost", isLookupAvailable: false });
  await harness.check();
  await finish();
  expect(harness.system.written.size).toBe(1);
  expect((await harness.getLatestCase()).state).toBe("open");
});

test("a resend invalidates the version that staff loaded", async ({ setupShop }) => {
  const { deliver, check, resolve, system, getLatestCase } = await setupShop(RESEND_OPTIONS);
  await deliver("request_lost");
  const { version } = await getLatestCase();
  system.scenario = "reply_lost";
  await check();
  expect(await resolve("did_not_happen", { version })).toMatchObject({
    error: { code: "CASE_CHANGED" },
  });
  expect((await getLatestCase()).state).toBe("open");
});

test("neither a decision nor a second resend runs while a resend is in flight", async ({
  setupShop,
}) => {
  const harness = await setupShop(RESEND_OPTIONS);
  await harness.deliver("request_lost");
  const finish = await startBlockedCheck(harness, "send");
  await harness.check();
  expect(await harness.resolve("did_not_happen")).toMatchObject({
    error: { code: "SEND_IN_FLIGHT" },
  });
  expect(harness.system.sends).toHaveLength(2);

  await finish();
  expect(await harness.resolve("did_not_happen")).toEqual({ ok: true, data: null });
});

test("a resend whose server crashed is on the timeline, and blocks only until its deadline", async ({
  setupShop,
  clock,
}) => {
  const harness = await setupShop({ ...RESEND_OPTIONS, canLookUp: true });
  await harness.deliver("request_lost");
  await startBlockedCheck(harness, "send");
  clock.advance(TIME_LIMIT_MS + DEADLINE_GRACE_MS);
  expect(await harness.listTimelineKinds()).toContain("resent");
  expect((await harness.getLatestCase()).lastCheckResult).toBe("could_not_check");
  expect(await harness.resolve("happened")).toEqual({ ok: true, data: null });
});
