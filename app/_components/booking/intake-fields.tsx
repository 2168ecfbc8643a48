import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import {
  getQuestionLabel,
  MAX_ANSWER_CHARS,
  type IntakeInput,
  type IntakeKey,
  type IntakeQuestion,
} from "@/lib/features/booking";

const HINTS_BY_KEY: Partial<Record<IntakeKey, string>> = {
  date_of_birth: "Of the person being seen.",
  insurance: "The plan's name, or “none”.",
};

interface IntakeFieldsProps {
  /** From `listIntakeQuestions`. */
  questions: IntakeQuestion[];
  /** Each field is named `<prefix>.<key>`. `IntakeAnswersInput` parses the object at `prefix`. */
  prefix?: string;
  values?: IntakeInput;
  form?: FormState | null;
}

export function IntakeFields({
  questions,
  prefix = "answers",
  values = {},
  form,
}: IntakeFieldsProps): ReactNode {
  return questions.map((question) => (
    <Field
      key={question.key}
      name={`${prefix}.${question.key}`}
      label={`${getQuestionLabel(question)}${question.isRequired ? "" : " (optional)"}`}
      hint={HINTS_BY_KEY[question.key]}
      required={question.isRequired}
      defaultValue={values[question.key]}
      form={form}
      {...(question.key === "date_of_birth"
        ? { type: "date", min: "1900-01-01", className: "max-w-48" }
        : { maxLength: MAX_ANSWER_CHARS })}
    />
  ));
}
