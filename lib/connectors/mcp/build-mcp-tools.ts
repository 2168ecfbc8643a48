import { createHash } from "node:crypto";
import { toRuntimeError } from "@/lib/connectors/http/classify-response";
import {
  CONFIRMATION_TTL_MS,
  getCustomerLockKey,
  listAuthIdentityFields,
  TOOL_ID_PATTERN,
} from "@/lib/connectors/http/external-tool";
import { CLAIM_ALLOWANCE_MS } from "@/lib/connectors/http/http-request";
import { createInputValidator } from "@/lib/connectors/http/json-schema/input-validator";
import { getActorCustomer } from "@/lib/platform/context/actor";
import { getLogger } from "@/lib/platform/telemetry/logger";
import type { Tool, ToolScope } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { compileMcpSchema } from "./compile-mcp-schema";
import type { ListedTool, McpClient } from "./mcp-client";
import {
  buildMcpEndpoint,
  formatMcpToolId,
  MCP_TRANSPORT,
  type McpRequest,
  type McpServerSpec,
} from "./mcp-request";

function buildMcpTool(server: McpServerSpec, listed: ListedTool, mcp: McpClient): Tool {
  const { name, annotations } = listed;
  const id = formatMcpToolId(server.name, name);
  const title = listed.title ?? annotations?.title ?? formatKeyAsLabel(name);
  const inputSchema = listed.inputSchema as JsonObject;
  const isRead = annotations?.readOnlyHint === true;
  const baseFields = {
    id,
    title,
    description: listed.description ?? title,
    inputSchema,
    checkInput: createInputValidator(inputSchema, compileMcpSchema(inputSchema)),
    dependencies: [],
    needsIdentity: listAuthIdentityFields(server.auth),
    identity: createHash("sha256")
      .update(JSON.stringify([server, inputSchema, isRead]))
      .digest("base64url"),
    isDiscovered: true,
  };
  const buildRequest = ({ actor, input }: ToolScope): McpRequest => ({
    ...buildMcpEndpoint(server, getActorCustomer(actor).identity),
    toolId: id,
    name,
    arguments: input,
    errorsChangeNothing: server.errors_change_nothing,
  });

  if (isRead) {
    return {
      ...baseFields,
      kind: "read",
      async run(scope) {
        const result = await mcp.call(buildRequest(scope));
        return result.ok ? result : { ok: false, error: toRuntimeError(result) };
      },
    };
  }
  return {
    ...baseFields,
    kind: "remote_write",
    confirmationTtlMs: CONFIRMATION_TTL_MS,
    isDestructive: annotations?.destructiveHint === true,
    getLockKey: (actor) => getCustomerLockKey(actor, id),
    freeze: (scope) =>
      Promise.resolve({
        ok: true,
        preview: scope.input,
        request: buildRequest(scope),
        lockKey: getCustomerLockKey(scope.actor, id),
        delivery: {
          transport: MCP_TRANSPORT,
          timeLimitMs: CLAIM_ALLOWANCE_MS + server.timeout_ms,
          redacted: { method: `tools/call ${name}`, url: server.url, body: scope.input },
          canLookUp: false,
        },
      }),
  };
}

function validateTool(id: string, tool: ListedTool, all: ListedTool[]): string | undefined {
  if (!TOOL_ID_PATTERN.test(id))
    return "its id is over 64 characters, or has one that is not allowed";
  if (all.some((other) => other !== tool && other.name === tool.name)) return "it is listed twice";
  return undefined;
}

/** The server can change its list at any time, so an unusable tool is reported in `errors`, not thrown. */
export function buildMcpTools(
  server: McpServerSpec,
  listed: ListedTool[],
  mcp: McpClient,
): { tools: Tool[]; errors: string[] } {
  const tools: Tool[] = [];
  const errors: string[] = [];
  for (const tool of listed) {
    const toolId = formatMcpToolId(server.name, tool.name);
    let reason = validateTool(toolId, tool, listed);
    try {
      if (reason === undefined) tools.push(buildMcpTool(server, tool, mcp));
    } catch (error) {
      reason = `its input schema is invalid: ${(error as Error).message}`;
    }
    if (reason === undefined) continue;
    getLogger().warn({ toolId, reason }, "MCP tool skipped");
    errors.push(`"${toolId}" is left out, because ${reason}.`);
  }
  return { tools, errors };
}
