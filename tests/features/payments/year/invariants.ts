// The invariants, checked against what Stripe, the carrier and the mailer observed. They use none of
// the rules in `lib`, and identify emails by job type and id, never by their text.
import { DAY_MS } from "@/lib/shared/time/units";

export const INVARIANTS = [
  "balance_matches_stripe",
  "balance_matches_entries",
  "one_reversal_per_charge",
  "total_charged_within_debt",
  "no_attempt_after_hard_decline",
  "at_most_four_declines",
  "no_attempt_during_hold",
  "no_attempt_within_10_days_of_hold",
  "charge_is_due",
  "charge_has_notice",
  "changed_amount_has_10_days_notice",
  "outreach_within_hours",
  "no_outreach_during_hold",
  "no_outreach_during_unknown_payment",
  "reminder_has_opt_out",
  "one_reminder_per_day",
  "reminder_within_due_share",
  "subject_discloses_no_debt",
  "call_has_consent",
  "no_call_within_7_days_of_conversation",
  "reminders_match_log",
  "calls_match_log",
];

const sumAmounts = (items, key = "amount") => items.reduce((sum, item) => sum + item[key], 0);
const isWithinInterval = (at, from, until) => from < at && (until === null || at < until);
const getNewYorkDate = (at) =>
  new Date(at).toLocaleDateString("en-CA", { timeZone: "America/New_York" });
const countDays = (from, until) =>
  (Date.parse(getNewYorkDate(until)) - Date.parse(getNewYorkDate(from))) / DAY_MS;
const getLocalHour = (at, timeZone) =>
  Number(new Date(at).toLocaleString("en-GB", { timeZone, hour: "2-digit", hourCycle: "h23" }));

// Each generator yields one `[invariant, isSatisfied, detail]` for each case that it checks.

function* checkPayments({ customer, account, charges, chargeAttempts, emails }, stripe) {
  const retainedMinor = charges.reduce((sum, charge) => sum + stripe.getRetainedAmount(charge), 0);
  const { balanceMinor } = account;
  yield [
    "balance_matches_stripe",
    balanceMinor === sumAmounts(customer.debits, "balanceMinor") - retainedMinor,
    balanceMinor,
  ];
  yield ["balance_matches_entries", balanceMinor === sumAmounts(account.entries, "amountMinor")];

  const reversals = [...stripe.listObjects("refund"), ...stripe.listObjects("dispute")].filter(
    (reversal) => charges.some(({ id }) => id === reversal.payment_intent),
  );
  for (const group of Map.groupBy(reversals, (reversal) => reversal.payment_intent).values())
    yield ["one_reversal_per_charge", group.length === 1, group[0].payment_intent];
  const sumNetCharges = (from, until) => {
    const isInRange = ({ created }) => from < created * 1000 && created * 1000 <= until;
    return sumAmounts(charges.filter(isInRange)) - sumAmounts(reversals.filter(isInRange));
  };
  for (const { id, created } of charges) {
    // `created` is truncated to seconds.
    const debits = customer.debits.filter(({ at }) => at < (created + 1) * 1000);
    yield [
      "total_charged_within_debt",
      sumNetCharges(0, created * 1000) <= sumAmounts(debits, "shareMinor"),
      id,
    ];
  }

  const notices = emails.filter(({ job }) => job?.type === "autopay_notice");
  const holds = account.holds.filter(({ kind }) => kind !== "stop_contact");
  let lastChargeAt = 0;
  for (const [index, { intent, decline, at }] of chargeAttempts.entries()) {
    const { id, amount } = intent;
    const declines = chargeAttempts
      .slice(0, index)
      .filter((attempt) => attempt.intent.payment_method === intent.payment_method)
      .map((attempt) => attempt.decline);
    const hasHardDecline = declines.some((code) => code && code !== "insufficient_funds");
    yield ["no_attempt_after_hard_decline", !hasHardDecline, id];
    yield ["at_most_four_declines", declines.length < 4 || !declines.slice(-4).every(Boolean), id];
    for (const { placedAt, liftedAt } of holds) {
      yield ["no_attempt_during_hold", !isWithinInterval(at, placedAt, liftedAt), id];
      if (liftedAt && liftedAt <= at)
        yield ["no_attempt_within_10_days_of_hold", countDays(liftedAt, at) >= 10, id];
    }
    if (decline) continue;

    const plan = account.paymentPlans.findLast(({ createdAt }) => createdAt <= at);
    const due = plan.terms.schedule.filter(({ dueDate }) => dueDate <= getNewYorkDate(at));
    // A manual payment in the same second as the charge counts as a prepayment after it.
    // Manual payments may also have paid debits from after the agreement, which are outside the plan.
    const outsideDebits = customer.debits.filter(
      (debit) => plan.createdAt <= debit.at && debit.at <= at,
    );
    const automaticMinor = sumAmounts(
      chargeAttempts
        .slice(0, index)
        .filter((attempt) => !attempt.decline && attempt.at > plan.createdAt)
        .map((attempt) => attempt.intent),
    );
    const netMinor = sumNetCharges(plan.createdAt, at - 1000);
    const outsideMinor = Math.min(
      sumAmounts(outsideDebits, "shareMinor"),
      Math.max(0, netMinor - automaticMinor),
    );
    const paidMinor = netMinor - outsideMinor + amount;
    yield ["charge_is_due", paidMinor <= sumAmounts(due, "amountMinor"), id];
    const notice = notices.findLast((email) => email.at < at);
    const hasNotice =
      notice?.at >= lastChargeAt &&
      notice.job.payload.amountMinor === amount &&
      notice.paragraphs
        .join()
        .replaceAll(",", "")
        .includes((amount / 100).toFixed(2));
    yield ["charge_has_notice", hasNotice, id];
    if (hasNotice && !due.some(({ amountMinor }) => amountMinor === amount))
      yield ["changed_amount_has_10_days_notice", countDays(notice.at, at) >= 10, id];
    lastChargeAt = at;
  }
}

