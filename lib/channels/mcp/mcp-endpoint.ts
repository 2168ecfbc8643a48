import {
  createMcpHandler,
  isLegacyRequest,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { findAgentTool } from "@/lib/channels/agent/agent-tool-name";
import type { AgentServices } from "@/lib/channels/agent/execute-agent-tool";
import { createMcpSessionCodec, type McpSessionCodec } from "@/lib/platform/auth/mcp-sessions";
import { isSimulation } from "@/lib/platform/auth/studio/studio-simulation";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { getLogger } from "@/lib/platform/telemetry/logger";
import type { JsonObject } from "@/lib/shared/json";
import { handleMcpToolCall } from "./call-tool";
import { listMcpTools } from "./list-tools";

const INSTRUCTIONS =
  "Every reply has a `session`. Pass it to every later tool on the same call, and never to another call. Ask for the caller's clear yes before a tool that writes. When a reply has `next_step`, follow it.";

/** The SDK would send `error.message` to the client, and it can contain table and host names. */
function throwInternalError(error: unknown): never {
  getLogger().error({ error }, "request failed");
  throw new ProtocolError(
    ProtocolErrorCode.InternalError,
    "Something went wrong on our side. It is safe to ask again with the same session.",
  );
}

/** Runs for each request, so it sets two handlers instead of registering each tool. */
function createServer(services: AgentServices, sessions: McpSessionCodec): McpServer {
  const { catalog } = services.runtime;
  const mcp = new McpServer({ name: "duebook", version: "1" }, { instructions: INSTRUCTIONS });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", async () => ({
    tools: listMcpTools(catalog, await readSettings(services.db).catch(throwInternalError)),
  }));
  mcp.server.setRequestHandler("tools/call", async ({ params }, { http }) => {
    const tool = findAgentTool(catalog.tools, params.name);
    if (!tool || tool.only === "user")
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, "There is no such tool.");
    const rawArguments = (params.arguments ?? {}) as JsonObject;
    const isSimulated = isSimulation(http?.req?.headers, params._meta?.simulation);
    const reply = await handleMcpToolCall(
      services,
      sessions,
      tool,
      rawArguments,
      isSimulated,
    ).catch(throwInternalError);
    return { content: [{ type: "text", text: JSON.stringify(reply) }] };
  });
  return mcp;
}

/**
 * The SDK's fallback for the 2025 protocols responds with an event stream, which is slower than
 * JSON.
 */
async function handleLegacyRequest(
  mcp: McpServer,
  request: Request,
  parsedBody: unknown,
): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await mcp.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await mcp.close();
  }
}

/** Handles an authenticated POST whose JSON body is `parsedBody`. */
export type McpEndpoint = (request: Request, parsedBody: unknown) => Promise<Response>;

export function createMcpEndpoint(services: AgentServices & { secret: string }): McpEndpoint {
  const sessions = createMcpSessionCodec(services.secret);
  const modern = createMcpHandler(() => createServer(services, sessions), { legacy: "reject" });
  return async (request, parsedBody) =>
    (await isLegacyRequest(request, parsedBody))
      ? handleLegacyRequest(createServer(services, sessions), request, parsedBody)
      : modern.fetch(request, { parsedBody });
}
