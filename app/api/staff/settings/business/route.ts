import { getCountries } from "libphonenumber-js/min";
import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { updateBusinessDetails } from "@/lib/features/settings";
import { CUSTOMER_NOUNS } from "@/lib/platform/settings/business-settings";
import {
  createOptionalTextSchema,
  createRequiredTextSchema,
  EditForm,
  TimeZone,
  WeeklyHoursField,
} from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  name: createRequiredTextSchema("Business name", 100),
  phone: createOptionalTextSchema("Phone number", 40),
  address: createOptionalTextSchema("Street address", 300),
  timeZone: TimeZone,
  country: z.enum(getCountries(), "Country: choose one from the list."),
  currency: z.enum(Intl.supportedValuesOf("currency"), "Currency: choose one from the list."),
  customerNoun: z
    .enum(CUSTOMER_NOUNS, "What you call your customers: choose one from the list.")
    .optional(),
  tagline: createOptionalTextSchema("Tagline", 200),
  openingHours: WeeklyHoursField,
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, customerNoun, ...details } }) => {
    // An undefined `customerNoun` would reset the stored one to its default.
    const changes = { ...details, ...(customerNoun && { customerNoun }) };
    return toSavedResult(await updateBusinessDetails(context, changes, version), then);
  },
);
