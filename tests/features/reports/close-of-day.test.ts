import { randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { seedSampleAppointments } from "@/lib/demo/seed/seed-appointments";
import { seedSampleTakings } from "@/lib/demo/seed/seed-takings";
import { voidLedgerEntry } from "@/lib/features/billing";
import { compareDayWithStripe, refundAccountPayment } from "@/lib/features/payments";
import { filterByMethod, loadCloseOfDay, sumTakings } from "@/lib/features/reports";
import { addDays, getDayInterval, getLocalDate, getWeekday } from "@/lib/shared/time/calendar-date";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "../payments/fixtures";

const TIME_ZONE = "America/New_York";

const test = base
  .extend("owner", ({ db }) => createTestUser(db, { name: "Alex Owner", role: "owner" }))
  /** The date on which the test starts. */
  .extend("date", ({ clock }) => getLocalDate(clock.now(), TIME_ZONE))
  .extend(
    "loadReport",
    ({ app, date }) =>
      (dayOffset = 0, services = app) =>
        loadCloseOfDay(app, services, {
          date: addDays(date, dayOffset),
          timeZone: TIME_ZONE,
          currency: "USD",
        }),
  )
  .extend(
    "postToday",
    ({ post, account, clock }) =>
      (type, amountMinor, fields = {}) =>
        post(account, type, amountMinor, {
          effectiveDate: getLocalDate(clock.now(), TIME_ZONE),
          ...fields,
        }),
  )
  .extend(
    "voidEntry",
    ({ db, clock, owner, account }) =>
      async (entryId, correctedMinor = undefined) => {
        const input = { entryId, correctedMinor, note: "Typo", nonce: randomUUID() };
        const result = await voidLedgerEntry(
          { db, actor: owner, now: clock.now() },
          account.id,
          input,
        );
        expect(result).toMatchObject({ ok: true });
      },
  );

const sumMethod = ({ takings }, method) => sumTakings(filterByMethod(takings.entries, [method]));

describe("takings", () => {
  test("nets refunds and voids, and keeps a corrected payment with whoever took it", async ({
    postToday,
    voidEntry,
    loadReport,
  }) => {
    await voidEntry(await postToday("payment", 500_00, { method: "cash" }), 50_00);
    await postToday("refund", 5_00, { method: "cash" });
    await postToday("payment", 30_00, { method: "check" });
    await postToday("insurance", 70_00);
    await postToday("credit", 9_00);
    await postToday("payment", 11_00, { method: "cash", sourceKey: "import:1:1" });

    const report = await loadReport();
    expect(sumMethod(report, "cash")).toEqual({
      receivedMinor: 550_00,
      refundedMinor: -5_00,
      voidedMinor: -500_00,
      lateMinor: 0,
      netMinor: 45_00,
    });
    expect(sumMethod(report, "check").netMinor).toBe(30_00);
    expect(sumMethod(report, "insurance").netMinor).toBe(70_00);
    expect(sumTakings(report.takings.entries).netMinor).toBe(145_00);
    expect(new Set(report.takings.entries.map(({ takenBy }) => takenBy.name))).toEqual(
      new Set(["Sam Support"]),
    );
  });

  test("shows a later correction as a change to its own day, outside the later day's drawer", async ({
    postToday,
    voidEntry,
    loadReport,
    clock,
    date,
  }) => {
    const entryId = await postToday("payment", 500_00, { method: "cash" });
    const totalsAtClose = sumMethod(await loadReport(), "cash");
    clock.advance(DAY_MS);
    await voidEntry(entryId, 50_00);
    await postToday("payment", 7_00, { method: "cash", effectiveDate: date });
    await postToday("payment", 20_00, { method: "cash" });

    expect(sumMethod(await loadReport(), "cash")).toEqual({
      ...totalsAtClose,
      lateMinor: -443_00,
      netMinor: 57_00,
    });
    const nextDay = await loadReport(1);
    expect(sumMethod(nextDay, "cash").netMinor).toBe(20_00);
    expect(nextDay.takings.otherDayEntries.map(({ amountMinor }) => amountMinor)).toEqual([
      -500_00, 50_00, 7_00,
    ]);
  });

  test("keeps an autopay charge and its refund apart from online payments", async ({
    db,
    stripe,
    completePayment,
    deliverWebhooks,
    loadReport,
  }) => {
    await completePayment({ amount: 40 });
    const { id, intentId } = await completePayment({ amount: 100 });
    await db.payment.update({ where: { id }, data: { kind: "autopay" } });
    stripe.createRefund(intentId, 25_00);
    await deliverWebhooks();
    const report = await loadReport();
    expect(sumMethod(report, "autopay")).toMatchObject({ refundedMinor: -25_00, netMinor: 75_00 });
    expect(sumMethod(report, "online").netMinor).toBe(40_00);
  });

  test("ends the day at midnight in the business's time zone", async ({
    postToday,
    voidEntry,
    loadReport,
    clock,
    date,
  }) => {
    const entryIds = [await postToday("payment", 1_00), await postToday("payment", 2_00)];
    clock.advance(getDayInterval(date, TIME_ZONE).endsAt - clock.now() - 1);
    await voidEntry(entryIds[0]);
    clock.advance(1);
    await voidEntry(entryIds[1]);
    expect(sumMethod(await loadReport(), "other")).toMatchObject({
      voidedMinor: -1_00,
      lateMinor: -2_00,
    });
  });

  test("the demo has takings on its last working day, and appointments to check out", async ({
    app,
    clock,
    date,
    loadReport,
  }) => {
    await seedSampleAppointments(app.db, clock.now());
    await seedSampleTakings(app.db, clock.now());
    const entryCount = await app.db.ledgerEntry.count();
    await seedSampleTakings(app.db, clock.now());
    expect(await app.db.ledgerEntry.count()).toBe(entryCount);
    const findWorkingOffset = (offsets) =>
      offsets.find((offset) => getWeekday(addDays(date, offset)) <= 5);

    const pastDay = await loadReport(findWorkingOffset([-1, -2, -3]));
    expect(sumMethod(pastDay, "cash").netMinor).toBeGreaterThan(0);
    expect(pastDay.unfinishedAppointments).toEqual([]);
    const { unfinishedAppointments } = await loadReport(findWorkingOffset([1, 2, 3]));
    expect(new Set(unfinishedAppointments.map(({ status }) => status))).toEqual(
      new Set(["booked"]),
    );
  });
});

describe("the comparison with Stripe", () => {
  test("matches a payment and its refund, with read requests only", async ({
    app,
    stripe,
    owner,
    account,
    completePayment,
    loadReport,
  }) => {
    const { id: paymentId } = await completePayment({ amount: 100 });
    const input = { paymentId, amountMinor: 30_00, reason: "Overpaid", nonce: randomUUID() };
    expect(await refundAccountPayment(app, owner, account.id, input)).toMatchObject({
      data: "refunded",
    });
    stripe.calls.length = 0;

    const report = await loadReport();
    expect(report.stripe).toEqual({ status: "compared", stripeMinor: 70_00, differences: [] });
    expect(sumMethod(report, "online")).toMatchObject({ refundedMinor: -30_00, netMinor: 70_00 });
    expect(stripe.calls.toSorted()).toEqual(["GET disputes", "GET payment_intents", "GET refunds"]);
  });

  test("names each difference, although the totals are equal", async ({
    user,
    stripe,
    completePayment,
    loadReport,
  }) => {
    const { intentId } = await completePayment({ amount: 100 });
    stripe.getObject(intentId).status = "canceled";
    stripe.completeCheckout((await user.complete("pay", { amount: 100 })).url);

    const { stripe: comparison } = await loadReport();
    expect(comparison.stripeMinor).toBe(100_00);
    expect(comparison.differences).toMatchObject([
      {
        reason: "not_posted",
        stripeMinor: 100_00,
        ledgerMinor: 0,
        account: { name: "Jordan Lee" },
      },
      { reason: "not_at_stripe", stripeMinor: 0, ledgerMinor: 100_00, stripeId: intentId },
    ]);
  });

  test("reads every page, and no other day", async ({ stripe, clock, loadReport }) => {
    const addCharge = () =>
      stripe.captureIntent(stripe.createIntent({ amount: 1_00, currency: "usd" }));
    Array.from({ length: 205 }, addCharge);
    clock.advance(DAY_MS);
    addCharge();
    const { stripe: comparison } = await loadReport();
    expect(comparison.stripeMinor).toBe(205_00);
    expect(comparison.differences.filter(({ reason }) => reason === "no_record")).toHaveLength(205);
  });

  test("explains a bank debit that settles on a later day", async ({
    stripe,
    clock,
    completePayment,
    deliverWebhooks,
    loadReport,
  }) => {
    const { stripeId } = await completePayment({ amount: 100 }, { bankDebit: true });
    expect(await loadReport()).toMatchObject({
      stripe: { differences: [] },
      approvals: { counts: { waiting: 1 } },
    });
    clock.advance(DAY_MS);
    stripe.settleBankDebit(stripeId, true);
    await deliverWebhooks();
    expect((await loadReport()).stripe.differences).toMatchObject([
      { reason: "other_day", stripeMinor: 100_00, ledgerMinor: 0 },
    ]);
    expect((await loadReport(1)).stripe.differences).toMatchObject([
      { reason: "other_day", stripeMinor: 0, ledgerMinor: 100_00 },
    ]);
  });

  test("counts a chargeback and its reversal on the days that the money moved", async ({
    stripe,
    clock,
    completePayment,
    deliverWebhooks,
    loadReport,
  }) => {
    const dispute = stripe.createDispute((await completePayment({ amount: 100 })).intentId);
    await deliverWebhooks();
    expect((await loadReport()).stripe).toMatchObject({ stripeMinor: 0, differences: [] });
    clock.advance(DAY_MS);
    stripe.closeDispute(dispute.id, "won");
    await deliverWebhooks();
    expect((await loadReport()).takings.entries.map(({ kind }) => kind)).toEqual([
      "payment",
      "chargeback",
    ]);
    expect(sumMethod(await loadReport(1), "online").netMinor).toBe(100_00);
  });

  test.for(["gateway", "revoked_key", "lost_reply"])(
    "claims no match after the fault %s",
    async (fault, { stripe, loadReport }) => {
      stripe.injectFault(/^GET refunds/, fault);
      expect((await loadReport()).stripe.status).toBe("unavailable");
    },
  );

  test("claims no match after a timeout, or without a key", async ({
    app,
    stripe,
    date,
    loadReport,
  }) => {
    const response = Promise.withResolvers();
    stripe.injectFault(/^GET disputes/, () => response.promise);
    const input = {
      day: getDayInterval(date, TIME_ZONE),
      currency: "USD",
      ledgerAmounts: new Map(),
      timeoutMs: 20,
    };
    expect((await compareDayWithStripe(app, app.stripe, input)).status).toBe("unavailable");
    response.resolve();
    expect((await loadReport(0, { ...app, stripe: null })).stripe).toEqual({
      status: "not_connected",
    });
  });
});

test("lists each approval's status, and an unknown one on later days with its case's owner", async ({
  db,
  app,
  stripe,
  user,
  staff,
  owner,
  account,
  clock,
  completePayment,
  deliverWebhooks,
  loadReport,
}) => {
  const { id: paymentId } = await completePayment({ amount: 100 });
  const { url } = await user.complete("pay", { amount: 60 });
  stripe.expireSession(stripe.getObject(url.split("/").at(-1)));
  await deliverWebhooks();
  clock.advance(MINUTE_MS);
  stripe.injectFault(/refunds/, "500_before", 10);
  const input = { paymentId, amountMinor: 30_00, reason: "Overpaid", nonce: randomUUID() };
  expect(await refundAccountPayment(app, owner, account.id, input)).toMatchObject({
    data: "refund_unknown",
  });
  await db.case.updateMany({ data: { assigneeId: staff.id } });

  const { approvals } = await loadReport();
  const unknownApproval = {
    status: "unknown",
    customerName: "Jordan Lee",
    openCase: { ownerName: "Sam Support" },
  };
  expect(approvals.counts).toEqual({ unknown: 1, waiting: 0, failed: 1, confirmed: 1 });
  expect(approvals.page.rows).toMatchObject([
    unknownApproval,
    { status: "failed" },
    { status: "confirmed", id: paymentId },
  ]);
  expect(approvals.earlierUnknown).toEqual([]);
  expect((await loadReport(1)).approvals).toMatchObject({
    page: { rows: [] },
    earlierUnknown: [unknownApproval],
  });
});
