import { randomUUID } from "node:crypto";
import { getCurrentRequestId } from "@/lib/platform/telemetry/request-id";
import type { Turn } from "./turn";
import type { TurnReply, TurnResult } from "./turn-result";

/** Removes `reply.internal` and adds the request's metadata. */
export function toTurnResult(
  reply: TurnReply,
  turn: Turn,
  { startedAt, modelCalls = 0 }: { startedAt: number; modelCalls?: number },
): TurnResult {
  const publicReply = { ...reply };
  delete publicReply.internal;
  const quickReplies = turn.state.dialogue?.quickReplies;
  return {
    version: "2",
    requestId: getCurrentRequestId() ?? randomUUID(),
    sessionId: turn.context.actor.sessionId,
    ...publicReply,
    ...(quickReplies && { quickReplies }),
    meta: {
      durationMs: Math.round(performance.now() - startedAt),
      toolCalls: turn.toolCalls,
      modelCalls,
    },
  };
}
