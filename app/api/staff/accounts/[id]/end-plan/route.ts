import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, Note } from "@/app/_server/field-schemas";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { endStaffPaymentPlan } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: z.object({ reference: Id, note: Note }) },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await endStaffPaymentPlan(context, id, input), id, "ended");
  },
);
