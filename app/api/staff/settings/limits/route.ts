import { defineRoute } from "@/app/_server/define-route";
import { MAX_BOOKING_LIMIT } from "@/lib/platform/settings/business-settings";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import { createIntegerSchema, EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  maxBookingsPerPerson: createIntegerSchema(
    "Upcoming appointments per person",
    1,
    MAX_BOOKING_LIMIT,
  ),
  maxBookingsPerLogin: createIntegerSchema(
    "Upcoming appointments per sign-in",
    1,
    MAX_BOOKING_LIMIT,
  ),
  maxBookingsPerNumber: createIntegerSchema(
    "Upcoming appointments per phone number",
    1,
    MAX_BOOKING_LIMIT,
  ),
  maxCallbacksPerNumber: createIntegerSchema(
    "Open callbacks per phone number",
    1,
    MAX_BOOKING_LIMIT,
  ),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...changes } }) =>
    toSavedResult(await updateSettings(context, "limits", changes, version), then),
);
