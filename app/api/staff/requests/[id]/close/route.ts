import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createMoneySchema, createTextSchema, Note } from "@/app/_server/field-schemas";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import { closeCustomerRequest } from "@/lib/features/billing";
import { getCustomerRequestPath } from "@/lib/features/requests";

export const POST = defineRoute(
  {
    access: "staff",
    form: (locale) =>
      z.object({
        outcome: createTextSchema("Choose an outcome."),
        note: Note,
        message: createTextSchema("Write the message as text.").nullish(),
        credit: createMoneySchema(locale).nullish(),
        next: NextPath,
      }),
  },
  async ({ context, params, input: { outcome, note, message, credit, next } }) => {
    const id = String(params.id);
    const result = await closeCustomerRequest(context, id, {
      outcome,
      note,
      message: message ?? undefined,
      creditMinor: credit ?? undefined,
    });
    return result.ok ? { json: { id }, page: next ?? getCustomerRequestPath(id) } : result;
  },
);
