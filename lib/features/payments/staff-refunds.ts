import { z } from "zod";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Payment } from "@/lib/platform/db/generated/client";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { refundPayment } from "./refund-payment";
import { getRefundableAmountMinor } from "./start-payment";

const NOT_FOUND = toFailure("NOT_FOUND", "There is nothing at this address.");

const ProcessingRefund = z.object({ state: z.literal("processing") });

/** A successful card charge of the account, and the amount of it that can still be refunded. */
export async function findRefundableCharge(
  { db }: AppContext,
  accountId: string,
  paymentId: string,
): Promise<{ payment: Payment; refundableMinor: number } | null> {
  const payment = await db.payment.findFirst({
    where: { id: paymentId, accountId, state: "moved", kind: { in: ["checkout", "autopay"] } },
  });
  if (!payment?.intentId) return null;
  return { payment, refundableMinor: await getRefundableAmountMinor(db, payment.intentId) };
}

/** `refundPayment` for the staff form. Fails with `NOT_FOUND` unless the payment is the account's. */
export async function refundAccountPayment(
  services: RuntimeServices,
  owner: UserActor,
  accountId: string,
  input: Parameters<typeof refundPayment>[2],
): Promise<Result<"refunded" | "refund_waiting" | "refund_unknown">> {
  if (!(await services.db.payment.count({ where: { id: input.paymentId, accountId } })))
    return NOT_FOUND;
  const result = await refundPayment(services, owner, input);
  if (result === "not_found") return NOT_FOUND;
  if (result === "unknown") return toSuccess("refund_unknown");
  if (result === "blocked")
    return toFailure(
      "RECORD_CHANGED",
      "Another payment on this account is unfinished or unknown, so nothing was refunded.",
    );
  if (!result.ok) return toFieldFailure("amount", result.error.message);
  return toSuccess(ProcessingRefund.safeParse(result.data).success ? "refund_waiting" : "refunded");
}
