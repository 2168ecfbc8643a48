import { executeAgentTool, type AgentServices } from "@/lib/channels/agent/execute-agent-tool";
import { simulateTool } from "@/lib/channels/agent/simulation/simulate-tool";
import type { McpSessionCodec } from "@/lib/platform/auth/mcp-sessions";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { isSessionRequired, SESSION_PARAMETER } from "./list-tools";

const MISSING_SESSION_MESSAGE =
  "Nothing was done, because this tool needs `session`. Call it again with the `session` of an earlier reply on this call or, if there was none, of this reply.";

const INVALID_SESSION_MESSAGE =
  "Nothing was done, because that `session` is mistyped or has expired. Copy it exactly from an earlier reply. If that fails too, go on with the `session` of this reply, and verify the caller again.";

/** Every reply, including an error, has a `session` with which the agent can continue. */
export async function handleMcpToolCall(
  services: AgentServices,
  sessions: McpSessionCodec,
  tool: Tool,
  { [SESSION_PARAMETER]: rawArguments, ...input }: JsonObject,
  isSimulated: boolean,
): Promise<JsonObject> {
  const now = services.clock();
  const buildErrorReply = (nextStep: string): JsonObject => ({
    [SESSION_PARAMETER]: sessions.begin(now).session,
    [tool.spoken?.flag ?? "done"]: false,
    next_step: nextStep,
  });

  // Models send null or "" for an argument without a value.
  const isAbsent = rawArguments === undefined || rawArguments === null || rawArguments === "";
  if (isAbsent && isSessionRequired({ name: tool.id, isWrite: tool.kind !== "read" }))
    return buildErrorReply(MISSING_SESSION_MESSAGE);
  const call = isAbsent
    ? sessions.begin(now)
    : typeof rawArguments === "string" && sessions.resume(rawArguments.trim(), now);
  if (!call) return buildErrorReply(INVALID_SESSION_MESSAGE);

  // `session` is the first key, to survive truncation, and is set last, to override a result's
  // field.
  const sessionField = { [SESSION_PARAMETER]: call.session };
  const invokeTool = isSimulated ? simulateTool : executeAgentTool;
  return {
    ...sessionField,
    ...(await invokeTool(services, call.actor, tool, input)),
    ...sessionField,
  };
}
