import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createInsuranceSchema } from "@/app/api/staff/accounts/_ledger-schemas";
import { postInsurance } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createInsuranceSchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await postInsurance(context, id, input), id, "insurance_posted");
  },
);
