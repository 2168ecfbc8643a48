import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { removeAnswer } from "@/lib/features/settings";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  { access: "owner", form: ButtonForm.extend({ id: Id }) },
  async ({ context, input: { then, id } }) => toSavedResult(await removeAnswer(context, id), then),
);
