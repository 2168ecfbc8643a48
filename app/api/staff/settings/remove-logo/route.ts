import { defineRoute } from "@/app/_server/define-route";
import { removeLogo } from "@/lib/features/settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  { access: "owner", form: EditForm },
  async ({ context, input: { then, version } }) =>
    toSavedResult(await removeLogo(context, version), then),
);
