import { expect } from "vitest";
import { getAccountWithSettings } from "@/lib/features/billing/accounts/account-snapshot";
import { placeHold } from "@/lib/features/billing/holds/hold-repository";
import { endPaymentPlan } from "@/lib/features/billing/plans/plan-repository";
import { getAccountState } from "@/lib/features/billing/state/account-state";
import { findAutopay } from "@/lib/features/payments/payment-queries";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { runSql } from "@/tests/support/database";
import { getResultCode } from "@/tests/support/runtime-client";
import { EMAIL, PHONE } from "../billing/fixtures";
import { test as base } from "./fixtures";

const CONFIRM_INTENT_PATTERN = /confirm$/;
const NOTICE_HEADING = "Your next payment";
const buildCardDecline = (code, overrides = {}) => ({
  code: "card_declined",
  decline_code: code,
  ...overrides,
});
const formatMonthDay = (ms) => new Date(ms).toISOString().slice(5, 10);

const test = base
  .extend("account", ({ openAccount }) => openAccount({ owes: 600_00, email: EMAIL, phone: PHONE }))
  /** Of 600, 150 is paid. The rest is due in three, from 31 March. */
  .extend("plan", async ({ user, completePayment, clock }) => {
    clock.set("2027-03-01T12:00:01Z");
    await completePayment({ amount: 150 });
    clock.advance(1);
    return user.complete("record_agreement", {
      plan: "3_payments",
      first_payment_date: "2027-03-31",
    });
  })
  /** Verifies the user again, then completes `tool`. */
  .extend("completeTool", ({ user }) => async (tool, input = {}) => {
    await user.verify();
    return user.complete(tool, input);
  })
  .extend("saveCard", ({ completeTool, stripe, deliverWebhooks }) => async (last4 = "4242") => {
    stripe.completeCheckout((await completeTool("start_autopay")).url, { last4 });
    await deliverWebhooks();
  })
  /** Autopay is on. `runUntil(day)` runs each job at its `runAt`, through that day of 2027. */
  .extend("autopay", async ({ plan, saveCard, app, db, clock, stripe, account }) => {
    await saveCard();
    return {
      plan,
      getState: async () => (await findAutopay(db, account.id)).state,
      listCharges: () =>
        stripe
          .listCharges()
          .slice(1)
          .map(({ created, amount }) => `${formatMonthDay(created * 1000)} ${amount / 100}`),
      countAttempts: () => stripe.calls.filter((call) => CONFIRM_INTENT_PATTERN.test(call)).length,
      async runUntil(day) {
        const end = new Date(`2027-${day}T23:00:00Z`);
        const where = {
          state: "queued",
          runAt: { lte: end },
          type: { in: app.jobs.handlers.map(({ name }) => name) },
        };
        for (let job; (job = await db.job.findFirst({ where, orderBy: { runAt: "asc" } }));) {
          clock.advance(Math.max(0, job.runAt.getTime() - clock.now()));
          await runDueJobs({ ...app.jobs, periodicJobs: [] });
        }
        clock.set(end.toISOString());
      },
    };
  });

test("a plan is charged on its dates, with consent kept and ten days' notice", async ({
  autopay,
  db,
  outbox,
  getBalance,
}) => {
  const { consent } = await db.autopay.findFirst();
  expect(consent.words).toContain(autopay.plan.reference);
  expect(outbox.findByHeading("Autopay is on")[0].paragraphs).toContain(consent.words);
  await autopay.runUntil("05-31");
  expect(autopay.listCharges()).toEqual(["03-31 150", "04-30 150", "05-31 150"]);
  expect(outbox.findByHeading(NOTICE_HEADING).map(({ at }) => formatMonthDay(at))).toEqual([
    "03-21",
    "04-20",
    "05-21",
  ]);
  expect([await getBalance(), await autopay.getState()]).toEqual([0, "stopped"]);
});

test("a charge waits while an import is publishing", async ({ autopay, app, db, clock }) => {
  await autopay.runUntil("03-30");
  const data = {
    kind: "accounts",
    state: "importing",
    sequence: 1,
    fileName: "a.csv",
    options: {},
  };
  await db.import.create({ data: { ...data, createdAt: new Date(clock.now()) } });
  clock.set("2027-03-31T20:00:00Z");
  await runDueJobs(app.jobs);
  expect(autopay.listCharges()).toEqual([]);
  await db.import.updateMany({ data: { state: "done" } });
  await autopay.runUntil("03-31");
  expect(autopay.listCharges()).toEqual(["03-31 150"]);
});

