import { expect } from "vitest";
import { builtInSituations } from "@/lib/features/billing/built-in-situations";
import { endPaymentPlan } from "@/lib/features/billing/plans/plan-repository";
import { recordAgreementTool } from "@/lib/features/billing/tools/record-agreement";
import { verifyIdentityTool } from "@/lib/features/billing/tools/verify-identity";
import { claimAccount } from "@/lib/features/billing/verification/linked-accounts";
import { connectDatabase } from "@/lib/platform/db/client";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { isPostgresServer } from "@/tests/support/database";
import { startDatabaseProxy } from "@/tests/support/database-proxy";
import { createTestApp } from "@/tests/support/fixtures";
import { createCallClient, EMAIL, test } from "./fixtures";

const RECORD_AGREEMENT_TOOL = "record_agreement";
const THREE_PAYMENT_INPUT = { plan: "3_payments" };
const getInstallmentAmounts = ({ schedule }) => schedule.map(({ amount }) => amount);

test("a plan keeps its terms, time, channel and evidence", async ({ user, db, clock }) => {
  const input = {
    ...THREE_PAYMENT_INPUT,
    monthly_amount: "$450",
    first_payment_date: "2027-03-31",
  };
  const { reference } = await user.complete(RECORD_AGREEMENT_TOOL, input);
  const schedule = [
    { dueDate: "2027-03-31", amountMinor: 450_00 },
    { dueDate: "2027-04-30", amountMinor: 450_00 },
    { dueDate: "2027-05-31", amountMinor: 340_50 },
  ];
  expect(await db.paymentPlan.findUnique({ where: { reference } })).toMatchObject({
    ...{ status: "live", channel: "web", totalMinor: 1240_50, createdAt: new Date(clock.now()) },
    terms: { customer: "Jordan Lee", schedule },
    evidence: { actor: `user:${user.actor.id}`, sessionId: user.actor.sessionId },
  });
  expect(await db.installment.findMany({ orderBy: { number: "asc" } })).toMatchObject(schedule);
});

test("more than four payments are disclosed in the preview and the copy", async ({
  user,
  app,
  smtp,
}) => {
  expect(
    (await user.invoke(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)).confirmation.preview,
  ).not.toHaveProperty("apr");
  const preview = await user.invoke(RECORD_AGREEMENT_TOOL, { plan: "6_payments" });
  const { creditor, ...figures } = preview.confirmation.preview;
  expect(figures).toMatchObject({
    amount_financed: 1240.5,
    finance_charge: 0,
    apr: 0,
    total: 1240.5,
  });
  const { data } = await user.confirm(preview);
  await runDueJobs(app.jobs);
  expect(smtp.messages).toMatchObject([{ recipients: [EMAIL], subject: `Your copy: ${creditor}` }]);
  const labels = ["Creditor", "Amount financed", "Finance charge", "Annual percentage rate"];
  for (const part of [...labels, data.reference, "$1,240.50", "$206.75", "August 8, 2027"])
    expect(smtp.messages[0].text).toContain(part);
});

test("the copy goes to the signed-in customer if the account has no email", async ({
  openAccount,
  signIn,
  app,
  smtp,
  db,
  clock,
}) => {
  const { claimCode } = await openAccount();
  const user = await signIn("relative@example.com");
  await claimAccount({ db, actor: user.actor, now: clock.now() }, claimCode);
  await user.verify();
  await user.complete(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT);
  await runDueJobs(app.jobs);
  expect(smtp.messages).toMatchObject([{ recipients: ["relative@example.com"] }]);
});

test("a plan is made on what is left after payments", async ({ openAccount, post, call }) => {
  await post(await openAccount({ owes: 600_00 }), "payment", 150_00);
  const caller = await call();
  await caller.verify();
  expect(
    getInstallmentAmounts(await caller.use(RECORD_AGREEMENT_TOOL, { plan: "three payments" })),
  ).toEqual([150, 150, 150]);
});

test("yen have no decimals", async ({ openAccount, call, db }) => {
  await saveSettings(db, { currency: "JPY", minimumMonthlyMinor: 1000 });
  await openAccount({ owes: 5000 });
  const caller = await call();
  const { balance, offers } = await caller.verify();
  expect([balance, offers[0].description]).toEqual([5000, "payment in full: ¥5,000"]);
  expect(
    (await caller.use(RECORD_AGREEMENT_TOOL, { ...THREE_PAYMENT_INPUT, monthly_amount: 1700.5 }))
      .recorded,
  ).toBe(false);
  expect(
    getInstallmentAmounts(await caller.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)),
  ).toEqual([1667, 1667, 1666]);
});

