import { createRuntimeError, type RuntimeError } from "../errors";
import type { RuntimeLimits } from "../tools/tool-catalog";

/** Counters stored in the session row, so that enforcing them needs no extra statement. */
export interface SessionQuota {
  windowStartsAt: number;
  messages: number;
  toolCalls: number;
  totalMessages: number;
}

function createRateLimitError(
  limit: "messages" | "tool_calls",
  quota: SessionQuota,
  limits: RuntimeLimits,
  now: number,
): RuntimeError {
  const retryAfterMs = quota.windowStartsAt + limits.windowMs - now;
  return createRuntimeError("RATE_LIMITED", { limit, retryAfterMs });
}

/** Counts one turn, or returns the rate limit error. */
export function consumeMessageQuota(
  quota: SessionQuota,
  limits: RuntimeLimits,
  now: number,
): RuntimeError | null {
  if (now >= quota.windowStartsAt + limits.windowMs) {
    Object.assign(quota, { windowStartsAt: now, messages: 0, toolCalls: 0 });
  }
  if (quota.totalMessages >= limits.messagesPerSession)
    return createRuntimeError("RATE_SESSION_LIMIT");
  if (quota.messages >= limits.messagesPerWindow) {
    return createRateLimitError("messages", quota, limits, now);
  }
  quota.messages += 1;
  quota.totalMessages += 1;
  return null;
}

export function consumeToolCallQuota(
  quota: SessionQuota,
  limits: RuntimeLimits,
  now: number,
): RuntimeError | null {
  if (quota.toolCalls >= limits.toolCallsPerWindow) {
    return createRateLimitError("tool_calls", quota, limits, now);
  }
  quota.toolCalls += 1;
  return null;
}
