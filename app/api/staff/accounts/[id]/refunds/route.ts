import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createMoneySchema, Id, IdempotencyKey, Note } from "@/app/_server/field-schemas";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { getAccountPath } from "@/lib/features/billing";
import { refundAccountPayment } from "@/lib/features/payments";

export const POST = defineRoute(
  {
    access: "owner",
    form: (locale) =>
      z.object({
        paymentId: Id,
        amount: createMoneySchema(locale),
        note: Note,
        nonce: IdempotencyKey,
      }),
  },
  async ({ app, services, actor, params, input: { paymentId, amount, note, nonce } }) => {
    if (!app.stripe) return ACCESS_ERRORS.not_found;
    const id = String(params.id);
    const refund = { paymentId, amountMinor: amount, reason: note, nonce };
    const result = await refundAccountPayment(services, actor, id, refund);
    if (!result.ok) return result;
    return { json: { id, done: result.data }, page: `${getAccountPath(id)}?done=${result.data}` };
  },
);