test("consent is never taken by voice, or without a plan", async ({ user, onCall, stripe }) => {
  expect(getResultCode(await user.invoke("start_autopay", {}))).toBe("TOOL_REJECTED");
  await user.complete("record_agreement", { plan: "3_payments" });
  expect((await onCall.use("pay", { autopay: true })).link_sent).toBe(false);
  expect(stripe.calls).toEqual([]);
});

test("due on the 1st and run on the 3rd, the next is still the 1st", async ({
  user,
  completePayment,
  clock,
  advanceTime,
  stripe,
  db,
}) => {
  await user.complete("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-01" });
  clock.advance(1);
  await completePayment({ autopay: true });
  for (const day of ["03-22", "04-03", "04-04", "04-21"])
    await advanceTime(Date.parse(`2027-${day}T16:00Z`) - clock.now());
  expect(stripe.listCharges().map(({ created }) => formatMonthDay(created * 1000))).toEqual([
    "03-01",
    "04-03",
  ]);
  expect((await db.autopay.findFirst()).notice).toMatchObject({ chargeOn: "2027-05-01" });
});

test("at 18:00 in Los Angeles on its due date, an installment is not overdue", async ({
  plan,
  db,
  account,
}) => {
  const snapshot = await getAccountWithSettings(db, account.id);
  const today = getLocalDate(Date.parse("2027-03-31T18:00-07:00"), "America/Los_Angeles");
  expect(plan.schedule.map(({ amount }) => amount)).toEqual([150, 150, 150]);
  expect(getAccountState(snapshot.account, today).plan.installments[0]).toMatchObject({
    dueDate: "2027-03-31",
    state: "due",
  });
});

test("a changed amount waits for ten days' notice", async ({ autopay, post, account }) => {
  await autopay.runUntil("03-29");
  await post(account, "payment", 50_00, { effectiveDate: "2027-03-29" });
  await autopay.runUntil("04-10");
  expect(autopay.listCharges()).toEqual(["04-10 100"]);
});

test("an amount that returns to the full installment waits for ten days' notice", async ({
  autopay,
  post,
  account,
  db,
}) => {
  await post(account, "payment", 50_00, { sourceKey: "check", effectiveDate: "2027-03-01" });
  await autopay.runUntil("03-29");
  const { id } = await db.ledgerEntry.findUnique({ where: { sourceKey: "check" } });
  await post(account, "payment", 50_00, { correctsId: id });
  await autopay.runUntil("04-10");
  expect(autopay.listCharges()).toEqual(["04-10 150"]);
});

test("a soft decline is tried four times, three days apart", async ({ autopay, stripe, clock }) => {
  const days = [];
  stripe.getDecline = () => (
    days.push(formatMonthDay(clock.now())),
    buildCardDecline("insufficient_funds")
  );
  await autopay.runUntil("04-20");
  expect([days, await autopay.getState()]).toEqual([
    ["03-31", "04-03", "04-06", "04-09"],
    "needs_card",
  ]);
  expect(
    new Set(
      stripe
        .listObjects("payment_intent")
        .slice(1)
        .map(({ status }) => status),
    ),
  ).toEqual(new Set(["canceled"]));
});

test.for([
  ["a hard decline", buildCardDecline("stolen_card")],
  [
    "a demand to authenticate",
    buildCardDecline("authentication_required", { code: "authentication_required" }),
  ],
  ["advice not to retry", buildCardDecline("do_not_honor", { advice_code: "do_not_try_again" })],
  ["a hard decline whose cancellation is lost", buildCardDecline("stolen_card"), /cancel$/],
])(
  "%s is never retried, and a new card takes over",
  async ([, error, lostCallPattern], { autopay, stripe, outbox, saveCard }) => {
    stripe.getDecline = () => error;
    if (lostCallPattern) stripe.injectFault(lostCallPattern, "lost_reply");
    await autopay.runUntil("04-04");
    expect([autopay.countAttempts(), await autopay.getState()]).toEqual([1, "needs_card"]);
    expect(outbox.findByHeading("Autopay needs your attention")).toMatchObject([
      { action: { url: expect.stringContaining("/billing") } },
    ]);
    stripe.getDecline = () => null;
    await saveCard("1881");
    await autopay.runUntil("04-06");
    expect(autopay.listCharges()).toEqual(["04-06 150"]);
    expect(stripe.getObject(stripe.listCharges()[1].payment_method).card.last4).toBe("1881");
  },
);

