import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { saveDateOverride } from "@/lib/features/booking";
import { createDailyHoursSchema, DateField, EditForm } from "../_form-schemas";
import { toAvailabilityResult } from "../_saved-result";

const Form = EditForm.extend({
  providerId: Id,
  date: DateField,
  hours: createDailyHoursSchema("Hours on that date"),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...override } }) =>
    toAvailabilityResult(context, await saveDateOverride(context, override), then, {
      providerId: override.providerId,
      date: override.date,
    }),
);
