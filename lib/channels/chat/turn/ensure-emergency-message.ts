import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { requiresEmergencyMessage } from "../parsing/is-emergency";

/**
 * Prepends `emergencyMessage` to `result` if `message` requires it and no route added it. `message`
 * is matched before spelling correction, and regardless of the pending flow.
 */
export function ensureEmergencyMessage(
  result: InterpreterResult,
  message: string,
  emergencyMessage: string,
): InterpreterResult {
  const { sideAnswers = [] } = result;
  const isIncluded = [result, ...sideAnswers].some(({ say }) => say?.includes(emergencyMessage));
  return isIncluded || !requiresEmergencyMessage(toCanonicalText(message))
    ? result
    : { ...result, sideAnswers: [{ say: emergencyMessage }, ...sideAnswers] };
}
