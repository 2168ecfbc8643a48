import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createVoidSchema } from "@/app/api/staff/accounts/_ledger-schemas";
import { voidLedgerEntry } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createVoidSchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await voidLedgerEntry(context, id, input), id, "corrected");
  },
);
