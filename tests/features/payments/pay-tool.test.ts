import { describe, expect } from "vitest";
import { findNextChargeableInstallment } from "@/lib/features/payments/autopay/autopay-step";
import {
  callNotificationJob,
  formatCallNotification,
} from "@/lib/features/payments/notifications/payment-notifications";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { createTestApp } from "@/tests/support/fixtures";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { RECEIPT_HEADING, test } from "./checkout-fixtures";

describe("paying", () => {
  test("a part, the rest of an installment, then all", async ({
    user,
    completePayment,
    getBalance,
    db,
    outbox,
  }) => {
    await user.complete("record_agreement", { plan: "3_payments" });
    await completePayment({ amount: "10.50" });
    expect((await completePayment()).amountMinor).toBe(22_84);
    await completePayment({ amount: 33.03 });
    expect((await completePayment()).amountMinor).toBe(33_63);
    expect([await getBalance(), outbox.findByHeading(RECEIPT_HEADING).length]).toEqual([0, 4]);
    expect(await db.paymentPlan.findFirst()).toMatchObject({ status: "completed" });
  });

  test("an amount that cannot be paid never reaches Stripe", async ({ tryPay, stripe }) => {
    for (const amount of [0.49, 100.01, -5, 1.234, "lots"])
      expect((await tryPay({ amount })).status).not.toBe("completed");
    expect(stripe.calls).toEqual([]);
  });

  test("a new attempt expires the open Checkout", async ({
    user,
    stripe,
    completePayment,
    getBalance,
  }) => {
    const { url } = await user.complete("pay", {});
    await completePayment();
    expect([stripe.completeCheckout(url), stripe.getNetAmount(), await getBalance()]).toEqual([
      null,
      100_00,
      0,
    ]);
  });

  test("a new attempt stops if the old one is paid as it is expired", async ({
    user,
    stripe,
    tryPay,
    getBalance,
  }) => {
    const { url } = await user.complete("pay", {});
    stripe.injectFault(/expire$/, () => stripe.completeCheckout(url));
    expect(getResultCode(await tryPay())).toBe("TOOL_REJECTED");
    expect([stripe.listObjects("checkout.session").length, await getBalance()]).toEqual([1, 0]);
  });

  test("5,000 yen is shown and charged as 5,000", async ({
    db,
    post,
    account,
    user,
    stripe,
    completePayment,
  }) => {
    await saveSettings(db, { currency: "JPY" });
    await post(account, "credit", 5000);
    expect(await user.complete("record_agreement", { plan: "full" })).toMatchObject({
      total: 5000,
    });
    expect((await user.invoke("pay", {})).confirmation.preview.amount).toBe("¥5,000");
    await completePayment();
    expect(stripe.listCharges()).toMatchObject([{ amount: 5000, currency: "jpy" }]);
  });

  test.for([
    ["GBP", 0.3, 0.29],
    ["CZK", 15, 14.99],
    ["HUF", 175, 174],
  ])(
    "the smallest payment in %s is %d",
    async ([currency, minimum, tooSmall], { db, post, account, user, completePayment }) => {
      await saveSettings(db, { currency });
      await post(account, "charge", 100_00);
      expect(getResultCode(await user.invoke("pay", { amount: tooSmall }))).toBe(
        "INPUT_SCHEMA_VIOLATION",
      );
      expect(await db.payment.count()).toBe(0);
      expect((await completePayment({ amount: minimum })).state).toBe("moved");
    },
  );

  test("no plan or autopay charge is under the currency's minimum", async ({ db, user }) => {
    await saveSettings(db, { currency: "CZK" });
    const result = await user.invoke("record_agreement", {
      plan: "3_payments",
      monthly_amount: 45,
    });
    expect(getResultCode(result)).toBe("TOOL_REJECTED");
    const installments = [
      { dueDate: "2027-03-08", amountMinor: 50_00, remainingMinor: 10_00 },
      { dueDate: "2027-04-08", amountMinor: 50_00, remainingMinor: 50_00 },
    ];
    expect(findNextChargeableInstallment(installments, "CZK")).toMatchObject({
      amountMinor: 60_00,
    });
  });

  test("with no Stripe, the business's own instructions are given", async ({ db, clock, user }) => {
    await saveSettings(db, { paymentInstructions: "Mail a check." });
    const { invoke } = createRuntimeClient(
      createTestApp({ db, clock: clock.now }).runtime,
      user.actor,
    );
    expect((await invoke("pay", {})).error.message).toContain("Mail a check.");
    expect(await db.payment.count()).toBe(0);
  });
});

describe("on a call", () => {
  test("one link is emailed, and the call is notified of the payment", async ({
    onCall,
    stripe,
    deliverWebhooks,
    outbox,
    db,
  }) => {
    const reply = await onCall.use("pay", { amount: 40 });
    expect(reply).toMatchObject({ link_sent: true, amount: 40, paid: false });
    expect(JSON.stringify(reply)).not.toContain("http");
    await onCall.use("pay", { amount: "40" });
    await deliverWebhooks();
    expect(outbox.findByHeading("Pay securely")).toMatchObject([{ to: "jordan@example.com" }]);
    stripe.completeCheckout(outbox.findByHeading("Pay securely")[0].action.url);
    await deliverWebhooks();
    const jobs = await db.job.findMany({ where: { type: "call_news" } });
    expect(jobs).toMatchObject([
      { payload: { callId: onCall.actor.sessionId, amountMinor: 40_00 } },
    ]);
    expect(formatCallNotification(jobs[0].payload)).toContain("$40.00");
  });

  test("a queued call notification from the previous release keeps its text", () => {
    const payload = callNotificationJob.payload.parse({ callId: "phone:1", news: "Paid." });
    expect(formatCallNotification(payload)).toBe("Paid.");
  });

  test("with no email, staff are asked once to call back", async ({ onCall, db, account }) => {
    await db.account.updateMany({ data: { email: null } });
    await onCall.use("pay");
    expect(await onCall.use("pay")).toMatchObject({
      link_sent: false,
      next_step: expect.stringContaining("will call you"),
    });
    expect(await db.customerRequest.findMany()).toMatchObject([
      { kind: "callback", accountId: account.id, phone: account.phone },
    ]);
  });
});
