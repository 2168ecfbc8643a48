import { defineRoute } from "@/app/_server/define-route";
import { createAccount } from "@/lib/features/billing";
import { toAccountReply } from "./_account-reply";
import { createNewAccountSchema } from "./_input-schemas";

export const POST = defineRoute(
  { access: "staff", form: createNewAccountSchema },
  async ({ context, input }) => {
    const result = await createAccount(context, input);
    return result.ok ? toAccountReply(result, result.data.id, "opened") : result;
  },
);
