import { formatHolderName } from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { PaymentKind } from "@/lib/platform/db/generated/enums";
import type { TimeInterval } from "@/lib/shared/time/intervals";
import { SECOND_MS } from "@/lib/shared/time/units";
import { getPostedAmountMinor, type Payment } from "../record-payment";
import { fetchStripeActivity } from "./fetch-stripe-activity";
import { describeStripeError, type StripeClient } from "./stripe-client";
import {
  getMovedAmountMinor,
  getTransactionPaymentId,
  type StripeMoneyObject,
} from "./stripe-transaction";
import { isTestKeyBlocked, TEST_KEY_BLOCKED_MESSAGE } from "./test-mode";

/** For all requests together. The page that shows the comparison waits for it. */
const COMPARISON_TIMEOUT_MS = 8 * SECOND_MS;

const TRANSACTION_TYPES = {
  checkout: "payment_intent",
  autopay: "payment_intent",
  refund: "refund",
  dispute: "dispute",
} as const satisfies Record<PaymentKind, StripeMoneyObject["object"]>;

/** Both amounts are the day's, and are negative for money that left the business. */
export interface StripeDifference {
  paymentId: string;
  stripeId: string | null;
  type: StripeMoneyObject["object"];
  /** With `other_day`, both sides have the same amount, on different days. */
  reason: "no_record" | "not_posted" | "not_at_stripe" | "amount_mismatch" | "other_day";
  account: { id: string; name: string } | null;
  /** Upper case. Another integration can use the Stripe account in any currency. */
  currency: string;
  stripeMinor: number;
  ledgerMinor: number;
}

export type StripeComparison =
  | { status: "not_connected" }
  | { status: "unavailable"; cause: string }
  | { status: "compared"; stripeMinor: number; differences: StripeDifference[] };

interface ComparisonInput {
  day: TimeInterval;
  currency: string;
  /** The day's net ledger amount by `Payment.id`, positive for money received. */
  ledgerAmounts: Map<string, number>;
  timeoutMs?: number;
}

interface FetchedTransaction {
  object: StripeMoneyObject;
  movedMinor: number;
  isListed: boolean;
}

/** By `Payment.id`. Rejects after `timeoutMs`, and then starts no further request. */
async function fetchTransactions(
  stripe: StripeClient,
  { day, timeoutMs = COMPARISON_TIMEOUT_MS }: ComparisonInput,
  payments: Payment[],
): Promise<Map<string, FetchedTransaction>> {
  const controller = new AbortController();
  const timeout = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    timeout.reject(new Error(`Stripe requests exceeded timeoutMs (${timeoutMs}).`));
  }, timeoutMs);
  try {
    const { listed, lookedUp } = await Promise.race([
      fetchStripeActivity(stripe, day, payments, controller.signal),
      timeout.promise,
    ]);
    const transactions = new Map<string, FetchedTransaction>();
    for (const [index, object] of [...listed, ...lookedUp].entries()) {
      const movedMinor = getMovedAmountMinor(object);
      const paymentId = getTransactionPaymentId(object);
      // A second object with the same metadata is a duplicate, which must not hide the first.
      const key = transactions.get(paymentId)?.movedMinor ? object.id : paymentId;
      transactions.set(key, { object, movedMinor, isListed: index < listed.length });
    }
    return transactions;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

function getMismatchReason(
  payment: Payment | undefined,
  movedMinor: number,
): StripeDifference["reason"] | null {
  const postedMinor = getPostedAmountMinor(payment ?? null);
  if (postedMinor === movedMinor) return null;
  if (!payment) return "no_record";
  if (postedMinor === 0) return "not_posted";
  return movedMinor === 0 ? "not_at_stripe" : "amount_mismatch";
}

/** Compares each transaction, so two opposite errors do not cancel out. It changes nothing. */
export async function compareDayWithStripe(
  { db }: Pick<AppContext, "db">,
  stripe: StripeClient | null,
  input: ComparisonInput,
): Promise<StripeComparison> {
  if (!stripe) return { status: "not_connected" };
  if (await isTestKeyBlocked({ db, stripe }))
    return { status: "unavailable", cause: TEST_KEY_BLOCKED_MESSAGE };
  const { ledgerAmounts } = input;
  const posted = await db.payment.findMany({ where: { id: { in: [...ledgerAmounts.keys()] } } });
  let transactions;
  try {
    transactions = await fetchTransactions(stripe, input, posted);
  } catch (error) {
    return { status: "unavailable", cause: describeStripeError(error) };
  }

  const paymentIds = [...new Set([...transactions.keys(), ...ledgerAmounts.keys()])];
  const payments = await db.payment.findMany({
    where: { id: { in: paymentIds } },
    include: { account: { select: { id: true, firstName: true, lastName: true } } },
  });
  const paymentsById = new Map(payments.map((payment) => [payment.id, payment]));
  const differences: StripeDifference[] = [];
  let totalMinor = 0;
  for (const paymentId of paymentIds) {
    const payment = paymentsById.get(paymentId);
    const { object, movedMinor = 0, isListed = false } = transactions.get(paymentId) ?? {};
    const type = object?.object ?? TRANSACTION_TYPES[payment?.kind ?? "checkout"];
    const currency = (object?.currency ?? input.currency).toUpperCase();
    const listedMinor = isListed ? movedMinor : 0;
    const stripeMinor = type === "payment_intent" ? listedMinor : 0 - listedMinor;
    const ledgerMinor = ledgerAmounts.get(paymentId) ?? 0;
    if (currency === input.currency) totalMinor += stripeMinor;
    const reason =
      getMismatchReason(payment, movedMinor) ?? (stripeMinor === ledgerMinor ? null : "other_day");
    if (reason === null) continue;
    const stripeId = object?.id ?? payment?.stripeId ?? null;
    const account = payment
      ? { id: payment.accountId, name: formatHolderName(payment.account) }
      : null;
    differences.push({
      paymentId,
      stripeId,
      type,
      reason,
      account,
      currency,
      stripeMinor,
      ledgerMinor,
    });
  }
  return { status: "compared", stripeMinor: totalMinor, differences };
}
