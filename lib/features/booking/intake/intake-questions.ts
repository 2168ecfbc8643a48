import { z } from "zod";

export const STANDARD_QUESTION_KEYS = ["date_of_birth", "insurance", "reason"] as const;
export const CUSTOM_QUESTION_KEYS = [
  "question_1",
  "question_2",
  "question_3",
  "question_4",
  "question_5",
] as const;
export const INTAKE_KEYS = [...STANDARD_QUESTION_KEYS, ...CUSTOM_QUESTION_KEYS] as const;
export type IntakeKey = (typeof INTAKE_KEYS)[number];

export const MAX_QUESTION_CHARS = 120;
export const MAX_ANSWER_CHARS = 500;

export const STANDARD_QUESTION_LABELS: Partial<Record<IntakeKey, string>> = {
  date_of_birth: "Date of birth",
  insurance: "Insurance plan",
  reason: "Reason for the visit",
};

/** An element of `Service.intakeQuestions`. Only a custom question has `text`. */
export const IntakeQuestion = z.object({
  key: z.enum(INTAKE_KEYS),
  text: z.string().optional(),
  isRequired: z.boolean(),
});
export type IntakeQuestion = z.infer<typeof IntakeQuestion>;

/** An element of `Appointment.intakeAnswers`. `text` is the custom question as it was asked. */
const IntakeAnswer = IntakeQuestion.omit({ isRequired: true }).extend({ answer: z.string() });
export type IntakeAnswer = z.infer<typeof IntakeAnswer>;

/** Unvalidated answers by question key: the `answers` argument of `book`. */
export type IntakeInput = Partial<Record<IntakeKey, string>>;

export function getQuestionLabel({ key, text }: Pick<IntakeQuestion, "key" | "text">): string {
  return text ?? STANDARD_QUESTION_LABELS[key] ?? key;
}

/** The questions of `service`, without `date_of_birth` if `person` has one on file. */
export function listIntakeQuestions(
  service: { intakeQuestions: unknown },
  person?: { dateOfBirth: string | null } | null,
): IntakeQuestion[] {
  return IntakeQuestion.array()
    .parse(service.intakeQuestions)
    .filter(({ key }) => key !== "date_of_birth" || !person?.dateOfBirth);
}

export function parseIntakeAnswers(stored: unknown): IntakeAnswer[] {
  return IntakeAnswer.array().parse(stored);
}

/** Formats `answers` for display. */
export function formatIntakeAnswers(answers: IntakeAnswer[]): { label: string; value: string }[] {
  const dateFormat = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });
  return answers.map(({ answer, ...question }) => ({
    label: getQuestionLabel(question),
    value: question.key === "date_of_birth" ? dateFormat.format(new Date(answer)) : answer,
  }));
}
