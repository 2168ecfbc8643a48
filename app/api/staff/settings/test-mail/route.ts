import { defineRoute } from "@/app/_server/define-route";
import { sendTestEmail } from "@/lib/features/settings";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  { access: "owner", form: ButtonForm },
  async ({ app, context, input: { then } }) =>
    toSavedResult(await sendTestEmail(context, app.mailer), then, "mailed"),
);
