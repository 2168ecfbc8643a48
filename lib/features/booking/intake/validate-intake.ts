import { z } from "zod";
import type { FieldError } from "@/lib/shared/result";
import { parseBirthDate } from "@/lib/shared/text/message/parse-birth-date";
import {
  getQuestionLabel,
  MAX_ANSWER_CHARS,
  type IntakeAnswer,
  type IntakeInput,
  type IntakeKey,
  type IntakeQuestion,
} from "./intake-questions";

/** The answer that declines an optional question. A required question treats it as missing. */
export const SKIP_ANSWER = "skip";

export interface IntakeValidation {
  answers: IntakeAnswer[];
  /** One for each missing required answer and each invalid answer. */
  errors: (FieldError & { field: IntakeKey })[];
}

/** Returns YYYY-MM-DD, or null unless `text` is a date from 1900 to `today`. */
function parseDateOfBirth(text: string, today: string): string | null {
  const date = z.iso.date().safeParse(text).data ?? parseBirthDate(`born ${text}`).dateOfBirth;
  return date !== undefined && date >= "1900" && date <= today ? date : null;
}

/** Ignores the keys of `input` that are not in `questions`. `today` is YYYY-MM-DD. */
export function validateIntake(
  questions: IntakeQuestion[],
  input: IntakeInput,
  today: string,
): IntakeValidation {
  const result: IntakeValidation = { answers: [], errors: [] };
  for (const { isRequired, ...question } of questions) {
    const { key } = question;
    const addError = (message: string): number => result.errors.push({ field: key, message });
    const label = getQuestionLabel(question);
    const text = input[key]?.trim() ?? "";
    const answer = key === "date_of_birth" ? parseDateOfBirth(text, today) : text;
    if (text === "" || text.toLowerCase().replace(/[.!]$/, "") === SKIP_ANSWER) {
      if (isRequired) addError(`We need an answer to “${label}”.`);
    } else if (answer === null) {
      addError("Enter a date of birth between 1900 and today, such as June 14, 1981.");
    } else if (answer.length > MAX_ANSWER_CHARS) {
      addError(`Answer “${label}” in at most ${MAX_ANSWER_CHARS} characters.`);
    } else {
      result.answers.push({ ...question, answer });
    }
  }
  return result;
}
