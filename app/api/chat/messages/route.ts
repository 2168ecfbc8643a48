import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createTextSchema, IdempotencyKey } from "@/app/_server/field-schemas";
import { sendMessageToStaff } from "@/lib/channels/chat/staff-chat";
import { MAX_CHAT_MESSAGE_CHARS } from "@/lib/features/requests";

const Form = z.object({
  message: createTextSchema("Type a message.", MAX_CHAT_MESSAGE_CHARS),
  nonce: IdempotencyKey,
});

export const POST = defineRoute({ access: "customer", form: Form }, async ({ context, input }) => {
  const result = await sendMessageToStaff(context, input);
  return result.ok ? { json: result.data, page: "/chat#latest" } : result;
});
