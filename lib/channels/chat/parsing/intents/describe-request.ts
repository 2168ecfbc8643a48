import type { ChatRequest } from "../chat-request";
import type { ChatIntent } from "../message-analysis";
import * as grammar from "./appointment-grammar";
import { BYE, HELLO, THANKS } from "./intent-patterns";

export function classifySmallTalk(text: string): ChatRequest["smallTalkKind"] {
  if (/bye\b/.test(text)) return "bye";
  if (THANKS.test(text)) return "thanks";
  if (BYE.test(text)) return "bye";
  return HELLO.test(text) ? "hello" : undefined;
}

const QUESTION_PATTERNS = [
  ["duration", grammar.DURATION_QUESTION],
  ["price", grammar.PRICE_QUESTION],
  ["time", grammar.TIME_QUESTION],
  ["provider", grammar.PROVIDER_QUESTION],
] as const;

export function classifyQuestionSubject(text: string, act: ChatIntent): ChatRequest["question"] {
  if (act === "policy" || act === "business_info") return "other";
  if (act === "book" || act === "inform" || act === "reschedule")
    return grammar.AVAILABILITY_QUESTION.test(text) ? "availability" : undefined;
  if (act !== "services" && act !== "my_appointments" && act !== "unknown") return undefined;
  const subject = QUESTION_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
  if (subject) return subject;
  if (act === "my_appointments")
    return grammar.APPOINTMENT_LIST_REQUEST.test(text) ? undefined : "status";
  const isQuestion = grammar.GENERAL_QUESTION.test(text) || grammar.INTERROGATIVE.test(text);
  return isQuestion && act === "unknown" ? "other" : undefined;
}

export function classifyNovelty(text: string, act: ChatIntent): ChatRequest["novelty"] {
  if (act === "reschedule" || act === "cancel_appointment" || act === "my_appointments")
    return "existing";
  if (act === "services") return grammar.OWN_APPOINTMENT.test(text) ? "existing" : undefined;
  if (act !== "book" && act !== "inform") return undefined;
  if (/\binstead\b(?! of)|\bre-?book\b/.test(text)) return "existing";
  const isNew = grammar.NEW_APPOINTMENT.test(text);
  // "Tuesday also works" adds an alternative, not an appointment.
  const hasObject = isNew || grammar.APPOINTMENT.test(text) || /\b(?:one|them)\b/.test(text);
  if (hasObject && grammar.ADDITIONAL_APPOINTMENT.test(text)) return "additional";
  if (grammar.SUBSTITUTION.test(text) && !grammar.BOOKING_VERB.test(text)) return "existing";
  if (isNew) return "new";
  // The "it" of "is it possible" and "it's for Emma" refers to no appointment.
  const withoutExpletive = text.replace(/\b(?:is|would|if) it (?:be |is )?(?:possible|ok\w*)/, "");
  return grammar.EXISTING_REFERENCE.test(withoutExpletive) ? "existing" : undefined;
}
