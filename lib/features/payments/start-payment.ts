import { getAccountWithSettings, getHoldPolicy, lockAccount } from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Payment } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { refundOrderedEvent } from "./events";
import { isAbovePayable } from "./payment-amounts";
import { findAutopay } from "./payment-queries";
import type { StripeRequest } from "./stripe/stripe-request";

/** The amount of a charge minus its refunds and disputes, other than `excludedId`. */
export async function getRefundableAmountMinor(
  db: DbClient,
  intentId: string,
  excludedId = "",
): Promise<number> {
  const payments = await db.payment.findMany({
    where: { intentId, id: { not: excludedId }, state: { not: "failed" } },
  });
  const getSignedAmount = ({ kind, state, amountMinor }: Payment): number =>
    kind === "refund" || kind === "dispute" ? -amountMinor : state === "moved" ? amountMinor : 0;
  return payments.reduce((sum, payment) => sum + getSignedAmount(payment), 0);
}

/** Fails if the state from which `request` was frozen has changed. */
export async function checkPaymentPreconditions(
  db: DbClient,
  id: string,
  request: StripeRequest,
): Promise<Result> {
  if (request.kind === "refund") {
    return request.amountMinor > (await getRefundableAmountMinor(db, request.intentId, id))
      ? toFailure("RECORD_CHANGED", "That is more than is left of the payment.")
      : SUCCESS;
  }
  const { account } = await getAccountWithSettings(db, request.accountId);
  if (account.balanceMinor !== request.balanceMinor || isAbovePayable(request, account.allocation))
    return toFailure("RECORD_CHANGED", "The balance has changed.");
  if (request.kind === "checkout") return SUCCESS;
  const autopay = await findAutopay(db, account.id);
  const isOn = autopay?.state === "on" && autopay.paymentMethodId === request.paymentMethodId;
  return isOn && getHoldPolicy(account).autopay === "continue"
    ? SUCCESS
    : toFailure("RECORD_CHANGED", "Autopay is stopped or on hold.");
}

/** Locks the account and returns the payment's row, which it inserts if absent. */
export async function ensurePayment(
  context: CommandContext,
  id: string,
  request: StripeRequest,
): Promise<Payment> {
  const { db, now } = context;
  const { accountId, kind, amountMinor } = request;
  await lockAccount(db, accountId);
  const existing = await db.payment.findUnique({ where: { id } });
  if (existing) return existing;
  if (request.kind === "refund" && request.order) {
    const { userId, paymentId } = request.order;
    await emitEvent({ ...context, actor: { kind: "user", id: userId } }, refundOrderedEvent, {
      subject: accountId,
      payload: { paymentId, amountMinor, reason: request.reason },
    });
  }
  const intentId = request.kind === "refund" ? request.intentId : null;
  const createdAt = new Date(now);
  return db.payment.create({
    data: { id, accountId, kind, amountMinor, intentId, request, state: "started", createdAt },
  });
}

/** Stores the attempt before any Stripe request. The row is committed even if a precondition fails. */
export async function startPayment(
  rootContext: RootContext,
  id: string,
  request: StripeRequest,
): Promise<Result> {
  const result = await executeCommand(rootContext, async (context) => {
    const { state } = await ensurePayment(context, id, request);
    return toSuccess<Result>(
      state === "started"
        ? await checkPaymentPreconditions(context.db, id, request)
        : toFailure("RECORD_CHANGED", "It had already been settled."),
    );
  });
  return result.ok ? result.data : result;
}

/** Fails if a status check has abandoned the attempt, in which case the sender must stop. */
export function saveStripeId(
  context: RootContext,
  id: string,
  data: { stripeId: string; isLive: boolean },
): Promise<Result> {
  return executeCommand(context, async ({ db }) => {
    const { count } = await db.payment.updateMany({ where: { id, state: "started" }, data });
    return count === 1 ? SUCCESS : toFailure("RECORD_CHANGED", `Payment ${id} is not "started".`);
  });
}
