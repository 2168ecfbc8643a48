import { lockAccount } from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { toFailure, toSuccess } from "@/lib/shared/result";
import { createSystemContext, type PaymentServices } from "../payment-services";
import type { PaymentUpdate } from "../payment-update";
import { recordPayment, type Payment } from "../record-payment";
import { toRefundUpdate } from "./fetch-payment-status";

/** `revision`, if known, is the row's value from before `update` was read from Stripe. */
type PaymentReference = Pick<Payment, "id" | "accountId"> & { revision?: number };

/**
 * The command that records `update`, after inserting `newRow` if that is given and absent.
 *
 * A Stripe refund has no version, and its statuses can recur. Each recorded read therefore
 * increments the row's `revision`, and a read that raced with another is repeated.
 */
export async function commitPaymentUpdate(
  services: PaymentServices,
  payment: PaymentReference,
  update: PaymentUpdate,
  newRow?: Prisma.PaymentCreateManyInput,
): Promise<Payment> {
  const { id, accountId, revision = 0 } = payment;
  const { refundId } = update;
  const result = await executeCommand(createSystemContext(services), async (context) => {
    const { db } = context;
    if (newRow ?? refundId) await lockAccount(db, accountId);
    if (newRow) await db.payment.createMany({ data: newRow, skipDuplicates: true });
    if (refundId !== undefined) {
      const data = { revision: revision + 1 };
      const { count } = await db.payment.updateMany({ where: { id, revision }, data });
      if (count === 0)
        return toFailure("RECORD_CHANGED", `Payment ${id} is not at revision ${revision}.`);
    }
    return toSuccess(await recordPayment(context, payment, update));
  });
  if (result.ok) return result.data;
  if (refundId === undefined) throw new Error(result.error.message);

  const current = await services.db.payment.findUniqueOrThrow({ where: { id } });
  const refund = await services.stripe.refunds.retrieve(refundId);
  return commitPaymentUpdate(services, current, toRefundUpdate(refund));
}
