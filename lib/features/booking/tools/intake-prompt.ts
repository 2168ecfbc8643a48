import { createErrorWithReason } from "@/lib/runtime/errors";
import type { ToolContext, ToolFailure } from "@/lib/runtime/tools/tool";
import {
  getQuestionLabel,
  INTAKE_KEYS,
  type IntakeInput,
  type IntakeKey,
  type IntakeQuestion,
} from "../intake/intake-questions";
import { SKIP_ANSWER, type IntakeValidation } from "../intake/validate-intake";

const INTAKE_PROMPT = "We have a few questions before you book.";

const CHAT_QUESTIONS: Partial<Record<IntakeKey, string>> = {
  date_of_birth: "What is the date of birth of the person being seen?",
  insurance: "What is the name of the insurance plan, if any?",
  reason: "What is the reason for the visit?",
};

function toAnswerPointer(key: IntakeKey): string {
  return `/answers/${key}`;
}

/** The question keys among the `missing` pointers of a `book` prompt. */
export function listMissingIntakeKeys(missing: string[]): IntakeKey[] {
  return INTAKE_KEYS.filter((key) => missing.includes(toAnswerPointer(key)));
}

function formatChatQuestion(question: IntakeQuestion): string {
  const text = CHAT_QUESTIONS[question.key] ?? getQuestionLabel(question);
  return question.isRequired ? text : `${text} You can say “${SKIP_ANSWER}”.`;
}

function formatAgentInstructions(questions: IntakeQuestion[]): string {
  const items = questions.map(
    (question) =>
      `answers.${question.key}: "${getQuestionLabel(question)}"${question.isRequired ? "" : " (optional)"}`,
  );
  return `Not booked yet. Ask each question, then call book again with the time, everything so far and ${items.join("; ")}. Send "${SKIP_ANSWER}" for an optional one that is declined.`;
}

/** Returns the prompt for the questions that remain, or null if `book` can proceed. */
export function createIntakePrompt(
  { channel }: ToolContext,
  { questions, errors }: IntakeValidation & { questions: IntakeQuestion[] },
  input: IntakeInput | undefined,
): ToolFailure | null {
  // A form omits a blank field, so there any `answers` object declines the optional questions.
  const isAsked = (key: IntakeKey): boolean =>
    (channel === "web" ? input : input?.[key]) !== undefined;
  const remaining = questions.filter(
    ({ key }) => !isAsked(key) || errors.some(({ field }) => field === key),
  );
  const [first] = remaining;
  if (!first) return null;

  const asked = channel === "chat" ? [first] : remaining;
  const corrections = errors
    .filter(({ field }) => input?.[field] !== undefined && asked.some(({ key }) => key === field))
    .map(({ message }) => message);
  const request =
    channel === "web"
      ? INTAKE_PROMPT
      : channel === "chat"
        ? formatChatQuestion(first)
        : formatAgentInstructions(asked);
  const message = [...corrections, request].join(" ");
  return {
    ok: false,
    error: createErrorWithReason("INPUT_SCHEMA_VIOLATION", message),
    prompt: { missing: asked.map(({ key }) => toAnswerPointer(key)), message },
  };
}
