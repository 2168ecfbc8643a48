import { renderToStaticMarkup } from "react-dom/server";
import { expect } from "vitest";
import { PaymentForm } from "@/app/_components/billing/payment-form";
import { ApprovalSection } from "@/app/staff/cases/[id]/_approval-section";
import { getAccountWithSettings } from "@/lib/features/billing";
import { getCaseDetails, listCustomerOpenCases } from "@/lib/features/cases";
import { loadBillingOverview, refundAccountPayment } from "@/lib/features/payments";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createTestUser } from "@/tests/support/sign-up";
import { RECEIPT_HEADING, test as base } from "./checkout-fixtures";

// The clock starts on March 1, 2027, and the account owes 100.00, due on March 31.
const test = base
  .extend(
    "getAllocation",
    ({ db, account }) =>
      async () =>
        (await getAccountWithSettings(db, account.id)).account.allocation,
  )
  .extend("listPayButtons", ({ db, clock, user, account }) => async () => {
    const overview = await loadBillingOverview(
      { db, actor: user.actor, now: clock.now() },
      account.id,
    );
    const html = renderToStaticMarkup(
      <PaymentForm overview={overview} offersAutopay form={null} />,
    );
    return [...html.matchAll(/<button[^>]*>([^<]*)/g)].map(([, label]) => label);
  })
  /** A plan of 33.34, due today, and twice 33.33; and an overdue charge of 85.00 outside it. */
  .extend("outsideChargeId", async ({ user, account, post }) => {
    await user.complete("record_agreement", {
      plan: "3_payments",
      first_payment_date: "2027-03-01",
    });
    return post(account, "charge", 85_00, { charge: { dueDate: "2027-02-01" } });
  });

test("an insurer's share is never asked for or accepted", async ({
  account,
  post,
  tryPay,
  completePayment,
  listPayButtons,
  outbox,
  stripe,
}) => {
  await post(account, "charge", 900_00, { charge: { insuranceMinor: 720_00 } });
  expect(await listPayButtons()).toEqual(["Pay $280.00", "Review payment"]);
  expect(JSON.stringify((await tryPay({ amount: 280.01 })).error)).toContain("$280.00");
  expect(stripe.calls).toEqual([]);
  expect((await completePayment()).amountMinor).toBe(280_00);
  expect(outbox.findByHeading(RECEIPT_HEADING)[0].facts).toContainEqual(["Balance now", "$0.00"]);
  expect((await tryPay()).error.message).toContain("insurance");
});

test("the default is what is overdue, and then the next amount due", async ({
  account,
  post,
  completePayment,
  listPayButtons,
}) => {
  await post(account, "charge", 40_00, { charge: { dueDate: "2027-02-01" } });
  await post(account, "charge", 25_00, { charge: { dueDate: "2027-02-10" } });
  await post(account, "charge", 70_00, { charge: { dueDate: "2027-04-10" } });
  expect(await listPayButtons()).toEqual(["Pay $65.00", "Pay all $235.00", "Review payment"]);
  expect((await completePayment()).amountMinor).toBe(65_00);
  expect((await completePayment()).amountMinor).toBe(100_00);
});

test("an installment and a charge with the same future due date are one default payment", async ({
  user,
  account,
  post,
  completePayment,
}) => {
  await user.complete("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-05" });
  await post(account, "charge", 20_00, { charge: { dueDate: "2027-03-05" } });
  expect((await completePayment()).amountMinor).toBe(53_34);
});

