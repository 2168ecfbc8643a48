import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { saveMailConnection } from "@/lib/features/settings";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import {
  createIntegerSchema,
  createOptionalTextSchema,
  createParserSchema,
  EditForm,
  parseSecureUrl,
} from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const HOST_MESSAGE = "Enter only the server's name, such as smtp.example.com.";

const Form = EditForm.extend({
  host: z.string(HOST_MESSAGE).trim().pipe(z.hostname(HOST_MESSAGE)),
  port: createIntegerSchema("Port", 1, 65_535),
  username: createOptionalTextSchema("User name", 254),
  secret: createOptionalTextSchema("Password or OAuth client secret", 1000),
  from: EmailAddress,
  oauthTokenUrl: createParserSchema(
    (text) => text && parseSecureUrl(text),
    "Enter the token URL, starting with https://.",
  ),
  oauthClientId: createOptionalTextSchema("Client ID", 300),
  oauthScope: createOptionalTextSchema("Scope", 300),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...connection } }) =>
    toSavedResult(await saveMailConnection(context, connection, version), then, "mailed"),
);
