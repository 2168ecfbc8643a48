import { matchAnswers } from "@/lib/features/settings";
import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ParsedMessage } from "../parsed-message";
import type { ChatIntent } from "../parsing/message-analysis";
import { STAFF_CHAT_LABEL } from "./route-staff-request";

const MAX_ANSWERS = 3;

/** Intents that start no write and concern none of the customer's records. */
const INFORMATIONAL_INTENTS: ChatIntent[] = [
  "policy",
  "business_info",
  "services",
  // "I have Aetna, is that OK?"
  "affirm",
  "inform",
  "unknown",
];

/** A question mark, an interrogative or inverted opening, or an indirect question. */
const QUESTION_PATTERN =
  /\?|^(?:(?:and|also|oh|so|but|ok|hi|hey|btw)\W+)*(?:wh(?:at|ere|ich|en|o|y)s?|hows?|do|does|is|are|can|could|will|would|should|any)\b|\b(?:(?:is|will|would) (?:that|this|it)|do (?:you|u)|wonder\w*|(?:know|ask\w*|tell me|questions?|info\w*) (?:if|whether|about|on|wh\w+))\b/;

/** "Do you take", "is there", "where do I": a question about the business, whatever verbs follow. */
const GENERAL_QUESTION_PATTERN =
  /\b(?:do(?:es)? (?:you|u|yall)(?: guys)? (?:take|accept|charge|offer|allow|validate)|(?:is|are) there|where (?:do|can|should) (?:i|we)|what happens|policy)\b/;

function proposeAnswer({ session }: ParsedMessage, say: string): InterpreterResult {
  return { proposal: { kind: session.pending ? "resume" : "say" }, say };
}

/** Replies with the owner's answers, keeping the flow. Null if the request is no question on one of their topics. */
export function routeBusinessQuestion(parsed: ParsedMessage): InterpreterResult | null {
  const { message, request, business, session } = parsed;
  const { answers, isTopicOnly } = matchAnswers(business.answers, message);
  const isServicePrice = request.question === "price" && request.serviceIds.length > 0;
  if (answers.length === 0 || (isServicePrice && /\b(?:without|no)\b/i.test(message))) return null;
  const text = toCanonicalText(message);
  const isInformational = INFORMATIONAL_INTENTS.includes(request.act);
  // "Tuesday at 2 with my insurance?" supplies a time.
  const hasSlot =
    request.calendar.length > 0 && request.act !== "policy" && request.act !== "business_info";
  const isQuestion =
    request.act === "policy" ||
    (!hasSlot &&
      GENERAL_QUESTION_PATTERN.test(text) &&
      request.question !== "availability" &&
      (isInformational || request.novelty === undefined)) ||
    (isInformational &&
      !hasSlot &&
      (request.question !== undefined || QUESTION_PATTERN.test(text)));
  // A bare topic may be the value of a missing input.
  const isBareTopic =
    isTopicOnly && isInformational && session.pending?.prompt.status !== "needs_input";
  if (!isQuestion && !isBareTopic) return null;
  return proposeAnswer(
    parsed,
    answers
      .slice(0, MAX_ANSWERS)
      .map((answer) => answer.text)
      .join("\n"),
  );
}

/** Says that there is no answer and offers a person, keeping the flow. */
export function proposeNoAnswer(parsed: ParsedMessage): InterpreterResult {
  const { phone } = parsed.business;
  const say = `I don't have an answer to that. Our staff can answer it here${phone ? `, or you can call us on ${phone}` : ""}.`;
  return { ...proposeAnswer(parsed, say), quickReplies: [STAFF_CHAT_LABEL] };
}
