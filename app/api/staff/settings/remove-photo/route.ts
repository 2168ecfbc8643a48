import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { saveProviderPhoto } from "@/lib/features/settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  { access: "owner", form: EditForm.extend({ providerId: Id }) },
  async ({ context, input: { then, version, providerId } }) =>
    toSavedResult(await saveProviderPhoto(context, providerId, null, version), then),
);