test.for([
  ["lost_reply", "03-31", "happened"],
  ["500_after", "03-31", "happened"],
  ["conflict", "03-31", "happened"],
  ["500_before", "04-01", "did_not_happen"],
])(
  "a confirmation with fault %s charges once",
  async ([fault, day, state], { autopay, stripe, db, getBalance }) => {
    stripe.injectFault(CONFIRM_INTENT_PATTERN, fault);
    await autopay.runUntil("04-02");
    expect([autopay.listCharges(), await getBalance()]).toEqual([[`${day} 150`], 300_00]);
    expect(await db.case.findMany()).toMatchObject([{ state }]);
  },
);

test("when Stripe charges and our write fails, the next run finds it", async ({
  autopay,
  database,
  clock,
  advanceTime,
  getBalance,
}) => {
  await autopay.runUntil("03-30");
  const alterTable = (change) => runSql(database.url, `ALTER TABLE "LedgerEntry" ${change}`);
  await alterTable("ADD CONSTRAINT broken CHECK (false) NOT VALID");
  await advanceTime(Date.parse("2027-03-31T16:00Z") - clock.now()).finally(() =>
    alterTable("DROP CONSTRAINT broken"),
  );
  expect([autopay.countAttempts(), await getBalance()]).toEqual([1, 450_00]);
  await advanceTime(MINUTE_MS);
  await autopay.runUntil("04-03");
  expect([autopay.countAttempts(), await getBalance()]).toEqual([1, 300_00]);
});

test("nothing more is charged while a charge is unknown", async ({ autopay, stripe }) => {
  stripe.injectFault(CONFIRM_INTENT_PATTERN, "lost_reply");
  stripe.injectFault(/^GET/, "500_before", Infinity);
  await autopay.runUntil("04-04");
  expect(autopay.countAttempts()).toBe(1);
});

test("a hold pauses it, and after a long one the charge is announced again", async ({
  autopay,
  db,
  staff,
  clock,
  account,
  outbox,
}) => {
  await autopay.runUntil("03-30");
  const hold = { accountId: account.id, kind: "hardship", reason: "Ill" };
  await placeHold({ db, actor: staff, now: clock.now() }, hold);
  await autopay.runUntil("04-11");
  await db.hold.updateMany({ data: { liftedAt: new Date(clock.now()) } });
  await autopay.runUntil("04-22");
  expect([
    autopay.listCharges(),
    formatMonthDay(outbox.findByHeading(NOTICE_HEADING)[1].at),
  ]).toEqual([["04-22 150"], "04-12"]);
});

test("the date can be moved, and a call can stop it", async ({ autopay, completeTool, call }) => {
  await completeTool("change_autopay_date", { days_after_due: 5 });
  await autopay.runUntil("04-28");
  const caller = await call({ number: PHONE });
  await caller.verify();
  expect((await caller.use("stop_autopay")).stopped).toBe(true);
  await autopay.runUntil("06-10");
  expect(autopay.listCharges()).toEqual(["04-05 150"]);
});

test("paying off early ends it at once", async ({ autopay, completePayment, outbox }) => {
  await completePayment({ amount: 450 });
  expect(outbox.findByHeading("Autopay has stopped")).toHaveLength(1);
  await autopay.runUntil("06-10");
  expect(autopay.countAttempts()).toBe(0);
});

test("an installment paid manually, with no webhook, is not charged again", async ({
  autopay,
  completeTool,
  stripe,
  clock,
  advanceTime,
}) => {
  await autopay.runUntil("03-30");
  clock.set("2027-03-31T13:59:00Z");
  stripe.completeCheckout((await completeTool("pay")).url);
  await advanceTime(MINUTE_MS);
  await autopay.runUntil("04-03");
  expect([autopay.countAttempts(), stripe.getNetAmount()]).toEqual([0, 300_00]);
});

test.for(["refund", "dispute"])(
  "a %s is not simply charged again",
  async (kind, { autopay, stripe, deliverWebhooks }) => {
    await autopay.runUntil("03-31");
    const { id } = stripe.listCharges()[1];
    if (kind === "refund") stripe.createRefund(id, 150_00);
    else stripe.createDispute(id);
    await deliverWebhooks();
    await autopay.runUntil("05-01");
    expect([autopay.countAttempts(), await autopay.getState()]).toEqual([1, "stopped"]);
  },
);

test("consent ends with its plan", async ({ autopay, completeTool, db, staff, clock, account }) => {
  await endPaymentPlan({ db, actor: staff, now: clock.now() }, account.id, { status: "ended" });
  await completeTool("record_agreement", { plan: "3_payments" });
  expect(await autopay.getState()).toBe("stopped");
  await autopay.runUntil("04-10");
  expect(autopay.countAttempts()).toBe(0);
});
