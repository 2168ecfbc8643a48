import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { saveDateOverride, saveHoliday } from "@/lib/features/booking";
import { EditForm } from "../_form-schemas";
import { toAvailabilityResult } from "../_saved-result";

/** Without `providerId`, `date` is a holiday. */
const Form = EditForm.extend({ providerId: Id.optional(), date: z.iso.date() });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, providerId, date, version } }) => {
    const result = providerId
      ? await saveDateOverride(context, { providerId, date, hours: null, version })
      : await saveHoliday(context, { date, name: null, version });
    return toAvailabilityResult(context, result, then, { providerId, date });
  },
);
