import { expect } from "vitest";
import { describeSessionEvent } from "@/app/_components/staff/describe-session-event";
import { describeIdentification } from "@/app/staff/approvals/[id]/_describe-identification";
import { createBillLinkPath, redeemBillLink } from "@/lib/features/billing";
import { loadApprovalEvidence } from "@/lib/features/reports";
import { findRequestExecutionId } from "@/lib/features/requests";
import { createBillLinkActor, createUserActor } from "@/lib/platform/auth/create-actor";
import { createNextAuthAdapter } from "@/lib/platform/auth/next-auth-adapter";
import { createSession } from "@/lib/platform/auth/session-token";
import { pruneExpiredRows } from "@/lib/platform/jobs/prune-expired-rows";
import { listSessionEvents } from "@/lib/runtime/session/list-session-events";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { EMAIL, PHONE, VALID_ANSWERS } from "../billing/fixtures";
import { bookCheckup } from "../booking/fixtures";
import { test as base } from "../payments/fixtures";

const BUSINESS = { timeZone: "UTC", country: "US" };

const test = base
  /** The evidence of the latest execution of `toolId`. */
  .extend("loadEvidence", ({ db, clock, staff }) => async (toolId) => {
    const { id } = await db.execution.findFirstOrThrow({
      where: { toolId },
      orderBy: { createdAt: "desc" },
    });
    return loadApprovalEvidence({ db, actor: staff, now: clock.now() }, id);
  })
  /** The identification lines, without their times. */
  .extend(
    "describeApprover",
    ({ loadEvidence }) =>
      async (toolId) =>
        describeIdentification((await loadEvidence(toolId)).approval, BUSINESS).map((line) =>
          line.replace(/, on .*/, ""),
        ),
  );

test("a payment's evidence has its terms, identification and chargeback, and survives pruning", async ({
  app,
  db,
  clock,
  account,
  signIn,
  stripe,
  deliverWebhooks,
  loadEvidence,
  describeApprover,
}) => {
  const { actor } = await signIn();
  await createSession(db, actor.id, "email_code", clock.now());
  const { id: sessionId } = await db.session.findFirstOrThrow();
  const user = createRuntimeClient(app.runtime, createUserActor({ ...actor, sessionId }));
  await user.invoke("verify_identity", VALID_ANSWERS);
  const prompt = await user.invoke("pay", { amount: 40 });
  stripe.completeCheckout((await user.confirm(prompt)).data.url);
  await deliverWebhooks();
  stripe.createDispute((await db.payment.findFirstOrThrow()).intentId);
  await deliverWebhooks();

  const evidence = await loadEvidence("pay");
  expect(evidence.approval).toMatchObject({
    state: "happened",
    channel: "web",
    records: [{ kind: "account", pageId: account.id }],
  });
  expect(evidence.approval.preview).toEqual(prompt.confirmation.preview);
  expect(evidence.payments.map(({ kind }) => kind)).toEqual(["checkout", "dispute"]);
  expect(await describeApprover("pay")).toEqual([
    `Signed in with a one-time code sent by email, as ${EMAIL}`,
    "Gave the last four digits of the account number and its ZIP code",
  ]);
  expect(await loadEvidence("verify_identity")).toBeNull();

  await pruneExpiredRows(db, clock.now() + 800 * DAY_MS);
  expect(await db.session.count()).toBe(0);
  expect(await loadEvidence("pay")).toEqual(evidence);

  await db.$executeRaw`UPDATE "Execution" SET identification = NULL`;
  expect(await describeApprover("pay")).toEqual(["Not recorded"]);
});

