import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Note } from "@/app/_server/field-schemas";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { stopStaffAutopay } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: z.object({ note: Note }) },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await stopStaffAutopay(context, id, input), id, "autopay_stopped");
  },
);
