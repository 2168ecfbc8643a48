import type { ChatInterpreter } from "@/lib/runtime/chat/interpreter";
import { formatChatReply } from "./dialogue/format-chat-reply";
import type { ChatModel } from "./model/interpret-with-model";
import { interpretMessage, interpretQueuedRequest } from "./turn/interpret-message";
import { discardQuestion, hasQueuedRequest, resetDialogue } from "./turn/request-queue";
import { maskChatMessage } from "./turn/verification-detour";

/** Rule-based routing runs first. `model` receives only the requests that the rules are unsure of. */
export function createInterpreter(model: ChatModel | null): ChatInterpreter {
  return {
    interpret: (message, session) => interpretMessage(model, message, session),
    interpretQueuedRequest: (session) => interpretQueuedRequest(model, session),
    hasQueuedRequest,
    discardQuestion,
    resetDialogue,
    mask: maskChatMessage,
    phrase: formatChatReply,
  };
}
