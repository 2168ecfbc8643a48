import { defineRoute } from "@/app/_server/define-route";
import { saveHoliday } from "@/lib/features/booking";
import { DateField, EditForm, ResourceName } from "../_form-schemas";
import { toAvailabilityResult } from "../_saved-result";

const Form = EditForm.extend({ date: DateField, name: ResourceName });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...holiday } }) =>
    toAvailabilityResult(context, await saveHoliday(context, holiday), then, {
      date: holiday.date,
    }),
);
