import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { removeConnection } from "@/lib/features/settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({ connection: z.enum(["address", "oidc"]) });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, connection, version } }) =>
    toSavedResult(await removeConnection(context, connection, version), then),
);
