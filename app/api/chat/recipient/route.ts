import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { setChatRecipient } from "@/lib/features/requests";

const Form = z.object({ recipient: z.enum(["assistant", "staff"], "Choose assistant or staff.") });

export const POST = defineRoute({ access: "customer", form: Form }, async ({ context, input }) => {
  const result = await setChatRecipient(context, input.recipient);
  return result.ok ? { json: input, page: "/chat#latest" } : result;
});
