import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Version } from "@/app/_server/field-schemas";
import { updateContactPreferences } from "@/lib/features/billing";

/** A form omits an unchecked box. */
const Checkbox = z.boolean().default(false);

export const POST = defineRoute(
  {
    access: "customer",
    form: z.object({
      appointmentEmails: Checkbox,
      billEmails: Checkbox,
      billCalls: Checkbox,
      version: Version,
    }),
  },
  async ({ app, context, input }) => {
    const { grants } = await app.runtime.view(context.actor);
    const result = await updateContactPreferences({ ...context, grants }, input);
    return result.ok ? { json: { saved: true }, page: "/profile?saved=1" } : result;
  },
);
