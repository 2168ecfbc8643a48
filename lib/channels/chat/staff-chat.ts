import { randomUUID } from "node:crypto";
import {
  addCustomerMessage,
  findOwnConversationRequest,
  isAssistantSuspended,
  setChatRecipient,
} from "@/lib/features/requests";
import type { Actor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { describeChatDisabled, getSettings } from "@/lib/platform/settings/business-settings";
import { getCurrentRequestId } from "@/lib/platform/telemetry/request-id";
import type { Runtime } from "@/lib/runtime/runtime";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { createErrorReply, type TurnReply } from "@/lib/runtime/turn/turn-result";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { maskMessage } from "@/lib/shared/text/message/mask-message";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { requiresEmergencyMessage } from "./parsing/is-emergency";

/** Masks `message` and adds it to the actor's conversation. Any result for an emergency starts with the emergency message. */
export async function sendMessageToStaff(
  context: RootContext<Actor>,
  { message, nonce }: { message: string; nonce?: string },
): Promise<Result<{ reference: string; message: string }>> {
  const business = await getSettings(context);
  const isUrgent = requiresEmergencyMessage(toCanonicalText(message));
  const result = business.isChatEnabled
    ? await addCustomerMessage(context, { text: maskMessage(message, null), nonce, isUrgent })
    : toFailure("FORBIDDEN", describeChatDisabled(business));
  const prefix = isUrgent ? `${business.emergencyMessage} ` : "";
  return result.ok
    ? toSuccess({ ...result.data, message: `${prefix}Sent to our staff.` })
    : toFailure(result.error.code, `${prefix}${result.error.message}`);
}

/** Returns null if `message` is for the assistant. */
async function divertMessage(
  context: RootContext<Actor>,
  message: string,
): Promise<TurnReply | null> {
  if (!(await isAssistantSuspended(context))) return null;
  const { isChatEnabled } = await getSettings(context);
  if (isChatEnabled && (await findOwnConversationRequest(context))?.closedAt !== null) {
    // Chat has shown the closed conversation until this message.
    await setChatRecipient(context, "assistant");
    return null;
  }
  const result = await sendMessageToStaff(context, { message });
  if (result.ok) {
    const data = { sentToStaff: true, reference: result.data.reference };
    return { status: "completed", data, message: result.data.message };
  }
  const { code, message: reason } = result.error;
  return createErrorReply(
    code === "RATE_LIMITED"
      ? { code: "RATE_SESSION_LIMIT", message: reason, details: { limit: "messages" } }
      : { code: "TOOL_NOT_AVAILABLE", message: reason },
  );
}

/** While chat is off or staff have the conversation, `chat` runs no turn: a turn cannot write unapproved. */
export function withStaffChat(
  runtime: Runtime,
  { db, clock }: Pick<RuntimeServices, "db" | "clock">,
): Runtime {
  return {
    ...runtime,
    async chat(actor, input) {
      const startedAt = performance.now();
      const reply = await divertMessage({ db, actor, now: clock() }, input.message);
      if (!reply) return runtime.chat(actor, input);
      return {
        version: "2",
        requestId: getCurrentRequestId() ?? randomUUID(),
        sessionId: actor.sessionId,
        ...reply,
        meta: {
          durationMs: Math.round(performance.now() - startedAt),
          toolCalls: 0,
          modelCalls: 0,
        },
      };
    },
  };
}
