import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createLedgerEntrySchema } from "@/app/api/staff/accounts/_ledger-schemas";
import { postStaffLedgerEntry } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createLedgerEntrySchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await postStaffLedgerEntry(context, id, input), id, "posted");
  },
);
