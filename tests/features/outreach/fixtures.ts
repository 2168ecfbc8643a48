// The billing fixtures, with a fake jambonz and Studio API and a job runner.
import { updateOutreachSettings } from "@/lib/features/outreach/update-outreach-settings";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { HOUR_MS } from "@/lib/shared/time/units";
import { startFakeApi } from "@/tests/support/fake-api";
import { createTestApp } from "@/tests/support/fixtures";
import { EMAIL, PHONE, test as billingTest } from "../billing/fixtures";

export const test = billingTest
  .extend("api", () => startFakeApi())
  .extend("createApp", ({ app, api: { url } }) => () => {
    const ids = { accountSid: "acc", applicationSid: "app", agentId: "agent" };
    const jambonz = { url, apiKey: "key", from: "+16175550100", ...ids };
    return createTestApp({ ...app, jambonz, studioApi: { url, apiKey: "stk_1" } });
  })
  /**
   * Runs due jobs on two new applications, at `time` UTC (11:00 in New York) and after the call
   * jitter.
   */
  .extend("runJobsOn", ({ createApp, clock }) => async (date, time = "16:00") => {
    clock.set(`${date}T${time}Z`);
    for (const laterMs of [0, 2 * HOUR_MS]) {
      clock.advance(laterMs);
      await Promise.all([runDueJobs(createApp().jobs), runDueJobs(createApp().jobs)]);
    }
  })
  .extend(
    "updateSettings",
    ({ app, staff, clock }) =>
      (changes) =>
        updateOutreachSettings({ db: app.db, actor: staff, now: clock.now() }, changes),
  )
  .extend(
    "openOverdueAccount",
    ({ openAccount, clock }) =>
      (fields = {}) =>
        openAccount({
          email: EMAIL,
          phone: PHONE,
          dueDate: "2027-01-20",
          callConsentAt: new Date(clock.now()),
          ...fields,
        }),
  )
  .extend(
    "listOutcomes",
    ({ db }) =>
      async () =>
        (await db.outreachAttempt.findMany({ orderBy: { id: "asc" } })).map(
          ({ outcome, reason }) => (outcome === "skipped" ? reason : outcome),
        ),
  )
  .extend(
    "placeHold",
    ({ db, clock }) =>
      ({ id }, kind = "attorney") =>
        db.hold.create({
          data: { accountId: id, kind, reason: "Told us", placedAt: new Date(clock.now()) },
        }),
  )
  /** Three payments of 413.50, from 5 March. */
  .extend("plan", async ({ db, onCall }) => {
    await onCall.use("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-05" });
    const { id } = await db.paymentPlan.findFirstOrThrow();
    return { id, status: async () => (await db.paymentPlan.findUnique({ where: { id } })).status };
  });
