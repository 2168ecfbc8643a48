import { defineRoute } from "@/app/_server/define-route";
import { resumeOutreach } from "@/lib/features/outreach";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

export const POST = defineRoute(
  { access: "owner", form: ButtonForm },
  async ({ context, input: { then } }) => toSavedResult(await resumeOutreach(context), then),
);
