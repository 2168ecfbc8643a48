import { z } from "zod";
import { openConversation } from "@/lib/features/requests";
import { getActorKey } from "@/lib/platform/context/actor";
import { describeChatDisabled, getSettings } from "@/lib/platform/settings/business-settings";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";
import type { LocalWriteTool, ToolContext, ToolFailure } from "@/lib/runtime/tools/tool";
import { maskFreeText } from "@/lib/shared/text/mask-free-text";
import { getVerifiedAccountId } from "../verification/account-grant";
import {
  buildRequestRecordedResult,
  identifyRequester,
  INVALID_PHONE_FAILURE,
  MAX_REASON_LENGTH,
} from "./customer-requests";

type CopiedMessage = Parameters<typeof openConversation>[2][number];

/** A message that needs a grant is bound to the verified account, or omitted if there is none. */
function copyTranscript(context: ToolContext): CopiedMessage[] {
  const accountId = getVerifiedAccountId(context);
  return (context.getTranscript?.() ?? []).flatMap(
    ({ by: sender, text, shownWhile }): CopiedMessage[] => {
      if (shownWhile === undefined) return [{ sender, text, accountId: null }];
      return accountId === null ? [] : [{ sender, text, accountId }];
    },
  );
}

async function checkChatEnabled(context: ToolContext): Promise<ToolFailure | null> {
  const business = await getSettings(context);
  return business.isChatEnabled
    ? null
    : { ok: false, error: createErrorWithReason("TOOL_REJECTED", describeChatDisabled(business)) };
}

function defineConversationTool(
  kind: "chat" | "urgent",
  { nextStep, ...naming }: Record<"id" | "title" | "description" | "nextStep", string>,
): LocalWriteTool {
  return defineLocalWriteTool({
    ...naming,
    only: "user",
    input: z.strictObject({
      reason: defineTextField("What it is about", MAX_REASON_LENGTH).optional(),
    }),

    async freeze({ reason = "" }, context) {
      const failure = await checkChatEnabled(context);
      if (failure) return failure;
      const requester = await identifyRequester(context, {});
      if (!requester) return INVALID_PHONE_FAILURE;
      const details = maskFreeText(reason);
      const messages = copyTranscript(context);
      // The journal keeps `preview` forever, so it holds no transcript.
      const preview = {
        from: requester.name,
        about: details || undefined,
        includes: messages.length > 0 ? "This conversation" : undefined,
      };
      const request = { fields: { ...requester, details }, messages };
      return { ok: true, request, preview, lockKey: `requests:${getActorKey(context.actor)}` };
    },

    async apply({ fields, messages }, context) {
      const failure = await checkChatEnabled(context);
      if (failure) return failure;
      const { channel } = context;
      const reference = await openConversation(context, { ...fields, kind, channel }, messages);
      return buildRequestRecordedResult(reference, nextStep);
    },
  });
}

export const requestStaffChatTool = defineConversationTool("chat", {
  id: "request_staff_chat",
  title: "Chat with our staff",
  description:
    "Pass this conversation to the staff, who reply in chat. It is never for emergencies.",
  nextStep: "Our staff reply in chat during opening hours, and we email you when they do.",
});

export const requestUrgentHelpTool = defineConversationTool("urgent", {
  id: "request_urgent_help",
  title: "Send urgent request",
  description:
    "Tell the staff about pain, swelling or another reason to be seen soon. Give the emergency message first.",
  nextStep:
    "Your urgent request is at the top of our staff's list. They will call you or reply in chat during opening hours.",
});
