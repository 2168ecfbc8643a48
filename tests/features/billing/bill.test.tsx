import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect } from "vitest";
import { buildReplacementSourceKey } from "@/lib/features/billing/ledger/source-keys";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { Statement } from "@/app/_components/billing/statement";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { seedSampleFamilyCharges } from "@/lib/demo/seed/seed-family-charges";
import {
  closeCustomerRequest,
  endPaymentPlan,
  findAccount,
  generateAccountIdentifiers,
  getAccountWithSettings,
  getStatementLines,
  loadBill,
} from "@/lib/features/billing";
import { placeHold } from "@/lib/features/billing/holds/hold-repository";
import { runTransaction } from "@/lib/platform/db/transaction";
import { DAY_MS } from "@/lib/shared/time/units";
import { test as base } from "../payments/fixtures";
import { EMAIL, PHONE } from "./fixtures";

const PAYMENT_PROMPT_PATTERN =
  /Pay \$|Pay now|to pay now|how to pay|overdue|(?<!not )\bdue\b|autopay|Finish it|next payment|Your share/i;

function renderText(node: ReactNode): string {
  return renderToStaticMarkup(node)
    .replaceAll(/<[^>]*>/g, " ")
    .replaceAll("&#x27;", "'")
    .replaceAll(/\s+/g, " ")
    .trim();
}

// The clock starts on March 1, 2027.
const test = base
  /** Has no entries. */
  .extend("account", ({ db }) => {
    const holder = { number: "00104321", firstName: "Jordan", lastName: "Lee", zip: "02139" };
    return db.account.create({
      data: { ...holder, ...generateAccountIdentifiers(holder.number), email: EMAIL, phone: PHONE },
    });
  })
  .extend(
    "postCharge",
    ({ account, post }) =>
      (amountMinor, charge, description = "Crown") =>
        post(account, "charge", amountMinor, { description, effectiveDate: "2027-01-20", charge }),
  )
  .extend(
    "runAsStaff",
    ({ db, staff, clock }) =>
      (command) =>
        runTransaction(db, (tx) => command({ db: tx, actor: staff, now: clock.now() })),
  )
  /** The text of the bill page, starting with its title. */
  .extend("renderBill", ({ app, db, clock, user }) => async (page?: number) => {
    await user.verify();
    const { title, lead, content } = await renderBillingScreen(
      { app, context: { db, actor: user.actor, now: clock.now() } },
      await app.runtime.view(user.actor),
      null,
      { page },
    );
    return `${title} ${renderText(lead)} ${renderText(content)}`;
  })
  .extend("renderStatement", ({ db, staff, clock, account: { id } }) => async () => {
    const context = { db, actor: staff, now: clock.now() };
    const account = await findAccount(context, id);
    const { business } = await getAccountWithSettings(db, id);
    const bill = await loadBill(context, { account, business });
    const summary = await getStatementLines(context, account, bill.today, bill.currency);
    return renderText(
      <Statement
        {...{ account, business, bill, summary }}
        billingUrl="https://example.com/billing"
        billLinkUrl="https://example.com/bill?token=sample"
      />,
    );
  })
  .extend("askInChat", ({ app, user }) => async (message) => {
    return (await app.runtime.chat(user.actor, { message })).message;
  });

test("the bill itemizes a charge, and asks only for the insurer's shortfall", async ({
  db,
  account,
  post,
  postCharge,
  renderBill,
  renderStatement,
  onCall,
}) => {
  const { id: personId } = await db.person.create({ data: { name: "Riley Lee" } });
  const chargeIds = [await postCharge(900_00, { personId, insuranceMinor: 720_00 })];
  await post(account, "payment", 180_00, { chargeIds });
  const shortfall = { shortfallMinor: 120_00, shortfallDueDate: "2027-03-31" };
  await post(account, "insurance", 600_00, { chargeIds, ...shortfall });
  await postCharge(95_00, { insuranceMinor: 95_00 }, "Cleaning");

  expect(await renderBill()).toMatch(/^\$120.00 is due.*Pay \$120.00/);
  for (const text of [await renderBill(), await renderStatement()]) {
    expect(text).toContain("$120.00 is due Please pay by Wednesday, March 31, 2027.");
    expect(text).toContain(
      "Crown Riley Lee · Jan 20, 2027 Due Mar 31, 2027 Charge $900.00 Insurance paid -$600.00 Payments -$180.00 Your share $120.00",
    );
    expect(text).toContain("Charge $95.00 Insurance pending -$95.00 Your share $0.00");
    expect(text).not.toMatch(/\$215|overdue/i);
  }
  expect(await onCall.use("account_summary")).toMatchObject({
    ...{ balance: 215, customer_share: 120, overdue: 0, insurance_pending: 95 },
    offers: expect.arrayContaining([
      expect.objectContaining({ plan: "full", monthly_amount: 120 }),
    ]),
  });
});

