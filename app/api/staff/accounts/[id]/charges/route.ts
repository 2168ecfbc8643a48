import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createChargeEditSchema } from "@/app/api/staff/accounts/_ledger-schemas";
import { updateCharge } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createChargeEditSchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await updateCharge(context, id, input), id, "charge_edited");
  },
);
