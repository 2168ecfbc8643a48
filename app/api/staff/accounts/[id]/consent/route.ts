import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, Note } from "@/app/_server/field-schemas";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { recordCallConsent } from "@/lib/features/billing";

export const POST = defineRoute(
  {
    access: "staff",
    form: z.object({ consent: z.enum(["given", "withdrawn"]), phone: Id.optional(), note: Note }),
  },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await recordCallConsent(context, id, input), id, "consent");
  },
);
