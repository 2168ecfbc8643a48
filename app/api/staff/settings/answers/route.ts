import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { saveAnswer } from "@/lib/features/settings";
import { ANSWER_LIMITS } from "@/lib/platform/settings/business-settings";
import { createOptionalTextSchema, createRequiredTextSchema, EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({
  id: Id,
  topic: createRequiredTextSchema("Topic", ANSWER_LIMITS.topicChars).min(1, "Topic: fill this in."),
  keywords: createOptionalTextSchema("Other words for it", ANSWER_LIMITS.keywordChars),
  text: createRequiredTextSchema("Answer", ANSWER_LIMITS.textChars).min(1, "Answer: fill this in."),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, ...answer } }) =>
    toSavedResult(await saveAnswer(context, answer, version), then),
);
