import { z } from "zod";
import { formatHolderName } from "@/lib/features/billing";
import { openDiscrepancyCase } from "@/lib/features/cases";
import type { DbClient } from "@/lib/platform/db/client";
import { defineJobHandler, type JobHandler } from "@/lib/platform/jobs/job";
import { readSettings } from "@/lib/platform/settings/business-settings";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { formatMoney } from "@/lib/shared/money/money";
import { DAY_MS, HOUR_MS, toEpochSeconds } from "@/lib/shared/time/units";
import { createSystemContext, type PaymentServices } from "../payment-services";
import type { PaymentUpdate } from "../payment-update";
import { getPostedAmountMinor, type Payment } from "../record-payment";
import { commitPaymentUpdate } from "./commit-payment-update";
import { PAYMENT_ID_METADATA_KEY } from "./create-stripe-objects";
import { fetchPaymentStatus } from "./fetch-payment-status";
import { syncReversal } from "./handle-stripe-event";
import { reportStripeKeyError } from "./report-key-error";
import { catchUnknownStatus } from "./report-unknown-status";
import {
  getStripeId,
  isResourceMissingError,
  isStripeAuthError,
  type Stripe,
} from "./stripe-client";
import { validateStripeStatus } from "./stripe-status";
import { getMovedAmountMinor, getTransactionPaymentId } from "./stripe-transaction";
import { checkStripeKeyMode, reportTestPayments } from "./test-mode";

/** A bank debit or a refund can take weeks to end, and a dispute months. */
const LOOKBACK_DAYS = { charges: 35, refunds: 35, disputes: 180 };

/** Newer objects are skipped, because their webhooks may be in flight. */
const WEBHOOK_GRACE_MS = HOUR_MS;

const STAGES = ["charges", "refunds", "disputes", "unconfirmed"] as const;

const ReconciliationCursor = z.object({
  at: z.number(),
  stage: z.enum(STAGES),
  after: z.string().optional(),
});
type ReconciliationCursor = z.infer<typeof ReconciliationCursor>;

const stripeReconciliationJob = {
  name: "stripe_comparison",
  queue: "payments",
  payload: ReconciliationCursor,
} as const;

/** The job id is derived from the date and the cursor, so concurrent servers enqueue it once a day. */
async function enqueueReconciliationPage(
  db: DbClient,
  page: ReconciliationCursor,
  now: number,
): Promise<void> {
  const subject = `${stripeReconciliationJob.name}:${new Date(page.at).toISOString().slice(0, 10)}`;
  const id = `${subject}:${page.stage}:${page.after ?? ""}`;
  await db.job.createMany({
    data: { id, type: stripeReconciliationJob.name, subject, payload: page, runAt: new Date(now) },
    skipDuplicates: true,
  });
}

export function enqueueStripeReconciliation(db: DbClient, now: number): Promise<void> {
  return enqueueReconciliationPage(db, { at: now, stage: "charges" }, now);
}

/** A charge, refund or dispute at Stripe. `updateLedger` records it, if that is possible. */
interface StripeTransaction {
  paymentId: string;
  stripeId: string;
  movedMinor: number;
  updateLedger(payment: Payment | null): Promise<unknown>;
}

async function reconcileTransaction(
  { db, clock }: PaymentServices,
  transaction: StripeTransaction,
): Promise<void> {
  const { paymentId: id, stripeId, movedMinor } = transaction;
  const before = await db.payment.findUnique({ where: { id } });
  if (getPostedAmountMinor(before) === movedMinor) return;
  // An unsettled execution has its own status checks.
  if (await db.execution.count({ where: { id, state: { in: ["claimed", "pending", "unknown"] } } }))
    return;

  await transaction.updateLedger(before);
  const after = await db.payment.findUnique({ where: { id }, include: { account: true } });
  const { currency } = await readSettings(db);
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const outcome =
    getPostedAmountMinor(after) === movedMinor
      ? "The ledger now follows Stripe. Check whether the customer should be told."
      : "Duebook could not correct this. Find it in Stripe, and put the account right.";
  const discrepancy = {
    id: `${stripeId}-${movedMinor}`,
    accountId: after?.accountId,
    title: "Difference from Stripe",
    customerName: after ? formatHolderName(after.account) : "an unknown account",
    cause: `For ${stripeId}, Stripe shows ${formatAmount(movedMinor)} moved and the ledger showed ${formatAmount(getPostedAmountMinor(before))}. ${outcome}`,
  };
  await openDiscrepancyCase(createSystemContext({ db, clock }), discrepancy);
}

/** Ignores an intent without `PAYMENT_ID_METADATA_KEY`, which another integration created. */
async function reconcileCharge(
  services: PaymentServices,
  intent: Stripe.PaymentIntent,
): Promise<void> {
  const paymentId = intent.metadata[PAYMENT_ID_METADATA_KEY];
  if (paymentId === undefined) return;
  if (intent.status !== "succeeded") {
    const payment = await services.db.payment.findUnique({ where: { id: paymentId } });
    if (payment)
      await catchUnknownStatus(services, payment, () =>
        validateStripeStatus("payment_intent", intent),
      );
    return;
  }
  const update = { state: "moved", isConfirmed: true, intentId: intent.id } as const;
  await reconcileTransaction(services, {
    paymentId,
    stripeId: intent.id,
    movedMinor: getMovedAmountMinor(intent),
    updateLedger: async (payment) => payment && commitPaymentUpdate(services, payment, update),
  });
}

