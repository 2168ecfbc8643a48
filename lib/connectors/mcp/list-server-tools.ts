import { getLogger } from "@/lib/platform/telemetry/logger";
import type { ListedTool, McpClient } from "./mcp-client";
import { buildMcpEndpoint, type McpServerSpec } from "./mcp-request";

/** Listed tools by server name. A server whose listing failed has no entry. */
export type McpListings = Map<string, ListedTool[]>;

/** The session token's subject for tool listing, which has no customer. */
export const TOOL_DISCOVERY_IDENTITY = { id: "duebook:list-tools", email: null, name: null };

/** A server that is down does not stop start-up: `registerServerTools` retries it. */
export async function listServerTools(
  servers: McpServerSpec[],
  mcp: McpClient,
): Promise<McpListings> {
  const listings: McpListings = new Map();
  await Promise.all(
    servers.map(async (server) => {
      const listed = await mcp.list(buildMcpEndpoint(server, TOOL_DISCOVERY_IDENTITY));
      if (listed.ok) listings.set(server.name, listed.tools);
      else {
        const logFields = { server: server.name, reason: listed.reason };
        getLogger().error(logFields, "MCP tools/list failed; retrying");
      }
    }),
  );
  return listings;
}