test("a caller's approval names the verification that matched", async ({
  account,
  call,
  db,
  describeApprover,
  clock,
}) => {
  const caller = await call({ number: PHONE });
  await caller.verify({ statement_code: account.claimCode });
  await caller.use("record_agreement", { plan: "3_payments" });
  const numberLine = "Phone number, as reported by the carrier: (617) 555-0101";
  expect(await describeApprover("record_agreement")).toEqual([
    numberLine,
    "Gave the statement code",
  ]);

  clock.advance(HOUR_MS);
  await caller.use("request_callback", { phone: PHONE, name: "Jordan Lee" });
  expect(await describeApprover("request_callback")).toEqual([
    numberLine,
    "No identity check was recorded",
  ]);

  const holder = await db.person.create({
    data: { name: "Jordan Lee", dateOfBirth: "1980-02-03" },
  });
  await db.account.update({ where: { id: account.id }, data: { zip: null, holderId: holder.id } });
  const secondCaller = await call({ number: PHONE });
  await secondCaller.verify({ ...VALID_ANSWERS, date_of_birth: "1980-02-03" });
  await secondCaller.use("pay", {});
  expect((await describeApprover("pay"))[1]).toMatch(/holder's date of birth$/);
});

test("a cancellation by phone records the number and date of birth check", async ({
  db,
  customer,
  call,
  describeApprover,
  loadEvidence,
}) => {
  const { reference } = await bookCheckup(await customer("Maria Diaz"));
  await db.person.updateMany({
    where: { name: "Maria Diaz" },
    data: { phone: PHONE, dateOfBirth: "1990-05-06" },
  });
  const caller = await call({ number: PHONE });
  await caller.use("verify_visit", { reference: "APT-WRONG", date_of_birth: "1990-05-06" });
  await caller.use("cancel_appointment", { appointment: reference });
  expect((await describeApprover("cancel_appointment"))[1]).toBe(
    "Used a phone number on file and gave the matching date of birth",
  );
  expect((await loadEvidence("cancel_appointment")).approval.records).toMatchObject([
    { name: "Maria Diaz" },
    { kind: "appointment" },
  ]);
});

test("an approval from a bill link names the fact that was checked", async ({
  app,
  db,
  clock,
  staff,
  account,
  describeApprover,
}) => {
  const token = createBillLinkPath(app.secret, account, "email", clock.now()).split("=")[1];
  const { data: cookie } = await redeemBillLink(
    { db, actor: staff, now: clock.now() },
    app.secret,
    { token, answer: PHONE },
  );
  const { user, session } = await createNextAuthAdapter(db).getSessionAndUser(cookie.token);
  const actor = createBillLinkActor({
    ...user,
    sessionId: session.id,
    expiresAt: cookie.expires.getTime(),
  });
  await createRuntimeClient(app.runtime, actor).complete("pay", { amount: 40 });
  expect(await describeApprover("pay")).toEqual([
    "Opened the account's private bill link and gave the phone number on file",
  ]);
});

test("an automatic payment's evidence includes its authorization, and the plan's lists it", async ({
  db,
  user,
  stripe,
  deliverWebhooks,
  advanceTime,
  loadEvidence,
}) => {
  await user.complete("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-20" });
  stripe.completeCheckout((await user.complete("start_autopay", {})).url);
  await deliverWebhooks();
  for (
    let count = 0;
    count < 60 && (await db.payment.count({ where: { kind: "autopay" } })) === 0;
    count++
  )
    await advanceTime(DAY_MS / 2);
  await deliverWebhooks();

  const { authorization } = await loadEvidence("autopay");
  expect(authorization.preview.autopay).toBe((await db.autopay.findFirstOrThrow()).consent.words);
  expect((await loadEvidence("record_agreement")).planEntries).toMatchObject([
    { amountMinor: -413_50 },
  ]);
});

test("a call's events are described without tool ids or error codes", async ({
  db,
  account,
  call,
}) => {
  const caller = await call({ number: account.phone });
  await caller.use("record_agreement", { plan: "3_payments" });
  await caller.verify();
  await caller.use("record_agreement", { plan: "3_payments" });
  const events = await listSessionEvents(db, [caller.actor.sessionId]);
  const descriptions = events.map((event, index) =>
    describeSessionEvent(event, events.slice(0, index)),
  );
  expect(descriptions[0]).toEqual({ title: "Asked for a payment plan before verifying" });
  expect(descriptions).toContainEqual({ title: "Asked for a payment plan", text: "Done." });
  expect(JSON.stringify(descriptions)).not.toContain("_");
});

test("each dispute references the approval that created it", async ({
  db,
  clock,
  user,
  account,
}) => {
  for (const amount of [10, 20]) {
    clock.advance(1000);
    await user.complete("record_dispute", { reason: `Charged ${amount} too much`, amount });
  }
  const orderBy = { createdAt: "asc" };
  const requests = await db.customerRequest.findMany({ where: { accountId: account.id }, orderBy });
  const executions = await db.execution.findMany({ where: { toolId: "record_dispute" }, orderBy });
  expect(requests).toHaveLength(2);
  expect(
    await Promise.all(requests.map((request) => findRequestExecutionId({ db }, request))),
  ).toEqual(executions.map(({ id }) => id));
});
