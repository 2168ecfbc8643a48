import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { hasNonNegatedMatch } from "@/lib/shared/text/message/patterns";
import type { ParsedMessage } from "../parsed-message";
import { extractArguments } from "./extract-arguments";
import { proposeInvocation } from "./route-billing";

export const STAFF_CHAT_LABEL = "Talk to a person";
export const CALLBACK_LABEL = "Ask for a callback";

const PHONE_CALL_PATTERN = /\b(?:call(?:s|ed|ing| ?back)?|(?:tele)?phone|ring)\b/;
const NEGATION_PREFIX = /\b(?:no|not|dont|cant|instead of|rather than) (?:\w+ ){0,3}$/;

/** A phone number, typed on the preview of a chat with staff, asks for a callback instead. */
export function isCallbackNumber({ session, message }: ParsedMessage): boolean {
  return (
    session.pending?.toolId === "request_staff_chat" && /\d{3}\W{0,2}\d{3}\W?\d{4}/.test(message)
  );
}

/** Previews a callback if the request mentions a phone call, and otherwise a chat with staff. */
export async function routeStaffRequest(parsed: ParsedMessage): Promise<InterpreterResult> {
  const { message, masked: reason, session, business } = parsed;
  // The emergency patterns are incomplete, and a user in an emergency may ask for a person.
  const { phone, name, emergencyMessage: closing } = business;
  const phoneOffer = phone ? `You can call ${name} on ${phone}, or ` : "If you like, ";
  const tool = session.tools.get("request_callback");
  const input = tool ? await extractArguments(tool, parsed) : {};
  const isCallback =
    input.phone !== undefined ||
    hasNonNegatedMatch(toCanonicalText(message), PHONE_CALL_PATTERN, NEGATION_PREFIX);
  // A button's label or a number is no reason, so switching between the two keeps the earlier one.
  const keepsReason =
    isCallbackNumber(parsed) || message === STAFF_CHAT_LABEL || message === CALLBACK_LABEL;
  const reasonInput = {
    reason: (keepsReason ? session.pending?.arguments.reason : undefined) ?? reason,
  };
  return isCallback
    ? {
        ...proposeInvocation(
          "request_callback",
          { ...input, ...reasonInput },
          `${phoneOffer}we can call you.`,
        ),
        closing,
      }
    : {
        ...proposeInvocation(
          "request_staff_chat",
          reasonInput,
          `${phoneOffer}our staff can reply here.`,
        ),
        closing,
        quickReplies: [CALLBACK_LABEL],
      };
}
