import { z } from "zod";
import { buildRequestAuth, type AuthSpec } from "@/lib/connectors/http/external-tool";
import { RequestAuth } from "@/lib/connectors/http/http-request";
import type { CustomerIdentity } from "@/lib/platform/context/actor";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";

/** An entry of a tool file's `mcp_servers`. */
export interface McpServerSpec {
  name: string;
  url: string;
  auth: AuthSpec;
  timeout_ms: number;
  max_response_bytes: number;
  allow_insecure_http: boolean;
  errors_change_nothing: boolean;
}

const McpEndpoint = z.object({
  url: z.string(),
  auth: RequestAuth,
  /** For the handshake and the request together. */
  timeoutMs: z.number(),
  maxResponseBytes: z.number(),
});
export type McpEndpoint = z.infer<typeof McpEndpoint>;

/** The data to call a tool. Open cases store it across upgrades, so add only optional members. */
export const McpRequest = McpEndpoint.extend({
  toolId: z.string(),
  name: z.string(),
  arguments: z.custom<JsonObject>(isJsonObject),
  errorsChangeNothing: z.boolean(),
});
export type McpRequest = z.infer<typeof McpRequest>;

export const MCP_TRANSPORT = "mcp";

export function formatMcpToolId(serverName: string, toolName: string): string {
  return `${serverName}__${toolName}`;
}

export function buildMcpEndpoint(
  server: McpServerSpec,
  identity: CustomerIdentity | null,
): McpEndpoint {
  return {
    url: server.url,
    auth: buildRequestAuth(server.auth, identity),
    timeoutMs: server.timeout_ms,
    maxResponseBytes: server.max_response_bytes,
  };
}
