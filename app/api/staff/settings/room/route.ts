import { defineRoute } from "@/app/_server/define-route";
import { Id, Version } from "@/app/_server/field-schemas";
import { saveRoom } from "@/lib/features/booking";
import { ButtonForm, ResourceName } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({
  id: Id.optional(),
  version: Version.optional(),
  name: ResourceName,
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...room } }) =>
    toSavedResult(await saveRoom(context, room), then),
);
