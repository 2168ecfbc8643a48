import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { retryFailingJobs } from "@/lib/features/settings";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({ id: Id.optional() });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, id } }) =>
    toSavedResult(await retryFailingJobs(context, id), then, "retried"),
);
