import { defineRoute } from "@/app/_server/define-route";
import { Id, Version } from "@/app/_server/field-schemas";
import { saveProvider } from "@/lib/features/booking";
import {
  ButtonForm,
  CheckedIds,
  createOptionalTextSchema,
  ResourceName,
  TimeZone,
  WeeklyHoursField,
} from "../_form-schemas";
import { toAvailabilityResult, toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({
  id: Id.optional(),
  version: Version.optional(),
  name: ResourceName,
  title: createOptionalTextSchema("Title", 100),
  bio: createOptionalTextSchema("About", 500),
  weeklyHours: WeeklyHoursField,
  serviceIds: CheckedIds,
  timeZone: TimeZone.nullable().default(null),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...provider } }) => {
    const result = await saveProvider(context, provider);
    return provider.id === undefined
      ? toSavedResult(result, then)
      : toAvailabilityResult(context, result, then, { providerId: provider.id });
  },
);
