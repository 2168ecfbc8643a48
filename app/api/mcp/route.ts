import { PARSE_ERROR } from "@modelcontextprotocol/server";
import { defineRoute } from "@/app/_server/define-route";
import { getApplication } from "@/lib/bootstrap/application";
import { createMcpEndpoint } from "@/lib/channels/mcp/mcp-endpoint";
import { hasBearerToken } from "@/lib/platform/auth/bearer-token";
import { getConfig } from "@/lib/platform/config/config";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { createSingleton } from "@/lib/shared/singleton";

const getMcpEndpoint = createSingleton("mcp", () => createMcpEndpoint(getApplication()));

function createParseErrorResponse(message: string): Response {
  const error = { code: PARSE_ERROR, message };
  return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 400 });
}

// The endpoint is stateless and has no stream, so Next responds to GET and DELETE with 405.
export const POST = defineRoute(
  {
    access: "credential",
    credential: ({ request }) => hasBearerToken(request.headers, getConfig().MCP_TOKEN) || null,
  },
  ({ request, body }) => {
    let message: unknown;
    try {
      message = JSON.parse(body.toString());
    } catch {
      return createParseErrorResponse("The body is not JSON.");
    }
    const errorMessage = validateStorableJson(message);
    return errorMessage
      ? createParseErrorResponse(errorMessage)
      : getMcpEndpoint()(request, message);
  },
);
