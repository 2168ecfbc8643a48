import { describe, expect } from "vitest";
import { PHONE } from "../billing/fixtures";
import { test as base } from "./fixtures";

const test = base.extend("account", ({ openOverdueAccount }) => openOverdueAccount());

const listReminderEmails = ({ messages }) => messages.filter(({ headers }) => headers.has("list"));

describe("a plan", () => {
  test("breaks once, after the grace period in the business's zone, and can be replaced", async ({
    db,
    plan,
    runJobsOn,
    call,
  }) => {
    await runJobsOn("2027-03-16", "01:00");
    expect(await plan.status()).toBe("live");
    await runJobsOn("2027-03-16", "04:00");
    expect(await plan.status()).toBe("broken");
    expect(await db.domainEvent.count({ where: { type: "agreement.broken" } })).toBe(1);
    const again = await call({ number: PHONE });
    await again.verify();
    expect(await again.use("record_agreement", { plan: "6_payments" })).toMatchObject({
      recorded: true,
    });
  });

  test("stays live while paid, on hold, processing or announced by autopay", async ({
    db,
    account,
    plan,
    runJobsOn,
    placeHold,
    post,
  }) => {
    const accountId = account.id;
    const expectLiveOn = async (date) => (
      await runJobsOn(date),
      expect(await plan.status()).toBe("live")
    );
    await placeHold(account);
    await expectLiveOn("2027-03-20");
    await db.hold.updateMany({ data: { liftedAt: new Date() } });
    await db.payment.create({
      data: {
        id: "p",
        accountId,
        kind: "checkout",
        state: "processing",
        amountMinor: 100,
        createdAt: new Date(),
      },
    });
    await expectLiveOn("2027-03-21");
    await db.payment.updateMany({ data: { state: "failed" } });
    const notice = { dueDate: "2027-03-05", amountMinor: 413_50, chargeOn: "2027-03-25" };
    const card = { customerId: "c", paymentMethodId: "m", card: "Visa", consent: {} };
    await db.autopay.create({
      data: { accountId, paymentPlanId: plan.id, state: "on", notice, ...card },
    });
    await expectLiveOn("2027-03-22");
    await db.autopay.updateMany({ data: { state: "stopped" } });
    await post(account, "payment", 413_50, { effectiveDate: "2027-03-22" });
    await expectLiveOn("2027-04-15");
    await runJobsOn("2027-04-16");
    expect(await plan.status()).toBe("broken");
  });

  test("is not broken by a remainder below the card minimum", async ({
    account,
    plan,
    post,
    runJobsOn,
  }) => {
    await post(account, "payment", 413_20, { paymentPlanId: plan.id });
    await runJobsOn("2027-03-20");
    expect(await plan.status()).toBe("live");
  });

  test("has reminders before and after an installment, and as overdue once broken", async ({
    plan,
    updateSettings,
    runJobsOn,
    smtp,
  }) => {
    await updateSettings({ sendsReminders: true });
    for (const day of ["01", "02", "03", "07", "08", "16", "19"]) await runJobsOn(`2027-03-${day}`);
    expect(await plan.status()).toBe("broken");
    expect(
      listReminderEmails(smtp).map(({ text }) => /(is|was) (past )?due/.exec(text)[0]),
    ).toEqual(["is due", "was due", "is past due"]);
  });

  test.for([
    ["its own", "was due"],
    ["an earlier", "is past due"],
  ])(
    "that was completed is followed by reminders when %s payment is reversed",
    async (
      [sourceKey, expectedText],
      { db, account, post, call, updateSettings, runJobsOn, smtp },
    ) => {
      await post(account, "payment", 40_50, { sourceKey: "an earlier" });
      const caller = await call();
      await caller.verify();
      await caller.use("record_agreement", { plan: "full", first_payment_date: "2027-03-02" });
      await post(account, "payment", 1200_00, {
        sourceKey: "its own",
        effectiveDate: "2027-03-01",
      });
      const { id, amountMinor } = await db.ledgerEntry.findUnique({ where: { sourceKey } });
      await post(account, "payment", -amountMinor, { correctsId: id });
      await updateSettings({ sendsReminders: true });
      await runJobsOn("2027-03-05");
      expect(listReminderEmails(smtp)).toMatchObject([
        { text: expect.stringContaining(expectedText) },
      ]);
    },
  );
});

test("reminders follow an installment's new date", async ({
  plan,
  onCall,
  updateSettings,
  runJobsOn,
  smtp,
}) => {
  await updateSettings({ sendsReminders: true });
  await onCall.use("reschedule_installment", { new_date: "2027-03-15" });
  await runJobsOn("2027-03-08");
  expect(listReminderEmails(smtp)).toEqual([]);
  await runJobsOn("2027-03-12");
  expect(await plan.status()).toBe("live");
  expect(listReminderEmails(smtp)).toMatchObject([
    { text: expect.stringMatching(/is due[^.]*March 15/) },
  ]);
});
