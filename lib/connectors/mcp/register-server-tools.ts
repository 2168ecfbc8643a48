import { getLogger } from "@/lib/platform/telemetry/logger";
import type { Probe, ProbeResult } from "@/lib/platform/telemetry/probe";
import type { Tool } from "@/lib/runtime/tools/tool";
import { SECOND_MS } from "@/lib/shared/time/units";
import { buildMcpTools } from "./build-mcp-tools";
import { TOOL_DISCOVERY_IDENTITY } from "./list-server-tools";
import type { ListedTool, McpClient } from "./mcp-client";
import { buildMcpEndpoint, type McpServerSpec } from "./mcp-request";

const RETRY_INTERVAL_MS = 15 * SECOND_MS;

interface ToolRegistry {
  /** Returns the tool file's errors, given that the server has the tools `listed`. */
  validateListing(listed: ListedTool[]): string | undefined;
  addTools(tools: Tool[]): void;
}

/**
 * Registers the tools of `initialListing`. If that is undefined, the server was down at start-up and
 * is polled until it answers. Returns the probe that reports any tools that are missing.
 */
export function registerServerTools(
  server: McpServerSpec,
  initialListing: ListedTool[] | undefined,
  mcp: McpClient,
  registry: ToolRegistry,
): Probe {
  let isRegistered = false;
  let errors = ["It has not listed its tools yet. Duebook keeps trying."];

  function registerListing(listed: ListedTool[]): void {
    const built = buildMcpTools(server, listed, mcp);
    registry.addTools(built.tools);
    errors = built.errors;
    isRegistered = true;
  }

  async function refreshListing(): Promise<ProbeResult> {
    const listed = await mcp.list(buildMcpEndpoint(server, TOOL_DISCOVERY_IDENTITY));
    if (!listed.ok) return { ok: false, text: listed.reason };
    if (!isRegistered) {
      // A situation that misspells a tool would leave the real one ungated.
      const error = registry.validateListing(listed.tools);
      if (error === undefined) registerListing(listed.tools);
      else errors = [`Its tools are left out. ${error}`];
      const level = error === undefined ? "info" : "error";
      getLogger()[level]({ server: server.name, reason: error }, "MCP server listed");
    }
    return errors.length > 0
      ? { ok: false, text: errors.join(" ") }
      : { ok: true, text: `It listed its tools: ${listed.tools.length}.` };
  }

  function scheduleRetry(): void {
    if (isRegistered) return;
    setTimeout(() => {
      void refreshListing()
        .catch((error: unknown) => {
          getLogger().error({ server: server.name, error }, "MCP server not listed");
        })
        .then(scheduleRetry);
    }, RETRY_INTERVAL_MS).unref();
  }

  if (initialListing) registerListing(initialListing);
  scheduleRetry();
  return {
    id: `mcp:${server.name}`,
    name: `MCP server ${server.name}`,
    get detail() {
      return [new URL(server.url).origin, ...errors].join(" · ");
    },
    test: refreshListing,
  };
}
