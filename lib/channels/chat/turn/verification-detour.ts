import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import type { JsonObject } from "@/lib/shared/json";
import { hasVerificationAnswers, maskMessage } from "@/lib/shared/text/message/mask-message";
import { DialogueMemory } from "../dialogue/dialogue-memory";
import { VERIFICATION_INSTRUCTIONS } from "../dialogue/format-chat-reply";
import type { ParsedMessage } from "../parsed-message";

const VERIFICATION_TOOL_ID = "verify_identity";

/** Whether `message` answers a verification prompt that was shown beside another flow. */
export function isVerificationDetourAnswer(message: string, memory: DialogueMemory): boolean {
  return (
    memory.unverifiedQuestion !== undefined && hasVerificationAnswers(message, VERIFICATION_TOOL_ID)
  );
}

export function maskChatMessage(
  message: string,
  pendingToolId: string | null,
  stored: JsonObject,
): string {
  const isAnswer = isVerificationDetourAnswer(message, DialogueMemory.parse(stored));
  return maskMessage(message, isAnswer ? VERIFICATION_TOOL_ID : pendingToolId);
}

/** Rewrites a `verify_identity` proposal so that it leaves the pending flow in place. */
export function toVerificationDetour(
  result: InterpreterResult,
  { masked, memory, session }: ParsedMessage,
): InterpreterResult {
  const { proposal, say, returnTo } = result;
  if (proposal.kind !== "invoke" || proposal.tool !== VERIFICATION_TOOL_ID) return result;
  if (session.pending?.toolId === VERIFICATION_TOOL_ID) return result;
  const { unverifiedQuestion } = memory;
  if (Object.keys(proposal.arguments).length > 0) {
    return {
      proposal: { ...proposal, isDetour: true },
      returnTo: returnTo && (unverifiedQuestion ?? returnTo),
    };
  }
  return {
    proposal: { kind: "say" },
    sideAnswers: [{ say }],
    say: VERIFICATION_INSTRUCTIONS,
    memory: { unverifiedQuestion: unverifiedQuestion ?? masked },
  };
}
