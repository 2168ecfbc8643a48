import { defineRoute } from "@/app/_server/define-route";
import { createNonNegativeMoneySchema } from "@/app/_server/field-schemas";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import {
  createIntegerListSchema,
  createIntegerSchema,
  createPriceSchema,
  createRequiredTextSchema,
  EditForm,
} from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  {
    access: "owner",
    form: (locale) =>
      EditForm.extend({
        reminderHours: createIntegerSchema("Reminder (hours before)", 0, 24 * 14),
        emergencyMessage: createRequiredTextSchema("What to say in an emergency", 500),
        planCounts: createIntegerListSchema(
          BusinessSettings.shape.planCounts,
          "Payment plans: enter up to six whole numbers from 2 to 60, such as 3, 6.",
        ),
        minimumMonthlyMinor: createPriceSchema("Smallest monthly payment", locale.currency),
        dueDays: createIntegerSchema("Days to pay", 0, 365).optional(),
        absenceFeeMinor: createNonNegativeMoneySchema(locale).optional(),
        graceDays: createIntegerSchema("Grace period (days)", 0, 90),
        paymentInstructions: createRequiredTextSchema("How to pay", 1000),
      }),
  },
  async ({ context, input: { then, version, dueDays, absenceFeeMinor, ...rules } }) => {
    // An omitted `dueDays` or `absenceFeeMinor` keeps the stored value.
    const changes = {
      ...rules,
      ...(dueDays !== undefined && { dueDays }),
      ...(absenceFeeMinor !== undefined && { absenceFeeMinor }),
    };
    return toSavedResult(await updateSettings(context, "rules", changes, version), then);
  },
);