test("an account that only an insurer owes is asked for nothing, and is not called disputed", async ({
  postCharge,
  renderBill,
  askInChat,
  onCall,
}) => {
  await postCharge(720_00, { insuranceMinor: 720_00, dueDate: "2027-02-01" });
  const summary = await onCall.use("account_summary");
  expect(summary).toMatchObject({ customer_share: 0, insurance_pending: 720, offers: [] });
  for (const text of [await renderBill(), await askInChat("what do I owe?"), summary.next_step]) {
    expect(text).toMatch(/^Nothing is due right now.*insurance to pay \$720.00/);
    expect(text).not.toMatch(/dispute|overdue|Pay \$|Pay now|Please pay/);
  }
});

test("only charges past their due date are called overdue", async ({
  postCharge,
  renderBill,
  askInChat,
  onCall,
}) => {
  await postCharge(100_00, { dueDate: "2027-02-28" });
  await postCharge(85_00, { dueDate: "2027-03-01" });
  expect(await renderBill()).toMatch(/^\$100.00 is overdue .*Your share in all \$185.00/);
  expect(await askInChat("what do I owe?")).toMatch(/^\$100.00 is overdue.*\$185.00 in all/);
  expect(await onCall.use("account_summary")).toMatchObject({ overdue: 100, customer_share: 185 });
});

test("a credit is shown, also beside a pending claim", async ({
  account,
  post,
  postCharge,
  renderBill,
}) => {
  await post(account, "payment", 25_00);
  await postCharge(200_00, { insuranceMinor: 200_00 });
  expect(await renderBill()).toMatch(/^You have a \$25.00 credit.*Waiting for insurance \$200.00/);
});

test("a plan's remainder is shown beside what is owed outside it", async ({
  postCharge,
  renderBill,
  user,
  onCall,
}) => {
  await postCharge(570_00, { dueDate: "2027-02-01" });
  await user.complete("record_agreement", { plan: "3_payments" });
  await postCharge(30_00, { dueDate: "2027-03-31" });
  expect(await renderBill()).toMatch(
    /^Your next payment is \$190.00 .*March 8.*Left on your plan \$570.00 Owed outside the plan \$30.00/,
  );
  expect(await onCall.use("account_summary")).toMatchObject({
    overdue: 0,
    agreement: { remaining: 570, left_to_pay: 570 },
  });
});

test("a disputed plan is not overdue and can be paid, and the outcome is shown", async ({
  db,
  staff,
  clock,
  postCharge,
  renderBill,
  user,
}) => {
  await postCharge(570_00, { dueDate: "2027-02-01" });
  await user.complete("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-15" });
  const { reference } = await user.complete("record_dispute", {});
  clock.set("2027-03-27T16:00:00Z");
  const disputedText = await renderBill();
  expect(disputedText).toMatch(/^Nothing is due right now \$570.00 is in dispute/);
  expect(disputedText).toMatch(/If you choose to pay.*Amount to pay now/);
  expect(disputedText).not.toMatch(/overdue/i);

  const { id } = await db.customerRequest.findFirstOrThrow();
  const decision = { outcome: "rejected", note: "Staff only", message: "We checked the chart." };
  await closeCustomerRequest({ db, actor: staff, now: clock.now() }, id, decision);
  const closedText = await renderBill();
  expect(closedText).toContain(`We answered your dispute ${reference} on Mar 27, 2027.`);
  expect(closedText).toMatch(/found the amount to be right.*We checked the chart/);
  expect(closedText).not.toContain("Staff only");
  clock.advance(36 * DAY_MS);
  expect(await renderBill()).not.toContain(reference);
});

