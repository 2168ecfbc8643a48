import { defineRoute } from "@/app/_server/define-route";
import { saveAddress } from "@/lib/features/settings";
import { createParserSchema, EditForm, parseOrigin } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  url: createParserSchema(
    parseOrigin,
    "Enter an address with no path, such as https://book.example.com.",
  ),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, url, version } }) =>
    toSavedResult(await saveAddress(context, url, version), then),
);
