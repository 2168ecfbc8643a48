import type { Tool as McpTool } from "@modelcontextprotocol/server";
import { listAgentTools, type AgentTool } from "@/lib/channels/agent/agent-tools";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import type { JsonObject } from "@/lib/shared/json";

export const SESSION_PARAMETER = "session";

const SESSION_SCHEMA = {
  type: "string",
  description:
    "The `session` of an earlier reply on this call, exactly as given. Leave it out only if there has been none. Never say it aloud.",
};

/** Writes are deduplicated by session. `verify_identity` is exempt because it usually starts one. */
export function isSessionRequired({ name, isWrite }: Pick<AgentTool, "name" | "isWrite">): boolean {
  return isWrite && name !== "verify_identity";
}

function toMcpTool(tool: AgentTool): McpTool {
  const { name, title, description, parameters, isWrite, isDestructive } = tool;
  const required = (parameters.required ?? []) as string[];
  return {
    name,
    title,
    description,
    inputSchema: {
      ...parameters,
      type: "object",
      properties: { ...(parameters.properties as JsonObject), [SESSION_PARAMETER]: SESSION_SCHEMA },
      required: isSessionRequired(tool) ? [...required, SESSION_PARAMETER] : required,
    },
    // MCP's default for an absent `destructiveHint` is true, which is the safe value.
    annotations: { readOnlyHint: !isWrite, ...(isDestructive && { destructiveHint: true }) },
  };
}

export function listMcpTools(catalog: ToolCatalog, business: BusinessSettings): McpTool[] {
  return listAgentTools(catalog, business).map(toMcpTool);
}
