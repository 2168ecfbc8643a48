import { z } from "zod";
import type { RootContext } from "@/lib/platform/context/app-context";
import { runTransaction } from "@/lib/platform/db/transaction";
import { enqueueJob } from "@/lib/platform/jobs/job";
import { PAYMENT_ID_METADATA_KEY } from "./create-stripe-objects";
import { stripeEventJob } from "./handle-stripe-event";

const HANDLED_OBJECT_TYPES = ["checkout.session", "payment_intent", "refund", "dispute"];

/** A snapshot event carries its object in `data`. A thin event only names it, in `related_object`. */
export const StripeWebhookEvent = z.object({
  id: z.string(),
  type: z.string(),
  data: z
    .object({
      object: z
        .object({
          object: z.string(),
          id: z.string().nullish(),
          metadata: z.object({ [PAYMENT_ID_METADATA_KEY]: z.string().optional() }).nullish(),
        })
        .optional(),
    })
    .nullish(),
  related_object: z.object({ id: z.string(), type: z.string() }).nullish(),
});

/** Stores a verified `event` in the inbox and enqueues its job. A duplicate delivery is ignored. */
export async function receiveStripeEvent(
  { db: database, now }: RootContext<unknown>,
  event: z.infer<typeof StripeWebhookEvent>,
): Promise<void> {
  const snapshot = event.data?.object;
  const id = snapshot?.id ?? event.related_object?.id;
  const object = snapshot?.object ?? event.related_object?.type ?? "";
  if (id === undefined || !HANDLED_OBJECT_TYPES.includes(object)) return;
  await runTransaction(database, async (db) => {
    const data = { id: event.id, type: event.type, objectId: id, receivedAt: new Date(now) };
    const { count } = await db.stripeEvent.createMany({ data, skipDuplicates: true });
    const payload = {
      object,
      id,
      paymentId: snapshot?.metadata?.[PAYMENT_ID_METADATA_KEY],
      isThin: !snapshot,
    };
    if (count === 1) await enqueueJob(db, stripeEventJob, { subject: id, payload, runAt: now });
  });
}
