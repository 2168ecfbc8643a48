import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createAccountEditSchema } from "@/app/api/staff/accounts/_input-schemas";
import { updateAccount } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createAccountEditSchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await updateAccount(context, id, input), id, "edited");
  },
);
