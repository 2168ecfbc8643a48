import { checkExecution } from "@/lib/features/cases";
import type { Payment } from "@/lib/platform/db/generated/client";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { findUnknownPaymentCaseReference } from "./payment-queries";

/** Reads an open Checkout's status from Stripe. Returns null if there is no payment `id`. */
export async function refreshCheckout(
  services: RuntimeServices,
  id: string,
): Promise<Pick<Payment, "id" | "accountId"> | null> {
  const { db } = services;
  const payment = await db.payment.findUnique({ where: { id } });
  if (!payment) return null;
  const { accountId, state } = payment;
  // The caller is unauthenticated, so it must not be able to add checks to a case's timeline.
  if (state === "open" && (await findUnknownPaymentCaseReference(db, accountId)) === null)
    await checkExecution(services, id, { fence: false });
  return { id, accountId };
}