async function reconcileReversal(
  services: PaymentServices,
  caseServices: RuntimeServices,
  reversal: Stripe.Refund | Stripe.Dispute,
): Promise<void> {
  const intentId = getStripeId(reversal.payment_intent) ?? "";
  const charge = await services.db.payment.findFirst({ where: { intentId } });
  if (!charge) return;
  const paymentId = getTransactionPaymentId(reversal);
  const payment = { id: paymentId, accountId: charge.accountId };
  const movedMinor = await catchUnknownStatus(services, payment, () =>
    getMovedAmountMinor(reversal),
  );
  if (typeof movedMinor !== "number") return;
  await reconcileTransaction(services, {
    paymentId,
    stripeId: reversal.id,
    movedMinor,
    updateLedger: () => syncReversal(services, caseServices, reversal),
  });
}

/** Verifies a payment that was posted by a staff decision alone. */
async function reconcileUnconfirmedPayment(
  services: PaymentServices,
  payment: Payment,
): Promise<void> {
  const missingTransaction = {
    paymentId: payment.id,
    stripeId: payment.stripeId ?? payment.id,
    movedMinor: 0,
  };
  let update: PaymentUpdate;
  try {
    update = (await fetchPaymentStatus(services.stripe, payment, true)) ?? {
      state: "failed",
      isConfirmed: true,
    };
  } catch (error) {
    if (!isResourceMissingError(error)) throw error;
    return reconcileTransaction(services, { ...missingTransaction, updateLedger: async () => {} });
  }
  const updateLedger = (): Promise<unknown> => commitPaymentUpdate(services, payment, update);
  if (update.state === "moved") await updateLedger();
  if (update.state === "failed")
    await reconcileTransaction(services, { ...missingTransaction, updateLedger });
}

/** A refund can stay in `requires_action` for longer than `LOOKBACK_DAYS`. */
async function reconcilePendingRefunds(
  services: PaymentServices,
  caseServices: RuntimeServices,
): Promise<void> {
  const { db, stripe } = services;
  const pendingRefunds = await db.payment.findMany({
    where: { kind: "refund", state: "processing" },
  });
  for (const { id, intentId } of pendingRefunds) {
    try {
      // The row has no `stripeId` if the response to its creation was lost.
      for await (const refund of stripe.refunds.list({
        payment_intent: intentId ?? "",
        limit: 100,
      })) {
        if (refund.id === id || refund.metadata?.[PAYMENT_ID_METADATA_KEY] === id)
          await syncReversal(services, caseServices, refund);
      }
    } catch (error) {
      if (!isResourceMissingError(error)) throw error;
    }
  }
}

/** Returns the id after which the next page starts, if there is one. */
async function reconcilePage(
  services: PaymentServices,
  caseServices: RuntimeServices,
  { at, stage, after }: ReconciliationCursor,
): Promise<string | undefined> {
  const { stripe, db } = services;
  if (stage === "unconfirmed") {
    for (const payment of await db.payment.findMany({
      where: { state: "moved", isConfirmed: false },
    }))
      await catchUnknownStatus(services, payment, () =>
        reconcileUnconfirmedPayment(services, payment),
      );
    await reconcilePendingRefunds(services, caseServices);
    await reportTestPayments(services);
    return undefined;
  }
  const created = {
    gte: toEpochSeconds(at - LOOKBACK_DAYS[stage] * DAY_MS),
    lte: toEpochSeconds(at - WEBHOOK_GRACE_MS),
  };
  const resource = stage === "charges" ? stripe.paymentIntents : stripe[stage];
  const page = await resource.list({ created, limit: 100, starting_after: after });
  for (const object of page.data) {
    if (object.object === "payment_intent") await reconcileCharge(services, object);
    else await reconcileReversal(services, caseServices, object);
  }
  return page.has_more ? page.data.at(-1)?.id : undefined;
}

/** Daily reconciliation for missed webhooks. One job per page limits lease time and repeated work. */
export function createStripeReconciliationHandler(
  services: PaymentServices,
  caseServices: RuntimeServices,
): JobHandler {
  return defineJobHandler(stripeReconciliationJob, async (page, { db, now }) => {
    if (!(await checkStripeKeyMode(services))) return;
    const after = await reconcilePage(services, caseServices, page).catch(
      async (error: unknown) => {
        if (!isStripeAuthError(error)) throw error;
        // The next day's lookback window covers the skipped objects.
        await reportStripeKeyError(db, error, now);
        return undefined;
      },
    );
    const stage = after === undefined ? STAGES[STAGES.indexOf(page.stage) + 1] : page.stage;
    if (stage) await enqueueReconciliationPage(db, { at: page.at, stage, after }, now);
  });
}