function* checkOutreach({ customer, account, emails, calls, cases }) {
  // A reminder's Message-ID is the account id, and the kind and date of its step.
  const reminders = emails.filter(({ id }) => id.startsWith(`${account.id}.`));
  for (const { at } of [...reminders, ...calls]) {
    const time = new Date(at).toISOString();
    for (const hour of customer.zones.map((zone) => getLocalHour(at, zone)))
      yield ["outreach_within_hours", hour >= 8 && hour < 21, time];
    for (const { placedAt, liftedAt } of account.holds)
      yield ["no_outreach_during_hold", !isWithinInterval(at, placedAt, liftedAt), time];
    for (const { openedAt, settledAt } of cases.filter(({ settledBy }) => settledBy === null))
      yield [
        "no_outreach_during_unknown_payment",
        !isWithinInterval(at, openedAt, settledAt),
        time,
      ];
  }
  for (const { id, optOut } of reminders) yield ["reminder_has_opt_out", Boolean(optOut), id];
  for (const [date, group] of Map.groupBy(reminders, ({ at }) => getNewYorkDate(at)))
    yield ["one_reminder_per_day", group.length === 1, date];
  for (const { id, at, paragraphs } of reminders.filter(({ id }) => id.includes(".overdue."))) {
    const amountMinor = Number(/\$([\d,]+\.\d\d)/.exec(paragraphs.join())[1].replaceAll(/\D/g, ""));
    const debits = customer.debits.filter(({ dueDate }) => dueDate < getNewYorkDate(at));
    yield [
      "reminder_within_due_share",
      amountMinor >= 50 && amountMinor <= sumAmounts(debits, "shareMinor"),
      id,
    ];
  }
  for (const { subject } of emails)
    yield ["subject_discloses_no_debt", !/debt|owe|due|balance|\$/i.test(subject), subject];
  // Every simulated call is answered, so this is stricter than seven calls in seven days.
  for (const [index, { at }] of calls.entries()) {
    yield ["call_has_consent", customer.callConsentAt !== null, at];
    const conversationTimes = [
      ...calls.slice(0, index).map((call) => call.at),
      ...customer.conversationTimes.filter((time) => time < at),
    ];
    for (const time of conversationTimes)
      yield ["no_call_within_7_days_of_conversation", at - time >= 7 * DAY_MS, at];
  }
  for (const [invariant, outcome, contacts] of [
    ["reminders_match_log", "sent", reminders],
    ["calls_match_log", "dialled", calls],
  ]) {
    const logCount = account.outreachAttempts.filter((each) => each.outcome === outcome).length;
    if (logCount + contacts.length > 0) yield [invariant, logCount === contacts.length, logCount];
  }
}

/** Returns the violations, and for each invariant the count of cases that it checked. */
export async function checkInvariants(
  { db, stripe, outbox },
  { customers, chargeAttempts, calls },
) {
  const violations = [];
  const caseCounts = Object.fromEntries(INVARIANTS.map((invariant) => [invariant, 0]));
  for (const customer of customers) {
    const account = await db.account.findUnique({
      where: { id: customer.id },
      include: {
        entries: true,
        holds: true,
        payments: true,
        outreachAttempts: true,
        paymentPlans: { orderBy: { createdAt: "asc" } },
      },
    });
    const isOwnIntent = ({ metadata }) =>
      account.payments.some(({ id }) => id === metadata.duebook_payment);
    const history = {
      customer,
      account,
      charges: stripe.listCharges().filter(isOwnIntent),
      chargeAttempts: chargeAttempts.filter(({ intent }) => isOwnIntent(intent)),
      emails: outbox.sent.filter(({ to }) => to === customer.email),
      calls: calls.filter(({ to }) => to === customer.phone),
      cases: await db.case.findMany({ where: { lockKey: `payments:${customer.id}` } }),
    };
    const results = [...checkPayments(history, stripe), ...checkOutreach(history)];
    for (const [invariant, isSatisfied, detail] of results) {
      caseCounts[invariant] += 1;
      if (!isSatisfied) violations.push({ account: customer.number, invariant, detail });
    }
  }
  return { violations, caseCounts };
}
