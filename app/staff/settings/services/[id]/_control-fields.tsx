import type { ReactNode } from "react";
import { Field, type FieldOption, type FormState } from "@/app/_components/field";
import { CollapsedFields } from "@/app/staff/settings/_settings-form";
import {
  CUSTOM_QUESTION_KEYS,
  getQuestionLabel,
  MAX_ANSWER_CHARS,
  MAX_QUESTION_CHARS,
  STANDARD_QUESTION_KEYS,
  type IntakeQuestion,
  type ServiceControls,
} from "@/lib/features/booking";
import { AUDIENCE_LABELS } from "../_audience-labels";

const ASKED_OPTIONS: FieldOption[] = [
  { value: "optional", label: "Optional" },
  { value: "required", label: "Required" },
];

function getQuestionMode(question: IntakeQuestion | undefined): string | undefined {
  return question && (question.isRequired ? "required" : "optional");
}

export function ServiceControlFields({
  values: { audience, isPriceHidden, intakeQuestions },
  form,
}: {
  values: ServiceControls;
  form: FormState | null;
}): ReactNode {
  const questionsByKey = new Map(intakeQuestions.map((question) => [question.key, question]));
  return (
    <>
      <Field
        name="audience"
        label="Who can book it"
        hint="An existing patient was added by staff or an import, or has been seen before."
        options={Object.entries(AUDIENCE_LABELS).map(([value, label]) => ({ value, label }))}
        defaultValue={audience}
        form={form}
      />
      <Field
        name="priceVisibility"
        label="What customers see"
        options={[
          { value: "shown", label: "Show the price" },
          { value: "hidden", label: "Hide the price" },
        ]}
        defaultValue={isPriceHidden ? "hidden" : "shown"}
        form={form}
      />
      <CollapsedFields summary={`Intake questions (${intakeQuestions.length})`} form={form}>
        <p className="text-sm text-muted">
          Customers answer these when they book, by form, chat or phone. Add up to{" "}
          {CUSTOM_QUESTION_KEYS.length} of your own, of {MAX_QUESTION_CHARS} characters each. An
          answer can have {MAX_ANSWER_CHARS}.
        </p>
        {STANDARD_QUESTION_KEYS.map((key) => (
          <Field
            key={key}
            name={`intake.${key}.mode`}
            label={getQuestionLabel({ key })}
            options={[{ value: "off", label: "Don't ask" }, ...ASKED_OPTIONS]}
            defaultValue={getQuestionMode(questionsByKey.get(key)) ?? "off"}
            form={form}
          />
        ))}
        {CUSTOM_QUESTION_KEYS.map((key, index) => (
          <div key={key} className="grid items-end gap-3 sm:grid-cols-[1fr_10rem]">
            <Field
              name={`intake.${key}.text`}
              label={`Your question ${index + 1}`}
              maxLength={MAX_QUESTION_CHARS}
              autoComplete="off"
              defaultValue={questionsByKey.get(key)?.text ?? ""}
              form={form}
            />
            <Field
              name={`intake.${key}.mode`}
              label={`Answer ${index + 1} is`}
              options={ASKED_OPTIONS}
              defaultValue={getQuestionMode(questionsByKey.get(key)) ?? "optional"}
              form={form}
            />
          </div>
        ))}
      </CollapsedFields>
    </>
  );
}
