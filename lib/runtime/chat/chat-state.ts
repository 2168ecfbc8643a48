import type { Turn } from "../turn/turn";
import type { TurnReply } from "../turn/turn-result";
import type { ChatInterpreter, ModelResponse } from "./interpreter";

/** Chat's mutable state during one attempt at a command. */
export interface ChatState {
  interpreter: ChatInterpreter;
  /** Shared by all attempts at the command. `grantNames` were active when the model was called. */
  modelResponses: { response: ModelResponse | null; grantNames: string[] }[];
  modelCalls: number;
  /** Texts to prepend to the reply. */
  prefaces: string[];
  /** Text to append to the reply. */
  closing?: string;
  /** An earlier message, to be handled again if this turn obtains a grant. */
  returnTo?: string;
  /** A queued request starts after this turn, if it completes. */
  canStartQueuedRequest?: boolean;
}

/** In the chat channel, replaces `reply.message` with the whole answer as text. */
export function formatChatReply(turn: Turn, chat: ChatState, reply: TurnReply): TurnReply {
  if (turn.context.channel !== "chat") return reply;
  const text = chat.interpreter.phrase(reply, turn.catalog.tools.get(reply.tool?.id ?? ""));
  return { ...reply, message: [...chat.prefaces, text, chat.closing].filter(Boolean).join(" ") };
}
