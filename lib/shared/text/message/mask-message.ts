import { maskFreeText } from "../mask-free-text";
import { areAnswersComplete, parseVerificationAnswers } from "./parse-verification-answers";

export function hasVerificationAnswers(message: string, pendingToolId: string | null): boolean {
  const answers = parseVerificationAnswers(message);
  return pendingToolId === "verify_identity"
    ? Object.keys(answers).length > 0
    : areAnswersComplete(answers);
}

export function maskMessage(message: string, pendingToolId: string | null): string {
  return maskFreeText(
    message,
    pendingToolId === "verify_identity" || hasVerificationAnswers(message, null),
  );
}
