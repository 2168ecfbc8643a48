import { defineRoute } from "@/app/_server/define-route";
import { saveOidcConnection } from "@/lib/features/settings";
import {
  createOptionalTextSchema,
  createParserSchema,
  createRequiredTextSchema,
  EditForm,
  parseSecureUrl,
} from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  label: createRequiredTextSchema("Provider's name", 40),
  issuer: createParserSchema(parseSecureUrl, "Enter the issuer's address, starting with https://."),
  clientId: createRequiredTextSchema("Client ID", 300),
  secret: createOptionalTextSchema("Client secret", 1000),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...connection } }) =>
    toSavedResult(await saveOidcConnection(context, connection, version), then),
);
