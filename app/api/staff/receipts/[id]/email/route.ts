import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey } from "@/app/_server/field-schemas";
import { emailReceipt, getReceiptPath } from "@/lib/features/billing";

const form = z.object({ nonce: IdempotencyKey });

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const id = String(params.id);
  const result = await emailReceipt(context, id, input);
  return result.ok ? { json: { id }, page: `${getReceiptPath(id)}?done=emailed` } : result;
});
