import { createHash } from "node:crypto";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { MAX_SITUATIONS, type Situation } from "../situations/situations";
import { listDependencyOwnedPointers, type ReadTool, type Tool } from "./tool";

export interface RuntimeLimits {
  /** A session expires after this long with no turn. */
  sessionTtlMs: number;
  /** Tool calls in one turn. */
  maxSteps: number;
  windowMs: number;
  messagesPerWindow: number;
  toolCallsPerWindow: number;
  modelCallsPerWindow: number;
  messagesPerSession: number;
  maxHistoryMessages: number;
}

export const DEFAULT_RUNTIME_LIMITS: RuntimeLimits = {
  sessionTtlMs: 30 * MINUTE_MS,
  maxSteps: 32,
  windowMs: MINUTE_MS,
  messagesPerWindow: 120,
  toolCallsPerWindow: 120,
  modelCallsPerWindow: 60,
  messagesPerSession: 1000,
  maxHistoryMessages: 20,
};

/** Increment it when `SessionState` changes shape, so that sessions in the old format expire. */
const STATE_FORMAT_VERSION = 4;

/** The tools and limits that a runtime serves. */
export interface ToolCatalog {
  tools: ReadonlyMap<string, Tool>;
  situations: Situation[];
  limits: RuntimeLimits;
  /**
   * Tools that write without confirmation, or navigate to one that may. Invoking one is an
   * approval.
   */
  unconfirmedWriteToolIds: ReadonlySet<string>;
  /** A hash of the catalog. A session with another identity is expired. */
  identity: string;
  /** Adds a tool with `isDiscovered`, which has no dependencies and never writes unconfirmed. */
  addDiscoveredTool(tool: Tool): void;
}

export function createToolCatalog(
  tools: Tool[],
  limits: Partial<RuntimeLimits> = {},
  situations: Situation[] = [],
): ToolCatalog {
  const toolSignatures = tools
    .filter(({ isDiscovered }) => !isDiscovered)
    .map((tool) => [
      tool.id,
      tool.kind,
      tool.inputSchema,
      listDependencyOwnedPointers(tool),
      tool.identity,
    ]);
  const toolsById = new Map(tools.map((tool) => [tool.id, tool]));
  const catalog: ToolCatalog = {
    tools: toolsById,
    addDiscoveredTool: (tool) => void toolsById.set(tool.id, tool),
    situations,
    limits: { ...DEFAULT_RUNTIME_LIMITS, ...limits },
    unconfirmedWriteToolIds: new Set(
      tools
        .filter((tool) =>
          tool.kind === "read" ? tool.navigatesTo : tool.confirmationTtlMs === null,
        )
        .map(({ id }) => id),
    ),
    identity: createHash("sha256")
      .update(JSON.stringify([STATE_FORMAT_VERSION, toolSignatures, situations]))
      .digest("base64url")
      .slice(0, 16),
  };
  if (situations.length > MAX_SITUATIONS)
    throw new Error(`There are over ${MAX_SITUATIONS} situations.`);
  if (catalog.tools.size < tools.length) throw new Error("Two tools share an id.");
  for (const tool of tools) assertAcyclicDependencies(catalog, tool, [tool.id]);
  return catalog;
}

/** The `catalogIdentity` of a session whose pending flow runs `toolId`. */
export function getSessionIdentity(catalog: ToolCatalog, toolId: string | undefined): string {
  const tool = catalog.tools.get(toolId ?? "");
  return tool?.isDiscovered ? `${catalog.identity}:${tool.identity ?? ""}` : catalog.identity;
}

/** Resolving a cycle calls no tool, so no quota would stop it. */
function assertAcyclicDependencies(
  catalog: ToolCatalog,
  { dependencies }: Tool,
  path: string[],
): void {
  for (const { tool: id } of dependencies) {
    const next = [...path, id];
    if (path.includes(id)) throw new Error(`Tools depend on each other: ${next.join(" -> ")}.`);
    assertAcyclicDependencies(catalog, requireReadTool(catalog, id), next);
  }
}

/** Throws for an unknown `id`. Use it only for ids that came from the catalog. */
export function requireTool(catalog: ToolCatalog, id: string): Tool {
  const tool = catalog.tools.get(id);
  if (!tool) throw new Error(`There is no tool "${id}".`);
  return tool;
}

export function requireReadTool(catalog: ToolCatalog, id: string): ReadTool {
  const tool = requireTool(catalog, id);
  if (tool.kind !== "read") throw new Error(`"${id}" writes, so nothing may depend on it.`);
  return tool;
}
