import { defineRoute } from "@/app/_server/define-route";
import { MAX_CALLS_PER_WEEK, updateOutreachSettings } from "@/lib/features/outreach";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { createIntegerListSchema, createIntegerSchema, EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const { shape } = BusinessSettings;
const OVERDUE_DAYS_MESSAGE = "enter up to 12 whole numbers from 1 to 365, such as 3, 14, 30.";

const Form = EditForm.extend({
  overdueEmailDays: createIntegerListSchema(
    shape.overdueEmailDays,
    `Emails about an overdue balance: ${OVERDUE_DAYS_MESSAGE}`,
  ),
  instalmentEmailDays: createIntegerListSchema(
    shape.instalmentEmailDays,
    "Emails about an installment: enter up to 12 whole numbers from -14 to 90, such as -3, 2.",
  ),
  overdueCallDays: createIntegerListSchema(
    shape.overdueCallDays,
    `Calls about an overdue balance: ${OVERDUE_DAYS_MESSAGE}`,
  ),
  callsPerWeek: createIntegerSchema("Most calls in 7 days", 1, MAX_CALLS_PER_WEEK),
  graceDays: createIntegerSchema("Grace period (days)", 0, 90),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...changes } }) =>
    toSavedResult(await updateOutreachSettings(context, changes, version), then),
);
