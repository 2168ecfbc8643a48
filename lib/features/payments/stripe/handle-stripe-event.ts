import { z } from "zod";
import { checkExecution } from "@/lib/features/cases";
import { defineJobHandler, type JobHandler } from "@/lib/platform/jobs/job";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { PaymentServices } from "../payment-services";
import { commitPaymentUpdate } from "./commit-payment-update";
import { PAYMENT_ID_METADATA_KEY } from "./create-stripe-objects";
import { toReversalUpdate } from "./fetch-payment-status";
import { catchUnknownStatus } from "./report-unknown-status";
import { fromStripeAmount, getStripeId, type Stripe } from "./stripe-client";
import { getTransactionPaymentId } from "./stripe-transaction";
import { checkStripeKeyMode } from "./test-mode";

export const stripeEventJob = {
  name: "stripe_news",
  queue: "reconciliation",
  payload: z.object({
    object: z.string(),
    id: z.string(),
    paymentId: z.string().optional(),
    isThin: z.boolean().optional(),
  }),
} as const;

/** Records `reversal`, even one from Stripe's dashboard, if its charge has a `Payment` row. */
export async function syncReversal(
  services: PaymentServices,
  caseServices: RuntimeServices,
  reversal: Stripe.Refund | Stripe.Dispute,
): Promise<void> {
  const { db, clock, stripe } = services;
  const intentId = getStripeId(reversal.payment_intent);
  if (intentId === null) return;
  const chargeId = (await stripe.paymentIntents.retrieve(intentId)).metadata[
    PAYMENT_ID_METADATA_KEY
  ];
  const charge =
    chargeId === undefined ? null : await db.payment.findUnique({ where: { id: chargeId } });
  if (!charge) return;
  // The charge's own webhook may not have arrived yet.
  if (charge.state !== "moved") await checkExecution(caseServices, charge.id, { fence: false });

  const paymentReference = { id: getTransactionPaymentId(reversal), accountId: charge.accountId };
  const update = await catchUnknownStatus(services, paymentReference, () =>
    toReversalUpdate(reversal),
  );
  if (!update) return;
  const amountMinor = fromStripeAmount(reversal.amount, reversal.currency);
  await commitPaymentUpdate(services, paymentReference, update, {
    ...paymentReference,
    kind: reversal.object,
    state: "started",
    amountMinor,
    intentId,
    stripeId: reversal.id,
    createdAt: new Date(clock()),
  });
}

/** A thin event has no metadata, so the id of our payment is read from the object. */
async function fetchPaymentId(
  stripe: Stripe,
  type: string,
  id: string,
): Promise<string | undefined> {
  const resource = type === "payment_intent" ? stripe.paymentIntents : stripe.checkout.sessions;
  return (await resource.retrieve(id)).metadata?.[PAYMENT_ID_METADATA_KEY];
}

/** Events can be duplicated, late or out of order, so the handler fetches the current object. */
export function createStripeEventHandler(
  services: PaymentServices,
  caseServices: RuntimeServices,
): JobHandler {
  const { stripe } = services;
  return defineJobHandler(stripeEventJob, async ({ object, id, paymentId, isThin }) => {
    if (!(await checkStripeKeyMode(services))) return;
    if (object === "refund" || object === "dispute") {
      const reversal = await stripe[`${object}s`].retrieve(id);
      await syncReversal(services, caseServices, reversal);
      paymentId ??= reversal.metadata?.[PAYMENT_ID_METADATA_KEY];
    } else if (isThin) {
      paymentId = await fetchPaymentId(stripe, object, id);
    }
    if (paymentId !== undefined) await checkExecution(caseServices, paymentId, { fence: false });
  });
}
