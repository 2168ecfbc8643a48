import { defineRoute } from "@/app/_server/define-route";
import { ensureMinimumContrast } from "@/lib/features/settings";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import { createParserSchema, EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  accentColour: createParserSchema(
    (text) => (/^#[\da-f]{6}$/i.test(text) ? ensureMinimumContrast(text) : null),
    "Enter a color such as #0f6b66.",
  ),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...changes } }) =>
    toSavedResult(await updateSettings(context, "color", changes, version), then),
);
