import { expect } from "vitest";
import { withExecutionCaseLock } from "@/lib/features/cases/execute-case-command";
import { storeEvidence } from "@/lib/features/cases/reconciliation/evaluate-evidence";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { RECEIPT } from "./fake-remote-system";
import { APPLE_INPUT, test, UNCERTAIN } from "./fixtures";

/** Simulates a crash between `storeEvidence` and `evaluateEvidence`. */
async function storeEvidenceWithoutEvaluating({ app, getLatestCase }, output = RECEIPT) {
  await withExecutionCaseLock(app, (await getLatestCase()).id, (locked) =>
    storeEvidence(locked, output),
  );
}

test.for([
  ["accepted", "happened", "completed"],
  ["sold_out", "open", UNCERTAIN],
])("a late reply of %s leaves the case %s", async ([scenario, state, outcome], { setupShop }) => {
  const { startBlockedDelivery, advanceAndRunJobs, getLatestCase, listTimelineKinds } =
    await setupShop();
  const { result, release } = await startBlockedDelivery(scenario);
  await advanceAndRunJobs(MINUTE_MS);
  release();
  expect(getResultCode(await result)).toBe(outcome);
  expect((await getLatestCase()).state).toBe(state);
  expect(await listTimelineKinds()).toContain("late_reply");
});

test("a late success reopens a case that was settled the other way", async ({ setupShop }) => {
  const { startBlockedDelivery, advanceAndRunJobs, resolve, getLatestCase } = await setupShop();
  const { result, release } = await startBlockedDelivery("accepted");
  await advanceAndRunJobs(MINUTE_MS);
  await resolve("did_not_happen");
  release();
  expect(getResultCode(await result)).toBe(UNCERTAIN);
  expect(await getLatestCase()).toMatchObject({
    state: "open",
    urgency: "reopened",
    evidence: RECEIPT,
  });
});

test("stored evidence invalidates the loaded version, and settles without a further check", async ({
  setupShop,
}) => {
  const harness = await setupShop();
  await harness.deliver("reply_lost");
  const { version } = await harness.getLatestCase();
  await storeEvidenceWithoutEvaluating(harness);
  expect(await harness.resolve("did_not_happen", { version })).toMatchObject({
    error: { code: "CASE_CHANGED" },
  });
  await harness.advanceAndRunJobs();
  expect((await harness.getLatestCase()).state).toBe("happened");
});

test("stored evidence reopens without a further check", async ({ setupShop }) => {
  const harness = await setupShop();
  await harness.deliver("reply_lost");
  await harness.resolve("did_not_happen");
  await storeEvidenceWithoutEvaluating(harness);
  await harness.advanceAndRunJobs();
  expect((await harness.getLatestCase()).state).toBe("open");
});

test("stored evidence overrides a later not_found", async ({ setupShop, clock }) => {
  const harness = await setupShop({ canLookUp: true, settleMs: 0 });
  await harness.deliver("request_lost");
  await storeEvidenceWithoutEvaluating(harness);
  clock.advance(MINUTE_MS);
  await harness.check();
  await harness.advanceAndRunJobs();
  expect((await harness.getLatestCase()).state).toBe("happened");
  expect(await harness.listTimelineKinds()).not.toContain("reopened");
});

test("evidence may hold any character", async ({ setupShop }) => {
  const harness = await setupShop();
  await harness.deliver("reply_lost");
  const data = { note: "a\u0000b \ud800" };
  await storeEvidenceWithoutEvaluating(harness, { ok: true, data });
  await harness.advanceAndRunJobs();
  expect(await harness.user.current()).toMatchObject({ status: "completed", data });
});

test("a write found after did not happen blocks again, until a person decides", async ({
  setupShop,
}) => {
  const { user, deliver, resolve, advanceAndRunJobs, getLatestCase } = await setupShop({
    canLookUp: true,
  });
  const { preview } = await deliver("reply_lost");
  await resolve("did_not_happen");
  await advanceAndRunJobs(MINUTE_MS);
  await advanceAndRunJobs(DAY_MS);
  expect(await getLatestCase()).toMatchObject({ state: "open", urgency: "reopened" });
  expect(getResultCode(await user.confirm(preview))).toBe(UNCERTAIN);
  expect(getResultCode(await user.invoke("deliver", APPLE_INPUT))).toBe(UNCERTAIN);

  await resolve("happened");
  expect(await user.confirm(preview)).toMatchObject({ status: "completed", data: RECEIPT.data });
});

test("a proven absence reopens a case that staff said had happened", async ({
  setupShop,
  clock,
}) => {
  const { deliver, resolve, check, getLatestCase } = await setupShop({
    canLookUp: true,
    settleMs: 0,
  });
  await deliver("request_lost");
  await resolve("happened");
  clock.advance(MINUTE_MS);
  await check();
  expect(await getLatestCase()).toMatchObject({ state: "open", urgency: "reopened" });
});

test("overruled evidence does not reopen, but new evidence does", async ({ setupShop }) => {
  const harness = await setupShop();
  await harness.deliver("reply_lost");
  await storeEvidenceWithoutEvaluating(harness);
  await harness.resolve("did_not_happen");
  await storeEvidenceWithoutEvaluating(harness);
  await harness.advanceAndRunJobs();
  expect((await harness.getLatestCase()).state).toBe("did_not_happen");

  await storeEvidenceWithoutEvaluating(harness, { ...RECEIPT, data: { order: "another" } });
  await harness.advanceAndRunJobs();
  expect((await harness.getLatestCase()).state).toBe("open");
});
