// The simulated actions of customers, banks and staff.
import { randomUUID } from "node:crypto";
import { getAccountWithSettings } from "@/lib/features/billing";
import { generateAccountIdentifiers } from "@/lib/features/billing/accounts/account-identifiers";
import { liftHold, placeHold } from "@/lib/features/billing/holds/hold-repository";
import { postLedgerEntry } from "@/lib/features/billing/ledger/post-ledger-entry";
import { refundPayment } from "@/lib/features/payments/refund-payment";
import { DAY_MS } from "@/lib/shared/time/units";
import { createCallClient } from "@/tests/features/billing/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";

const LOCATIONS = [
  { zip: "02139", area: "617", zone: "America/New_York" },
  { zip: "60601", area: "312", zone: "America/Chicago" },
  { zip: "94110", area: "415", zone: "America/Los_Angeles" },
  { zip: "96813", area: "808", zone: "Pacific/Honolulu" },
];
const HOLD_KINDS = ["dispute", "hardship", "stop_contact", "attorney", "bankruptcy"];

export function createSimulatedActors({
  app,
  stripe,
  owner,
  random,
  drawBoolean,
  pickItem,
  scheduleAction,
}) {
  const { db, clock } = app;
  const runAsOwner = (work) =>
    db.$transaction((tx) => work({ db: tx, actor: owner, now: clock() }));
  const drawDelayMs = (maxDays) => random() * maxDays * DAY_MS;
  const getDateIn = (days) => new Date(clock() + days * DAY_MS).toISOString().slice(0, 10);

  async function openAccount(index) {
    const home = pickItem(LOCATIONS);
    const phoneFrom = drawBoolean(0.3) ? pickItem(LOCATIONS) : home;
    const number = String(700_000 + index);
    const today = getDateIn(0);
    const account = await db.account.create({
      data: {
        ...{ number, ...generateAccountIdentifiers(number), zip: home.zip },
        ...{ firstName: "Customer", lastName: number, email: `${number}@example.com` },
        phone: `+1${phoneFrom.area}555${number.slice(2)}`,
        callConsentAt: index % 4 === 1 ? null : new Date(clock()),
      },
    });
    const owedMinor = 300_00 + Math.floor(random() * 1500_00);
    const bill = { accountId: account.id, type: "charge", amountMinor: owedMinor };
    const entry = { ...bill, description: "Visit", effectiveDate: today, sourceKey: number };
    await runAsOwner((context) =>
      postLedgerEntry(context, { ...entry, charge: { dueDate: today } }),
    );
    const login = await createTestUser(db, { email: account.email });
    const behavior = ["autopay", "manual", "autopay", "inactive"][index % 4];
    return {
      ...account,
      /** The additions to the balance and to the customer's share, other than through Stripe. */
      debits: [{ balanceMinor: owedMinor, shareMinor: owedMinor, dueDate: today, at: clock() }],
      login,
      behavior,
      zones: [home.zone, phoneFrom.zone],
      conversationTimes: [],
    };
  }

  /** Posts a charge that is due in 5 days, and later the insurer's payment or denial. */
  async function postInsuredCharge({ id: accountId, debits }) {
    const post = (entry) =>
      runAsOwner((context) =>
        postLedgerEntry(context, {
          ...entry,
          accountId,
          description: "Visit",
          effectiveDate: getDateIn(0),
          sourceKey: randomUUID(),
        }),
      );
    const shareMinor = 20_00 + Math.floor(random() * 100_00);
    const insuranceMinor = 100_00 + Math.floor(random() * 400_00);
    const amountMinor = shareMinor + insuranceMinor;
    const charge = { dueDate: getDateIn(5), insuranceMinor };
    const chargeId = await post({ type: "charge", amountMinor, charge });
    debits.push({ balanceMinor: amountMinor, shareMinor, dueDate: charge.dueDate, at: clock() });
    scheduleAction(drawDelayMs(20), async () => {
      const paidMinor = Math.floor(insuranceMinor * pickItem([0, 0.8, 0.8, 1]));
      const [shortfallMinor, dueDate] = [insuranceMinor - paidMinor, getDateIn(10)];
      await post({
        type: "insurance",
        amountMinor: paidMinor,
        chargeIds: [chargeId],
        shortfallMinor,
        shortfallDueDate: dueDate,
      });
      debits.push({ balanceMinor: -paidMinor, shareMinor: shortfallMinor, dueDate, at: clock() });
    });
  }

  const getAnswers = ({ last4, zip }) => ({ account_last4: last4, zip });

  /** Starts a new session. Any tool can be rejected, and some confirmations are sent twice. */
  async function signIn(customer) {
    const user = createRuntimeClient(app.runtime, { ...customer.login, sessionId: randomUUID() });
    await user.invoke("verify_identity", getAnswers(customer));
    return async (tool, input = {}) => {
      const preview = await user.invoke(tool, input);
      if (preview.status !== "needs_confirmation") return undefined;
      const confirmations = drawBoolean(0.2) ? [preview, preview] : [preview];
      return (await Promise.all(confirmations.map(user.confirm)))[0].data;
    };
  }

  function scheduleReversal(intentId) {
    if (drawBoolean(0.1)) scheduleAction(drawDelayMs(20), () => refundCharge(intentId), true);
    else if (drawBoolean(0.05)) scheduleAction(drawDelayMs(20), () => disputeCharge(intentId));
  }

  /** Completes the Checkout immediately, or up to a day later, when it may have expired. */
  function finishCheckout(url, mayDebit) {
    const finish = () => {
      const bankDebit = mayDebit && drawBoolean(0.15);
      const session = stripe.completeCheckout(url, { bankDebit });
      if (!session?.payment_intent) return;
      if (bankDebit)
        scheduleAction(drawDelayMs(5), () => stripe.settleBankDebit(session.id, drawBoolean(0.6)));
      else scheduleReversal(session.payment_intent);
    };
    if (url && drawBoolean(0.8)) finish();
    else if (url) scheduleAction(drawDelayMs(1), finish);
  }

  async function refundCharge(intentId) {
    const { amount, metadata } = stripe.getObject(intentId);
    const amountMinor = Math.ceil(amount * random());
    if (drawBoolean(0.3)) stripe.createRefund(intentId, amountMinor);
    else {
      const order = {
        paymentId: metadata.duebook_payment,
        amountMinor,
        reason: "Asked",
        nonce: "n",
      };
      await Promise.all([1, 2].map(() => refundPayment(app, owner, order)));
    }
    const stripeRefund = stripe
      .listObjects("refund")
      .find((each) => each.payment_intent === intentId);
    if (stripeRefund && drawBoolean(0.2))
      scheduleAction(drawDelayMs(10), () => stripe.failRefund(stripeRefund.id));
  }

  function disputeCharge(intentId) {
    const { id } = stripe.createDispute(intentId);
    scheduleAction(drawDelayMs(30), () => stripe.updateDispute(id, "appeal_under_review"));
    scheduleAction(drawDelayMs(60), () => stripe.closeDispute(id, pickItem(["won", "lost"])));
  }

  async function payByPhone(customer) {
    const caller = await createCallClient(app, { number: customer.phone });
    customer.conversationTimes.push(clock());
    await caller.verify(getAnswers(customer));
    await caller.use("pay");
    const open = await db.payment.findFirst({ where: { accountId: customer.id, state: "open" } });
    finishCheckout(open?.url, !open?.request.consent);
  }

  /** Returns whether the balance was positive. */
  async function simulateSession(customer) {
    const { balanceMinor, autopay, paymentPlans } = await db.account.findUnique({
      where: { id: customer.id },
      include: { autopay: true, paymentPlans: { where: { status: "live" } } },
    });
    if (balanceMinor <= 0) return false;
    if (customer.behavior === "inactive" && drawBoolean(0.9)) return true;
    const isOn = autopay?.state === "on";
    if (isOn && drawBoolean(0.6)) return true;
    if (paymentPlans.length > 0 && drawBoolean(0.2)) return payByPhone(customer).then(() => true);

    const completeTool = await signIn(customer);
    if (paymentPlans.length === 0)
      await completeTool("record_agreement", { plan: pickItem(["3_payments", "6_payments"]) });
    if (customer.behavior === "autopay" && !isOn) {
      const started = await (drawBoolean(0.5)
        ? completeTool("start_autopay")
        : completeTool("pay", { autopay: true }));
      finishCheckout(started?.url, false);
    } else if (isOn && drawBoolean(0.3)) {
      await (drawBoolean(0.3)
        ? completeTool("stop_autopay")
        : completeTool("change_autopay_date", { days_after_due: pickItem([0, 3, 7]) }));
    } else {
      const { payableMinor } = (await getAccountWithSettings(db, customer.id)).account.allocation;
      const amounts = [20_01, payableMinor, balanceMinor].map((minor) => ({ amount: minor / 100 }));
      const input = pickItem([{}, {}, {}, ...amounts]);
      // A customer who gets no immediate receipt may retry.
      for (let attemptCount = pickItem([1, 1, 2]); attemptCount > 0; attemptCount -= 1)
        finishCheckout((await completeTool("pay", input))?.url, true);
    }
    return true;
  }

  function scheduleSessions(customer, afterMs) {
    const next = async () =>
      scheduleSessions(customer, drawDelayMs((await simulateSession(customer)) ? 45 : 180));
    scheduleAction(afterMs, next, true);
  }

  async function placeRandomHold({ id: accountId }) {
    await runAsOwner((context) =>
      placeHold(context, { accountId, kind: pickItem(HOLD_KINDS), reason: "Asked" }),
    );
    const { id } = await db.hold.findFirst({ where: { accountId, liftedAt: null } });
    scheduleAction(drawDelayMs(40), () =>
      runAsOwner((context) => liftHold(context, { id }, "Over")),
    );
  }

  return {
    scheduleReversal,
    async addCustomer(index, spanDays) {
      const customer = await openAccount(index);
      scheduleSessions(customer, drawDelayMs(5));
      if (index % 3 === 0) scheduleAction(drawDelayMs(spanDays), () => placeRandomHold(customer));
      for (let count = index % 3; count > 0; count -= 1)
        scheduleAction(drawDelayMs(spanDays / 2), () => postInsuredCharge(customer));
      return customer;
    },
  };
}
