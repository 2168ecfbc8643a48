import { expect } from "vitest";
import { DEADLINE_GRACE_MS } from "@/lib/runtime/journal/await-execution";
import { DAY_MS } from "@/lib/shared/time/units";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { APPLE_INPUT, test, TIME_LIMIT_MS, UNCERTAIN } from "./fixtures";

const buildUncertainResult = ({ reference }) => ({
  error: { code: UNCERTAIN, details: { reference } },
});

const STATE_RESET_SCENARIOS = {
  cancel: ({ user }) => user.cancel().then(() => user),
  "the session's expiry": ({ user, advanceAndRunJobs }) =>
    advanceAndRunJobs(30 * DAY_MS).then(() => user),
  "a new sign-in": ({ otherDevice }, db) => db.runtimeSession.deleteMany().then(() => otherDevice),
  "a restart": ({ startRuntime }) => startRuntime().user,
  "a changed secret": ({ startRuntime }) => startRuntime({ secret: "another-secret" }).user,
  "a changed catalog": ({ startRuntime, app, shop }) =>
    startRuntime({ tools: [...app.catalog.tools.values(), shop.tools.branches] }).user,
};

test.for(Object.keys(STATE_RESET_SCENARIOS))("outlives %s", async (name, { setupShop, db }) => {
  const harness = await setupShop();
  const { preview } = await harness.deliver("reply_lost");
  const user = await STATE_RESET_SCENARIOS[name](harness, db);

  const blocked = buildUncertainResult(await harness.getLatestCase());
  expect(await user.confirm(preview)).toMatchObject(blocked);
  expect(await user.invoke("deliver", APPLE_INPUT)).toMatchObject(blocked);
  expect(await user.current()).toMatchObject(blocked);
  expect(harness.system.sends).toHaveLength(1);
});

test("is still checked and settled after its tool has been removed", async ({ setupShop }) => {
  const { deliver, startRuntime, getLatestCase } = await setupShop({ canLookUp: true });
  const { preview } = await deliver("reply_lost");
  const { user, advanceAndRunJobs } = startRuntime({ tools: [] });
  expect(await user.confirm(preview)).toMatchObject(buildUncertainResult(await getLatestCase()));

  await advanceAndRunJobs(DAY_MS);
  expect(getResultCode(await user.confirm(preview))).toBe("completed");
});

test("stays open when a changed secret cannot decrypt its request", async ({ setupShop }) => {
  const { deliver, startRuntime, getLatestCase } = await setupShop({
    canLookUp: true,
    settleMs: 0,
  });
  await deliver("request_lost");
  await startRuntime({ secret: "another-secret" }).advanceAndRunJobs(DAY_MS);
  expect(await getLatestCase()).toMatchObject({
    state: "open",
    lastCheckResult: "could_not_check",
  });
});

test("blocks a preview that another session already held", async ({ setupShop }) => {
  const { deliver, otherDevice, system, getLatestCase } = await setupShop();
  const earlierPreview = await otherDevice.invoke("deliver", APPLE_INPUT);
  await deliver("reply_lost");
  expect(await otherDevice.confirm(earlierPreview)).toMatchObject(
    buildUncertainResult(await getLatestCase()),
  );
  expect(system.sends).toHaveLength(1);
});

test("blocks a confirm that was waiting for the send", async ({ setupShop }) => {
  const { startBlockedDelivery, otherDevice, system, getLatestCase } = await setupShop();
  const earlierPreview = await otherDevice.invoke("deliver", APPLE_INPUT);
  const { result, release } = await startBlockedDelivery("reply_lost");
  const concurrentConfirm = otherDevice.confirm(earlierPreview);
  release();
  await result;
  expect(await concurrentConfirm).toMatchObject(buildUncertainResult(await getLatestCase()));
  expect(system.sends).toHaveLength(1);
});

test("leaves reads, other tools and other customers working", async ({ setupShop, db }) => {
  const { app, user, deliver } = await setupShop();
  await deliver("reply_lost");
  const { result } = await deliver(
    "accepted",
    createRuntimeClient(app.runtime, await createTestUser(db)),
  );
  expect(getResultCode(result)).toBe("completed");
  expect(getResultCode(await user.invoke("hours"))).toBe("completed");
  expect(getResultCode(await user.confirm(await user.invoke("gift", APPLE_INPUT)))).toBe(
    "completed",
  );
});

test("a claim past its deadline becomes one case, without a customer request", async ({
  setupShop,
  db,
}) => {
  const { startBlockedDelivery, advanceAndRunJobs, startRuntime } = await setupShop();
  await startBlockedDelivery("accepted");
  await advanceAndRunJobs(TIME_LIMIT_MS + DEADLINE_GRACE_MS);
  expect(await db.case.count()).toBe(0);

  await Promise.all([
    advanceAndRunJobs(1),
    startRuntime().advanceAndRunJobs(),
    startRuntime().advanceAndRunJobs(),
  ]);
  expect(await db.case.findMany()).toMatchObject([{ state: "open", customerName: "Jordan Lee" }]);
});

test("a repeat opens the case of an overdue claim itself", async ({ setupShop, clock }) => {
  const { user, startBlockedDelivery, getLatestCase } = await setupShop();
  const { preview } = await startBlockedDelivery("accepted");
  const repeat = user.confirm(preview);
  clock.advance(TIME_LIMIT_MS + DEADLINE_GRACE_MS + 1);
  expect(await repeat).toMatchObject(buildUncertainResult(await getLatestCase()));
});

test.for(["happened", "did_not_happen"])(
  "settling as %s makes older previews stale",
  async (outcome, { setupShop, clock }) => {
    const { deliver, otherDevice, resolve, system } = await setupShop();
    const earlierPreview = await otherDevice.invoke("deliver", APPLE_INPUT);
    await deliver("reply_lost");
    clock.advance(1);
    await resolve(outcome);

    expect(await otherDevice.confirm(earlierPreview)).toMatchObject({
      error: { code: "CONFIRMATION_STALE", details: { retry: { arguments: APPLE_INPUT } } },
    });
    expect(system.sends).toHaveLength(1);
    expect(getResultCode((await deliver("accepted", otherDevice)).result)).toBe("completed");
  },
);
