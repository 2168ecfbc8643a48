import { getIntakeArguments, listMissingIntakeKeys } from "@/lib/features/booking";
import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { parseBirthDate } from "@/lib/shared/text/message/parse-birth-date";
import type { ParsedMessage } from "../parsed-message";
import { proposeInvocation } from "./route-billing";

/**
 * While `book` waits for an intake answer, the message is that answer, whatever date or intent it
 * mentions. Returns null if no question is pending or the message ends the flow.
 */
export function routeIntakeAnswer({
  message,
  masked,
  analysis,
  session: { pending, tools },
}: ParsedMessage): InterpreterResult | null {
  if (pending?.toolId !== "book" || pending.prompt.status !== "needs_input") return null;
  const [key] = tools.get("book")?.isBuiltIn ? listMissingIntakeKeys(pending.prompt.missing) : [];
  if (key === undefined || analysis.act === "start_over" || analysis.act === "cancel") return null;
  const { answers, ...known } = getIntakeArguments(pending);
  const answer =
    key === "date_of_birth" ? parseBirthDate(`born ${message}`).dateOfBirth : undefined;
  return proposeInvocation("book", { ...known, answers: { ...answers, [key]: answer ?? masked } });
}
