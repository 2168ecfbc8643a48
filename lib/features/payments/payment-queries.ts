import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Autopay, Payment } from "@/lib/platform/db/generated/client";
import { DAY_MS } from "@/lib/shared/time/units";
import { getPaymentLockKey } from "./stripe/stripe-request";

/** Longer than a bank debit takes, and finite because Stripe may never return the payment. */
const UNCONFIRMED_FAILURE_WINDOW_MS = 30 * DAY_MS;

/** Ordered by `createdAt`, descending. */
export function listPayments(db: DbClient, accountId: string): Promise<Payment[]> {
  return db.payment.findMany({ where: { accountId }, orderBy: { createdAt: "desc" } });
}

/** Reports `stopped` once the plan is not live, although the row changes only at the next run. */
export async function findAutopay(db: DbClient, accountId: string): Promise<Autopay | null> {
  const autopay = await db.autopay.findUnique({ where: { accountId } });
  if (!autopay || autopay.state === "stopped") return autopay;
  const isLive = await db.paymentPlan.count({
    where: { id: autopay.paymentPlanId, status: "live" },
  });
  return isLive ? autopay : { ...autopay, state: "stopped" };
}

/** The reference of the case about a payment on this account whose outcome is unknown. */
export async function findUnknownPaymentCaseReference(
  db: DbClient,
  accountId: string,
): Promise<string | null> {
  return (
    (await db.case.findFirst({ where: { lockKey: getPaymentLockKey(accountId), state: "open" } }))
      ?.reference ?? null
  );
}

/** Failed payments that Stripe has not confirmed. A charge with no `stripeId` cannot have succeeded. */
export function listUnconfirmedFailedPayments(
  { db, now }: AppContext<unknown>,
  accountId: string,
  category: "charges" | "refunds",
): Promise<Payment[]> {
  return db.payment.findMany({
    where: {
      accountId,
      state: "failed",
      isConfirmed: false,
      createdAt: { gt: new Date(now - UNCONFIRMED_FAILURE_WINDOW_MS) },
      ...(category === "refunds"
        ? { kind: "refund" }
        : { kind: { not: "refund" }, stripeId: { not: null } }),
    },
  });
}

/** The payment that an execution created, which shares its id. It does not check ownership. */
export function findExecutionPayment(
  { db }: AppContext,
  executionId: string,
): Promise<Payment | null> {
  return db.payment.findUnique({ where: { id: executionId } });
}
