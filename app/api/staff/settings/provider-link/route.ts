import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { linkProvider } from "@/lib/features/settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({ id: Id, providerId: Id.nullable().default(null) });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...link } }) =>
    toSavedResult(await linkProvider(context, link), then),
);