test("an invalid plan gets a next step, and negotiation goes on", async ({ onCall }) => {
  for (const [input, expectedMessage] of [
    [{ plan: "6_payments", monthly_amount: 50 }, /\$206\.75.*hardship/],
    [{ plan: "12_payments" }, /isn't on offer/],
    [{ plan: "whenever" }, /Choose a plan/],
    [{ ...THREE_PAYMENT_INPUT, monthly_amount: -450 }, /Give an amount/],
    [{ ...THREE_PAYMENT_INPUT, first_payment_date: "2027-02-30" }, /real date/],
    [{ ...THREE_PAYMENT_INPUT, first_payment_date: "2027-02-28" }, /from today/],
  ]) {
    const rejection = { recorded: false, next_step: expect.stringMatching(expectedMessage) };
    expect(await onCall.use(RECORD_AGREEMENT_TOOL, input)).toEqual(rejection);
  }
  expect(
    (await onCall.use(RECORD_AGREEMENT_TOOL, { ...THREE_PAYMENT_INPUT, monthly_amount: 0 }))
      .recorded,
  ).toBe(true);
});

test("a changed balance gives a new preview", async ({ user, account, post, db }) => {
  const preview = await user.invoke(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT);
  await post(account, "payment", 40_50);
  const fresh = await user.confirm(preview);
  expect(fresh.message).toContain("changed");
  expect(getInstallmentAmounts(fresh.confirmation.preview)).toEqual([400, 400, 400]);
  expect(await db.paymentPlan.count()).toBe(0);
  expect((await user.confirm(fresh)).data.total).toBe(1200);
});

test("a changed balance gives a caller new offers", async ({ onCall, account, post }) => {
  await post(account, "fee", 19_50);
  expect(await onCall.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)).toMatchObject({
    recorded: false,
    balance: 1260,
  });
  expect(
    getInstallmentAmounts(await onCall.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)),
  ).toEqual([420, 420, 420]);
});

test("a change between freeze and apply is presented before a plan is recorded", async ({
  account,
  post,
  db,
  clock,
}) => {
  const fees = [19_50];
  async function freeze(...args) {
    const frozen = await recordAgreementTool.freeze(...args);
    if (fees.length > 0) await post(account, "fee", fees.pop());
    return frozen;
  }
  const tools = [verifyIdentityTool, { ...recordAgreementTool, freeze }];
  const catalog = createToolCatalog(tools, {}, builtInSituations);
  const caller = await createCallClient(createTestApp({ db, clock: clock.now, catalog }));
  await caller.verify();
  expect(await caller.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)).toEqual({
    recorded: false,
    next_step: expect.stringContaining("changed"),
  });
  expect(await caller.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)).toMatchObject({
    recorded: false,
    balance: 1260,
  });
  expect(await caller.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)).toMatchObject({
    recorded: true,
    total: 1260,
  });
});

test("repeats on a call get the first answer", async ({ onCall, db, timeline }) => {
  const [first, ...others] = await Promise.all(
    [1, 2, 3].map(() => onCall.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)),
  );
  others.push(
    await onCall.use(RECORD_AGREEMENT_TOOL, { plan: "3 payments", monthly_amount: null }),
  );
  expect(first.recorded).toBe(true);
  expect(others).toEqual([first, first, first]);
  expect((await onCall.use(RECORD_AGREEMENT_TOOL, { plan: "full" })).recorded).toBe(false);
  expect([await db.paymentPlan.count(), await db.job.count()]).toEqual([1, 1]);
  expect((await timeline(onCall)).filter((line) => line.startsWith("resolved"))).toHaveLength(1);
});

test.runIf(isPostgresServer)(
  "a web and a phone request that race record one plan",
  async ({ user, onCall, account, staff, db, clock }) => {
    for (let round = 1; round <= 4; round++) {
      await Promise.all([user.verify(), onCall.verify()]);
      const preview = await user.invoke(RECORD_AGREEMENT_TOOL, { plan: "full" });
      const requests = [
        () => user.confirm(preview),
        () => onCall.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT),
      ];
      const replies = await Promise.all(
        (round % 2 ? requests : requests.toReversed()).map((start) => start()),
      );
      expect(replies.filter((reply) => (reply.data ?? reply).recorded)).toHaveLength(1);
      expect(JSON.stringify(replies)).toContain("already has a plan");
      expect(await db.paymentPlan.count()).toBe(round);
      await endPaymentPlan({ db, actor: staff, now: clock.now() }, account.id, { status: "ended" });
    }
  },
);

test("the database rejects a second live plan", async ({ user, db }) => {
  await user.complete(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT);
  const data = { ...(await db.paymentPlan.findFirstOrThrow()), id: "other", reference: "AGR-2" };
  await expect(db.paymentPlan.create({ data })).rejects.toMatchObject({ code: "P2002" });
});

test("a call verifies in 8 statements and records in 14", async ({
  account,
  database,
  clock,
  onTestFinished,
}) => {
  const proxy = await startDatabaseProxy(database.url);
  const db = connectDatabase(proxy.url, 1);
  onTestFinished(() => db.$disconnect().finally(proxy.stop));
  const caller = await createCallClient(createTestApp({ db, clock: clock.now }), {
    number: account.phone,
  });
  expect((await proxy.recordStatements(() => caller.verify())).length).toBeLessThanOrEqual(8);
  expect(
    (await proxy.recordStatements(() => caller.use(RECORD_AGREEMENT_TOOL, THREE_PAYMENT_INPUT)))
      .length,
  ).toBeLessThanOrEqual(14);
  expect(await db.paymentPlan.count()).toBe(1);
});
