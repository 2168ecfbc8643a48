import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { createRuntimeError } from "@/lib/runtime/errors";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { rejectForeignAmount } from "../dialogue/reject-foreign-amount";
import { routeVerification } from "../dialogue/route-billing";
import { proposeNoAnswer } from "../dialogue/route-business-question";
import { routeMessage } from "../dialogue/route-message";
import { interpretWithModel, type ChatModel } from "../model/interpret-with-model";
import type { ParsedMessage } from "../parsed-message";
import { isBookingRequest } from "../parsing/intents/classify-intent";
import { parseRequests } from "../parsing/parse-requests";
import { isVerificationDetourAnswer } from "./verification-detour";

const NO_MATCH_RESULT: InterpreterResult = {
  proposal: { kind: "refuse", error: createRuntimeError("ROUTING_NO_MATCH") },
};

/** Parses the request again as if no flow were pending. A time alone does not replace a flow. */
async function routeAsNewRequest(
  parsed: ParsedMessage,
  now: string,
): Promise<InterpreterResult | null> {
  const { message, customer: vocabulary } = parsed;
  const [request] = parseRequests({ message, now, waitingFor: "nothing", vocabulary });
  const isOnlyTime =
    request.act === "book" && !request.date && !isBookingRequest(toCanonicalText(message));
  return isOnlyTime ? null : routeMessage({ ...parsed, request, analysis: request });
}

async function routeByRules(parsed: ParsedMessage, now: string): Promise<InterpreterResult | null> {
  const { message, memory, request, session } = parsed;
  if (request.act !== "emergency" && isVerificationDetourAnswer(message, memory))
    return routeVerification(parsed);
  return (
    (await routeMessage(parsed)) ??
    (session.pending && request.act === "inform" ? routeAsNewRequest(parsed, now) : null)
  );
}

/**
 * Routes one request by the rules and, if they are unsure, by `model`. If the model fails or is
 * over its quota, the rules' question is used.
 */
export async function routeRequest(
  model: ChatModel | null,
  parsed: ParsedMessage,
  now: string,
): Promise<InterpreterResult> {
  const ruleResult = await routeByRules(parsed, now);
  const isUnsure = ruleResult === null || ruleResult.isUnsure === true;
  const modelResult = isUnsure && model ? await interpretWithModel(model, parsed) : null;
  const result =
    modelResult?.proposal.kind === "refuse"
      ? (ruleResult ?? modelResult)
      : (modelResult ??
        ruleResult ??
        (parsed.request.question === "other" ? proposeNoAnswer(parsed) : NO_MATCH_RESULT));
  return rejectForeignAmount(result, parsed);
}
