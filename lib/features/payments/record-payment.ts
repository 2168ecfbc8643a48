import {
  buildChargeSourcePrefix,
  lockAccount,
  postLedgerEntries,
  type NewLedgerEntry,
} from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import type { Payment } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { readSettings } from "@/lib/platform/settings/business-settings";
import type { ToolResult } from "@/lib/runtime/tools/tool";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { syncAutopayWithPayment } from "./autopay/update-autopay";
import { paymentStateChangedEvent } from "./events";
import { splitPayment } from "./payment-target";
import { shouldApplyUpdate, type PaymentUpdate } from "./payment-update";
import { isEmailedCheckout, parseStripeRequest } from "./stripe/stripe-request";

export type { Payment };

const LEDGER_ENTRY_BY_PAYMENT_KIND = {
  checkout: { type: "payment", description: "Online payment" },
  autopay: { type: "payment", description: "Automatic payment" },
  refund: { type: "refund", description: "Refund" },
  dispute: { type: "refund", description: "Payment taken back by the bank" },
} as const;

type PostingPart = Omit<NewLedgerEntry, "accountId" | "type" | "effectiveDate" | "sourceKey">;

export function getPostedAmountMinor(payment: Payment | null): number {
  return payment && payment.postings % 2 === 1 ? payment.amountMinor : 0;
}

/**
 * Reverses the entries of `before` and posts those of `after`, as far as their amounts require.
 * Returns the new `postings`, which makes each entry's source key unique.
 */
async function syncPaymentToLedger(
  context: CommandContext,
  before: Payment,
  after: Payment,
): Promise<number> {
  const { db, now } = context;
  const { id, accountId, intentId } = after;
  const postedMinor = getPostedAmountMinor(before);
  const expectedMinor = after.state === "moved" ? after.amountMinor : 0;
  if (postedMinor === expectedMinor) return before.postings;

  const { type, description } = LEDGER_ENTRY_BY_PAYMENT_KIND[after.kind];
  const charge =
    type === "refund"
      ? await db.payment.findFirst({ where: { intentId, kind: { in: ["checkout", "autopay"] } } })
      : null;
  const effectiveDate = getLocalDate(now, (await readSettings(db)).timeZone);
  const entries: NewLedgerEntry[] = [];
  let { postings } = before;
  const addPosting = (parts: PostingPart[]): void => {
    postings += 1;
    for (const [index, part] of parts.entries()) {
      const partPrefix = index === 0 ? "" : `part${index + 1}:`;
      const sourceKey = `${buildChargeSourcePrefix(charge?.id ?? id)}${partPrefix}${id}:${postings}`;
      entries.push({ accountId, type, effectiveDate, sourceKey, method: "online", ...part });
    }
  };
  if (postedMinor > 0) {
    const postedEntries = await db.ledgerEntry.findMany({
      where: { accountId, sourceKey: { endsWith: `:${id}:${postings}` } },
    });
    addPosting(
      postedEntries.map((entry) => ({
        amountMinor: Math.abs(entry.amountMinor),
        description: `${description}, reversed`,
        correctsId: entry.id,
      })),
    );
  }
  if (expectedMinor > 0) {
    const request = parseStripeRequest(after);
    const target = request?.kind === "refund" ? undefined : request?.target;
    addPosting(splitPayment(expectedMinor, target).map((part) => ({ ...part, description })));
  }
  // One call, so that the payment plan is never evaluated between a reversal and its replacement.
  await postLedgerEntries(context, entries);
  return postings;
}

/** The only transition of a payment's state. It also updates the ledger and autopay. */
export async function recordPayment(
  context: CommandContext,
  { id, accountId }: Pick<Payment, "id" | "accountId">,
  update: PaymentUpdate,
): Promise<Payment> {
  const { db } = context;
  await lockAccount(db, accountId);
  const before = await db.payment.findUniqueOrThrow({ where: { id } });
  if (!shouldApplyUpdate(before, update)) return before;

  const { state, isConfirmed, intentId = before.intentId, failure = null, url = null } = update;
  const { revision = before.revision, amountMinor = before.amountMinor } = update;
  const changes = { state, isConfirmed, intentId, failure, url, revision, amountMinor };
  const postings = await syncPaymentToLedger(context, before, { ...before, ...changes });
  const after = await db.payment.update({ where: { id }, data: { ...changes, postings } });
  await syncAutopayWithPayment(context, before, after, update);

  // A Checkout that the customer opens from the page has no effect until it ends.
  const isOpenedOnPage = state === "open" && !isEmailedCheckout(parseStripeRequest(after));
  if (state !== before.state && amountMinor > 0 && !isOpenedOnPage) {
    await emitEvent(context, paymentStateChangedEvent, {
      subject: accountId,
      payload: { paymentId: id, kind: after.kind, previousState: before.state, state, amountMinor },
    });
  }
  return after;
}

/** Records a case's `outcome` as unconfirmed, so any earlier or later state from Stripe overrides it. */
export async function applyCaseDecisionToPayment(
  db: DbTransaction,
  id: string,
  outcome: ToolResult,
  now: number,
): Promise<void> {
  const payment = await db.payment.findUnique({ where: { id } });
  if (!payment) return;
  await recordPayment({ db, now, actor: SYSTEM_ACTOR }, payment, {
    state: outcome.ok ? "moved" : "failed",
    isConfirmed: false,
    mayRetry: true,
  });
}