test("a partial dispute leaves the rest overdue", async ({ postCharge, renderBill, user }) => {
  await postCharge(500_00, { dueDate: "2027-02-01" });
  await user.complete("record_dispute", { amount: 200 });
  const text = await renderBill();
  expect(text).toMatch(/^\$300.00 is overdue.*Pay \$300.00.*In dispute: \$200.00/);
  expect(text).not.toContain("not due");
});

test("a bankruptcy removes every prompt to pay, and each channel says whom to call", async ({
  db,
  account,
  clock,
  postCharge,
  renderBill,
  renderStatement,
  askInChat,
  runAsStaff,
  user,
  call,
}) => {
  await postCharge(750_00, { dueDate: "2027-02-01" });
  await user.complete("record_agreement", { plan: "3_payments" });
  await user.complete("pay", {});
  await postCharge(250_00, { dueDate: "2027-02-01" });
  expect(await renderBill()).toContain("Pay $250.00");
  await runAsStaff((context) =>
    placeHold(context, { accountId: account.id, kind: "bankruptcy", reason: "Chapter 7" }),
  );
  clock.advance(1);

  const caller = await call({ number: PHONE });
  const replies = [await caller.verify(), await caller.use("account_summary")];
  const { business } = await getAccountWithSettings(db, account.id);
  for (const text of [
    await renderBill(),
    await renderStatement(),
    await askInChat("what do I owe?"),
    await askInChat("I'd like 3 payments"),
    ...replies.flatMap(({ summary, next_step: nextStep }) => [summary, nextStep]),
  ]) {
    expect(text).toContain(`call ${business.name} at ${business.phone}`);
    expect(text).not.toMatch(PAYMENT_PROMPT_PATTERN);
  }
  for (const reply of replies) {
    expect(reply).toMatchObject({ offers: [], overdue: 0 });
    expect(JSON.stringify(reply)).not.toMatch(/"customer_share"|next_payment/);
  }
});

test("a broken plan is reported until another is agreed", async ({
  account,
  clock,
  postCharge,
  renderBill,
  runAsStaff,
  user,
}) => {
  await postCharge(570_00, { dueDate: "2027-02-01" });
  const { reference } = await user.complete("record_agreement", { plan: "3_payments" });
  clock.set("2027-03-20T16:00:00Z");
  expect(await renderBill()).toMatch(/^\$190.00 is overdue/);
  await runAsStaff((context) =>
    endPaymentPlan(context, account.id, { status: "broken", missedDueDate: "2027-03-08" }),
  );
  expect(await renderBill()).toContain(
    `Your plan ${reference} ended on Mar 20, 2027. The payment due Mar 8, 2027 was not made in time.`,
  );
  await user.complete("record_agreement", { plan: "6_payments" });
  expect(await renderBill()).not.toContain("ended on");
});

test.for([
  ["insufficient_funds", "We will try again on Apr 3, 2027."],
  ["stolen_card", "We will not try that card again."],
])(
  "an autopay decline for %s is reported",
  async (
    [declineCode, expectedText],
    { postCharge, renderBill, user, stripe, clock, advanceTime, deliverWebhooks },
  ) => {
    await postCharge(450_00, { dueDate: "2027-02-01" });
    const terms = { plan: "3_payments", first_payment_date: "2027-03-31" };
    await user.complete("record_agreement", terms);
    stripe.completeCheckout((await user.complete("start_autopay", {})).url);
    await deliverWebhooks();
    await advanceTime(Date.parse("2027-03-21T16:00Z") - clock.now());
    expect(await renderBill()).not.toContain("declined");
    stripe.getDecline = () => ({ code: "card_declined", decline_code: declineCode });
    await advanceTime(10 * DAY_MS);
    const text = await renderBill();
    expect(text).toContain("Your last automatic payment was declined.");
    expect(text).toContain(expectedText);
  },
);

test("a voided payment is reported without the staff note", async ({
  account,
  post,
  postCharge,
  renderBill,
}) => {
  await postCharge(900_00, { dueDate: "2027-03-31" });
  const correctsId = await post(account, "payment", 330_00, { description: "Cash" });
  const correction = { correctsId, description: "Cash: typo", effectiveDate: "2027-03-01" };
  await post(account, "payment", 330_00, correction);
  const text = await renderBill();
  expect(text).toMatch(
    /^\$900.00 is due.*The \$330.00 payment of Jan 5, 2027 \( Cash \) was voided/,
  );
  expect(text).not.toMatch(/typo|-\$330/);
});

