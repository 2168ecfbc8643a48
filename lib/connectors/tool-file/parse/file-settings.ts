import type { RuntimeLimits } from "@/lib/runtime/tools/tool-catalog";
import type { ToolFileSpec, ToolSpec } from "./tool-file-schema";

/** Omits the limits that the file does not set. */
export function getRuntimeLimits({
  session,
  rate_limits: rates,
}: ToolFileSpec): Partial<RuntimeLimits> {
  const limits: Partial<RuntimeLimits> = {
    sessionTtlMs: session.ttl_ms,
    maxSteps: session.max_steps,
    windowMs: rates.window_ms,
    messagesPerWindow: rates.messages,
    toolCallsPerWindow: rates.tool_calls,
    modelCallsPerWindow: rates.ai_calls,
    maxHistoryMessages: session.max_history_messages,
    messagesPerSession: rates.messages_per_session,
  };
  const entries = Object.entries<number | undefined>(limits);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Lists the AGENTO router settings that the file has, which Duebook ignores. */
export function listIgnoredSettings(file: ToolFileSpec, tools: ToolSpec[]): string[] {
  const settings = {
    assistant: [file.assistant],
    routing: [file.routing],
    models: [file.models],
    "session.max_sessions": [file.session.max_sessions],
    "tools[].instructions": tools.map(({ instructions }) => instructions),
    "tools[].response.model_view": tools.map(({ response }) => response.model_view),
    "tools[].response.instructions": tools.map(({ response }) => response.instructions),
  };
  return Object.entries(settings)
    .filter(([, values]) => values.some((value) => value !== undefined))
    .map(([name]) => name);
}
