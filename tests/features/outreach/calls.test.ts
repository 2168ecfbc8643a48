import { describe, expect } from "vitest";
import { executeAgentTool } from "@/lib/channels/agent/execute-agent-tool";
import { callNotificationJob } from "@/lib/features/payments/notifications/payment-notifications";
import { createCallActor } from "@/lib/platform/auth/create-actor";
import { enqueueJob } from "@/lib/platform/jobs/job";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { connectStudio } from "@/tests/channels/studio/fixtures";
import { createJsonResponder, resetConnection } from "@/tests/support/fake-api";
import { PHONE, VALID_ANSWERS } from "../billing/fixtures";
import { test } from "./fixtures";

describe("a call", () => {
  const CALLS = "POST /v1/Accounts/acc/Calls";
  const daily = { placesCalls: true, overdueCallDays: [40, 41, 42, 43] };

  test("is tied to the account, and names no debt", async ({
    app,
    api,
    openOverdueAccount,
    addAccountsInZip,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    await openOverdueAccount();
    await addAccountsInZip(20);
    api.on(CALLS, createJsonResponder({ sid: "c1" }, 201));
    await updateSettings(daily);
    await runJobsOn("2027-03-01");
    expect(await listOutcomes()).toEqual(["dialled", "placed"]);
    expect(api.requests().map(({ body }) => body)).toEqual([
      {
        application_sid: "app",
        from: "+16175550100",
        to: { type: "phone", number: PHONE },
        tag: {
          agent_id: "agent",
          env_vars: { business_name: expect.any(String), customer_name: "Jordan Lee" },
        },
      },
    ]);
    const actor = createCallActor({ id: "c1", channel: "phone" });
    expect(
      await executeAgentTool(app, actor, app.catalog.tools.get("verify_identity"), VALID_ANSWERS),
    ).toMatchObject({ verified: true });
  });

  test("is retried after a rejection, and never after a lost reply", async ({
    api,
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    await openOverdueAccount();
    api.on(CALLS, createJsonResponder({}, 429), resetConnection);
    await updateSettings({ placesCalls: true });
    for (const day of ["01", "02", "03", "05"]) await runJobsOn(`2027-03-${day}`);
    expect(await listOutcomes()).toEqual(["dialled", "not_placed", "dialled", "unknown"]);
    await runJobsOn("2027-03-06");
    expect((await listOutcomes()).at(-1)).toBe("recent_conversation");
    expect(api.requests()).toHaveLength(2);
  });

  test("keeps to the owner's limit for a number that two accounts share", async ({
    db,
    api,
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    await openOverdueAccount();
    await openOverdueAccount({ number: "5555" });
    api.on(CALLS, ...["a", "b", "c"].map((sid) => createJsonResponder({ sid }, 201)));
    await updateSettings({ ...daily, callsPerWeek: 2 });
    for (const day of ["01", "02", "03"]) {
      await runJobsOn(`2027-03-${day}`);
      await db.call.updateMany({ data: { result: { answered_by: "no_answer" } } });
    }
    expect(api.requests()).toHaveLength(2);
    expect((await listOutcomes()).at(-1)).toBe("call_limit");
  });

  test.for([
    { source: "result", status: "busy", callCount: 2 },
    { source: "result", status: "failed", callCount: 2 },
    { source: "result", status: "no-answer", callCount: 2 },
    { source: "event", status: "busy", callCount: 2 },
    { source: "result", status: "completed", callCount: 1 },
  ])(
    "with $source status $status leads to $callCount calls in two days",
    async (
      { source, status, callCount },
      { app, api, openOverdueAccount, updateSettings, runJobsOn },
    ) => {
      await openOverdueAccount();
      api.on(CALLS, ...["a", "b"].map((sid) => createJsonResponder({ sid }, 201)));
      await updateSettings(daily);
      await runJobsOn("2027-03-01");
      const call = connectStudio(app)("a");
      await (source === "result"
        ? call.complete({ answered_by: "unknown", call_status: status })
        : call.event("call_end", { status }));
      await runJobsOn("2027-03-02");
      expect(api.requests()).toHaveLength(callCount);
    },
  );

  test("waits seven days after the customer called from another number", async ({
    api,
    openOverdueAccount,
    call,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    await openOverdueAccount();
    await (await call()).verify();
    api.on(CALLS, createJsonResponder({ sid: "c1" }, 201));
    await updateSettings({ placesCalls: true, overdueCallDays: [1] });
    for (const day of ["01", "07"]) await runJobsOn(`2027-03-${day}`);
    expect(await listOutcomes()).toEqual(["recent_conversation"]);
    await runJobsOn("2027-03-08");
    expect(api.requests()).toHaveLength(1);
  });
});

test("a notification reaches a live call after Studio's retry delay, and is dropped for other calls", async ({
  app,
  db,
  api,
  createApp,
  clock,
}) => {
  const enqueueNotification = (callId) =>
    enqueueJob(db, callNotificationJob, {
      subject: "p",
      payload: { callId, news: "Paid." },
      runAt: clock.now(),
    });
  await enqueueNotification("phone:live");
  await runDueJobs(app.jobs);
  api.on(
    "POST /v1/calls/live/actions",
    createJsonResponder({ error: { details: { retry_after_s: 20 } } }, 429),
    createJsonResponder({}, 202),
  );
  api.on("POST /v1/calls/over/actions", createJsonResponder({}, 409));
  for (const callId of ["phone:live", "phone:over", "mcp:x"]) await enqueueNotification(callId);
  for (const [laterMs, requests] of [
    [0, 2],
    [19_000, 2],
    [1000, 3],
  ]) {
    clock.advance(laterMs);
    await runDueJobs(createApp().jobs);
    expect(api.requests()).toHaveLength(requests);
  }
  expect(api.requests().at(-1)).toMatchObject({
    headers: { authorization: "Bearer stk_1" },
    body: { actions: { inject_context: "Paid.", generate_reply: true } },
  });
  expect(await db.job.count({ where: { state: { not: "done" } } })).toBe(0);
});
