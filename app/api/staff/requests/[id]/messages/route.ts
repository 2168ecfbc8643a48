import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createTextSchema, IdempotencyKey } from "@/app/_server/field-schemas";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import {
  addStaffReply,
  getCustomerRequestPath,
  MAX_CHAT_MESSAGE_CHARS,
} from "@/lib/features/requests";

const Form = z.object({
  text: createTextSchema("Write a reply.", MAX_CHAT_MESSAGE_CHARS),
  nonce: IdempotencyKey,
  isAboutAccount: z.boolean().optional(),
  next: NextPath,
});

export const POST = defineRoute(
  { access: "staff", form: Form },
  async ({ context, params, input: { next, ...reply } }) => {
    const id = String(params.id);
    const result = await addStaffReply(context, id, reply);
    return result.ok ? { json: { id }, page: next ?? getCustomerRequestPath(id) } : result;
  },
);
