import { executeAgentTool, type AgentServices } from "@/lib/channels/agent/execute-agent-tool";
import { getSuccessField } from "@/lib/channels/agent/format-agent-reply";
import { normalizeAgentArguments } from "@/lib/channels/agent/normalize-arguments";
import { simulateTool } from "@/lib/channels/agent/simulation/simulate-tool";
import { truncateReply } from "@/lib/channels/agent/truncate-reply";
import type { CallActor } from "@/lib/platform/context/actor";
import { isPointerWithin } from "@/lib/runtime/tools/input-fields";
import { listDependencyOwnedPointers, type Tool } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";

const INVALID_BODY_MESSAGE =
  "That request could not be read, so nothing was done. Send the arguments again, as one JSON object.";

/** Handles Studio's "Test this tool", which has no call: validates the arguments and runs nothing. */
function handleTestRequest(tool: Tool, rawArguments: JsonObject): JsonObject {
  const owned = listDependencyOwnedPointers(tool);
  const issues = tool
    .checkInput(normalizeAgentArguments(tool, rawArguments))
    .filter(({ pointer }) => !owned.some((own) => isPointerWithin(pointer, own)))
    .map(
      ({ pointer, message, missing }) => `${pointer.slice(1)}: ${missing ? "missing" : message}`,
    );
  return truncateReply({
    [getSuccessField(tool)]: false,
    test: true,
    next_step: `Duebook accepted the signature for ${tool.id}. This request is from no call, so nothing was looked up or changed. Make a test call to see a real answer.`,
    argument_problems: issues,
  });
}

/** The result is always sent with HTTP 200, because Studio truncates the body of any other status. */
export async function handleStudioToolRequest(
  services: AgentServices,
  { caller, isSimulated }: { caller: CallActor | null; isSimulated: boolean },
  tool: Tool,
  rawArguments: JsonObject | null,
): Promise<JsonObject> {
  if (!rawArguments) return { [getSuccessField(tool)]: false, next_step: INVALID_BODY_MESSAGE };
  if (!caller) return handleTestRequest(tool, rawArguments);
  return (isSimulated ? simulateTool : executeAgentTool)(services, caller, tool, rawArguments);
}
