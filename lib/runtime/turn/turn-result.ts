import type { Json, JsonObject } from "@/lib/shared/json";
import type { RuntimeError } from "../errors";
import type { SituationActions } from "../situations/situations";
import type { ToolResult } from "../tools/tool";

export interface SelectionPrompt {
  id: string;
  expiresAt: number;
  options: { id: string; label: string }[];
}

export interface ConfirmationPrompt {
  id: string;
  expiresAt: number;
  preview: JsonObject;
}

/** The stored part of a `TurnResult`. The rest belongs to one request. */
export type TurnReply = {
  message?: string;
  tool?: { id: string };
  /** For the runtime and its channels. A `TurnResult` never has it. */
  internal?: { actions?: SituationActions; shownWhile?: string };
} & (
  | { status: "completed"; data: Json }
  | { status: "needs_input"; missing: string[] }
  | { status: "needs_selection"; selection: SelectionPrompt }
  | { status: "needs_confirmation"; confirmation: ConfirmationPrompt }
  | { status: "error"; error: RuntimeError }
);

export type TurnResult = TurnReply & {
  version: "2";
  requestId: string;
  sessionId: string;
  /** In chat, the labels of buttons that answer `message`. Each is sent as a chat message. */
  quickReplies?: string[];
  /** After a confirmation, the result of starting the next request in chat's queue. */
  next?: TurnResult;
  meta: { durationMs: number; toolCalls: number; modelCalls: number };
};

export function createErrorReply(error: RuntimeError, toolId?: string): TurnReply {
  const tool = toolId === undefined ? undefined : { id: toolId };
  return { status: "error", error, message: error.message, tool };
}

export function toTurnReply(outcome: ToolResult, toolId: string): TurnReply {
  if (!outcome.ok) return createErrorReply(outcome.error, toolId);
  return {
    status: "completed",
    data: outcome.data,
    message: outcome.message,
    tool: { id: toolId },
    internal: { actions: outcome.actions, shownWhile: outcome.grants?.[0]?.name },
  };
}

/** A summary for a timeline, without the reply's data. */
export function describeReply(reply: TurnReply): string {
  return reply.status === "error" ? `refused: ${reply.error.code}` : reply.status.replace("_", " ");
}