test("one payment pays the due installment and the overdue charge, and a chargeback takes back both", async ({
  db,
  outsideChargeId,
  listPayButtons,
  completePayment,
  getAllocation,
  stripe,
  deliverWebhooks,
}) => {
  expect(await listPayButtons()).toEqual([
    "Pay $118.34",
    "Pay $33.34 on your plan",
    "Pay all $185.00",
    "Review payment",
  ]);
  const unpaid = await getAllocation();
  const payment = await completePayment();
  const paid = await getAllocation();
  expect(paid).toMatchObject({
    outsidePlanMinor: 0,
    plan: { paidMinor: 33_34, remainingMinor: 66_66 },
  });
  expect(
    await db.ledgerEntry.findMany({ where: { type: "payment" }, orderBy: { amountMinor: "desc" } }),
  ).toMatchObject([
    { amountMinor: -33_34, method: "online", paymentPlanId: paid.plan.id, chargeIds: [] },
    { amountMinor: -85_00, method: "online", paymentPlanId: null, chargeIds: [outsideChargeId] },
  ]);
  const { id } = stripe.createDispute(payment.intentId);
  await deliverWebhooks();
  expect(await getAllocation()).toEqual(unpaid);
  stripe.closeDispute(id, "won");
  await deliverWebhooks();
  expect(await getAllocation()).toEqual(paid);
});

test.for([
  [33.34, 33_34, 85_00],
  [85, 0, 0],
  [50, 33_34, 68_34],
  [150, 65_00, 0],
])(
  "%d pays %d of the plan and leaves %d outside it",
  async (
    [amount, paidMinor, outsidePlanMinor],
    { outsideChargeId, completePayment, getAllocation },
  ) => {
    expect(outsideChargeId).not.toBeNull();
    await completePayment({ amount });
    expect(await getAllocation()).toMatchObject({ outsidePlanMinor, plan: { paidMinor } });
  },
);

test("a payment cannot leave less than the card minimum", async ({
  account,
  post,
  tryPay,
  stripe,
}) => {
  await post(account, "credit", 49_70);
  expect(JSON.stringify((await tryPay({ amount: 50 })).error)).toContain(
    "Pay $50.30, or no more than $49.80.",
  );
  expect(stripe.calls).toEqual([]);
  expect((await tryPay({ amount: 49.8 })).status).toBe("completed");
});

test("a remainder below the card minimum has no Pay button", async ({
  account,
  post,
  listPayButtons,
}) => {
  await post(account, "credit", 99_70);
  expect(await listPayButtons()).toEqual([]);
});

test("a dispute expires a link, but not one for which the customer chose the disputed amount", async ({
  user,
  stripe,
  advanceTime,
  deliverWebhooks,
  getBalance,
}) => {
  const { url } = await user.complete("pay", {});
  await user.complete("record_dispute", { reason: "Wrong", amount: 40 });
  await advanceTime(1);
  expect(stripe.completeCheckout(url)).toBeNull();
  const chosen = await user.complete("pay", { amount: 100 });
  await advanceTime(1);
  stripe.completeCheckout(chosen.url);
  await deliverWebhooks();
  expect(await getBalance()).toBe(0);
});

test("the case about an owner's refund names the owner, and its email has no link", async ({
  app,
  db,
  clock,
  account,
  completePayment,
  stripe,
  advanceTime,
  outbox,
}) => {
  const owner = await createTestUser(db, { name: "Olivia Owner", role: "owner" });
  const { id: paymentId } = await completePayment();
  stripe.injectFault(/^POST refunds$/, "lost_reply");
  await refundAccountPayment(app, owner, account.id, {
    paymentId,
    amountMinor: 30_00,
    reason: "Asked",
    nonce: "n",
  });
  const context = { db, actor: owner, now: clock.now() };
  const details = await getCaseDetails(context, (await db.case.findFirstOrThrow()).id);
  const html = renderToStaticMarkup(
    <ApprovalSection details={details} business={{ timeZone: "UTC", country: "US" }} />,
  );
  expect(html).toMatch(/Olivia Owner.? approved this for .?Jordan Lee/);
  expect(html).not.toContain("customer approved");
  expect(details.events.map(({ code }) => code)).not.toContain("page_notice");
  expect(await listCustomerOpenCases(context)).toEqual([]);

  await advanceTime(MINUTE_MS);
  await advanceTime(HOUR_MS);
  const [email] = outbox.findByHeading("It went through");
  expect(email.to).toBe(account.email);
  expect(JSON.stringify(email)).not.toMatch(/\/checks\/|your request/);
});
