import { createHash } from "node:crypto";
import type { Tool } from "@/lib/runtime/tools/tool";

/** With the hash suffix, a name stays within Studio's limit of 48 characters. */
const MAX_PREFIX_CHARS = 40;

/**
 * The name under which a model sees a tool. Vendors reject a dot, so an id with one becomes
 * snake_case. The hash suffix keeps `a.b` distinct from `a_b`, whatever other tools exist.
 */
export function toAgentToolName(toolId: string): string {
  if (!toolId.includes(".")) return toolId;
  const prefix = toolId.toLowerCase().replace(/[.-]/g, "_").slice(0, MAX_PREFIX_CHARS);
  return `${prefix}_${createHash("sha256").update(toolId).digest("hex").slice(0, 6)}`;
}

/** `name` is a tool's id or its agent name. */
export function findAgentTool(tools: ReadonlyMap<string, Tool>, name: string): Tool | undefined {
  return tools.get(name) ?? tools.values().find(({ id }) => toAgentToolName(id) === name);
}