test("a corrected payment is reported with its new amount, and a voided denial with none", async ({
  account,
  post,
  postCharge,
  renderBill,
}) => {
  const chargeId = await postCharge(900_00, { dueDate: "2027-03-31", insuranceMinor: 100_00 });
  const effectiveDate = "2027-03-01";
  const paymentId = await post(account, "payment", 330_00, { description: "Cash" });
  await post(account, "payment", 330_00, { correctsId: paymentId, effectiveDate });
  await post(account, "payment", 300_00, { sourceKey: buildReplacementSourceKey(paymentId) });
  const denial = { chargeIds: [chargeId], shortfallMinor: 100_00, shortfallDueDate: "2027-03-31" };
  const denialId = await post(account, "insurance", 0, denial);
  await post(account, "insurance", 0, { correctsId: denialId, effectiveDate });
  const text = await renderBill();
  expect(text).toContain("The $330.00 payment of Jan 5, 2027 ( Cash ) was corrected to $300.00.");
  expect(text).toMatch(/The insurance denial of Jan 5, 2027 [^.]* was voided/);
});

test("each charge is on one page, and an invalid page is clamped", async ({
  db,
  account,
  renderBill,
}) => {
  const descriptions = Array.from({ length: 60 }, (_, index) => `Item-${100 + index}`);
  await db.ledgerEntry.createMany({
    data: descriptions.map((description) => ({
      ...{ accountId: account.id, type: "charge", amountMinor: 1_00, description },
      ...{ effectiveDate: "2027-02-01", recordedAt: new Date(0), sourceKey: description },
    })),
  });
  const pages = [await renderBill(), await renderBill(2)];
  expect(
    pages
      .join()
      .match(/Item-\d+/g)
      ?.sort(),
  ).toEqual(descriptions);
  expect(await renderBill(Infinity)).toContain("Page 2 of 2");
  for (const page of [NaN, -1, 1.5]) expect(await renderBill(page)).toContain("Page 1 of 2");
});

test("a statement adds up to the customer's share, with each correction under its own heading", async ({
  db,
  openAccount,
  post,
}) => {
  const account = await openAccount({ owes: 500_00 });
  await post(account, "payment", 20_00);
  await post(account, "fee", 15_00, { effectiveDate: "2027-02-01" });
  await post(account, "payment", 90_00, { correctsId: await post(account, "payment", 90_00) });
  await post(account, "write_off", 5_00);
  const insuredCharge = { effectiveDate: "2027-02-11", charge: { insuranceMinor: 70_00 } };
  await post(account, "charge", 100_00, insuredCharge);
  const snapshot = await getAccountWithSettings(db, account.id);
  expect(await getStatementLines({ db }, snapshot.account, "2027-03-01", "USD")).toEqual([
    ["Amount on Jan 5, 2027", "$500.00"],
    ["Charges since", "$100.00"],
    ["Interest since", "$0.00"],
    ["Fees since", "$15.00"],
    ["Payments since", "-$20.00"],
    ["Credits since", "-$5.00"],
    ["Expected from insurance", "-$70.00"],
    ["Amount now", "$520.00"],
  ]);
});

test("the demo's family charges are added once, and leave Jordan's share unchanged", async ({
  db,
  staff,
  clock,
}) => {
  await seedSampleAccounts(db, clock.now());
  await seedSampleFamilyCharges(db, clock.now());
  await seedSampleFamilyCharges(db, clock.now());
  const { id } = await db.account.findFirstOrThrow({ where: { email: EMAIL } });
  const context = { db, actor: staff, now: clock.now() };
  const { state, items } = await loadBill(context, await getAccountWithSettings(db, id));
  expect(state).toMatchObject({ payableMinor: 1240_50, insurancePendingMinor: 120_00 });
  expect(items.filter(({ personName }) => personName === "Riley Lee")).toMatchObject([
    { insurancePendingMinor: 120_00 },
    { insurancePaidMinor: 160_00, paidMinor: 40_00, openMinor: 0 },
  ]);
});
