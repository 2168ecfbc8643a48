import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createMoneySchema, createTextSchema } from "@/app/_server/field-schemas";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { placeStaffHold, STAFF_HOLD_KINDS } from "@/lib/features/billing";

export const POST = defineRoute(
  {
    access: "staff",
    form: (locale) =>
      z
        .object({
          kind: z.enum(STAFF_HOLD_KINDS, "Choose a kind of hold."),
          reason: createTextSchema("Say why the account is on hold."),
          amount: createMoneySchema(locale).nullable().default(null),
        })
        .transform(({ amount, ...hold }) => ({ ...hold, amountMinor: amount })),
  },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await placeStaffHold(context, id, input), id, "held");
  },
);
