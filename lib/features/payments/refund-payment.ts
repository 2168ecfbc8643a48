import { formatHolderName, getAccountWithSettings } from "@/lib/features/billing";
import { STAFF_CHANNEL } from "@/lib/features/cases";
import { getActorKey, type UserActor } from "@/lib/platform/context/actor";
import {
  executeUnattendedWrite,
  type UnattendedWriteResult,
} from "@/lib/runtime/journal/execute-unattended-write";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { formatMoney } from "@/lib/shared/money/money";
import { freezeStripeRequest } from "./stripe/stripe-request";

interface RefundInput {
  paymentId: string;
  amountMinor: number;
  reason: string;
  /** The form's idempotency key. */
  nonce: string;
}

/** The refund is posted to the ledger, which increases the balance by `amountMinor`. */
export async function refundPayment(
  services: RuntimeServices,
  owner: UserActor,
  input: RefundInput,
): Promise<UnattendedWriteResult | "not_found"> {
  const { db } = services;
  const { paymentId, amountMinor, reason, nonce } = input;
  const charge = await db.payment.findFirst({
    where: { id: paymentId, state: "moved", kind: { in: ["checkout", "autopay"] } },
  });
  if (!charge?.intentId) return "not_found";
  const { account, business } = await getAccountWithSettings(db, charge.accountId);
  const { currency } = business;
  const { email, phone } = account;
  const request = {
    kind: "refund",
    accountId: account.id,
    intentId: charge.intentId,
    amountMinor,
    currency,
    reason,
    order: { userId: owner.id, paymentId },
    email,
  } as const;
  return executeUnattendedWrite(services, {
    approvalKey: `refund:${paymentId}:${amountMinor}:${nonce}`,
    toolId: "refund",
    title: "Refund",
    actor: getActorKey(owner),
    sessionId: owner.sessionId,
    channel: STAFF_CHANNEL,
    customer: { name: formatHolderName(account), email, phone },
    write: freezeStripeRequest(request, { amount: formatMoney(amountMinor, currency) }),
  });
}
