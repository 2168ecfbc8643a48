import {
  Client,
  INVALID_PARAMS,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Tool as ListedTool,
} from "@modelcontextprotocol/client";
import { MISSING_API_KEY_FAILURE } from "@/lib/connectors/http/api-client";
import {
  createDefiniteFailure,
  createUncertainFailure,
  type ApiCallFailure,
  type ApiCallResult,
} from "@/lib/connectors/http/classify-response";
import {
  resolveCredential,
  type CredentialSources,
} from "@/lib/connectors/http/resolve-credential";
import { createDispatcher } from "@/lib/connectors/http/send-request";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { createGuardedFetch, type GuardedFetch } from "./guarded-fetch";
import type { McpEndpoint, McpRequest } from "./mcp-request";
import { parseMcpResult } from "./parse-mcp-result";

export type { ListedTool };

/** Each method opens its own MCP session, because the credential can be customer-specific. */
export interface McpClient {
  list(endpoint: McpEndpoint): Promise<{ ok: true; tools: ListedTool[] } | ApiCallFailure>;
  call(request: McpRequest, deadlineAt?: number): Promise<ApiCallResult>;
}

/** The guarded fetch must time out before the SDK, because only it knows whether anything was sent. */
const SDK_GRACE_MS = 100;

/** JSON-RPC errors that are returned before the tool runs. */
const REJECTION_ERROR_CODES: number[] = [INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS];

function classifyMcpError(error: unknown, { failure, hasCalled }: GuardedFetch): ApiCallFailure {
  if (failure) return { ...failure, isUnknown: failure.isUnknown && hasCalled };
  if (!(error instanceof ProtocolError)) {
    const reason = "The other system's answer was not a valid MCP message.";
    return {
      ...createUncertainFailure("TOOL_OUTPUT_SCHEMA_VIOLATION", reason, false),
      isUnknown: hasCalled,
    };
  }
  const reason = `The other system answered with the MCP error ${error.code}.`;
  return hasCalled && !REJECTION_ERROR_CODES.includes(error.code)
    ? createUncertainFailure("TOOL_SERVER_ERROR", reason, false)
    : createDefiniteFailure("TOOL_REJECTED", reason);
}

export function createMcpClient(
  credentialSources: CredentialSources,
  clock: () => number,
): McpClient {
  const dispatcher = createDispatcher();

  async function withSession<T>(
    endpoint: McpEndpoint,
    deadlineAt: number,
    sendRequest: (client: Client, options: { timeout: number }, secrets: string[]) => Promise<T>,
  ): Promise<T | ApiCallFailure> {
    const url = new URL(endpoint.url);
    const credential = await resolveCredential(endpoint.auth, url.origin, credentialSources);
    if (!credential) return MISSING_API_KEY_FAILURE;
    const endsAt = Math.min(deadlineAt, clock() + endpoint.timeoutMs);
    const remainingMs = (): number => endsAt - clock();
    const getRequestOptions = (): { timeout: number } => ({
      timeout: Math.max(0, remainingMs()) + SDK_GRACE_MS,
    });
    const guarded = createGuardedFetch(dispatcher, credential.headers, {
      remainingMs,
      maxBytes: endpoint.maxResponseBytes,
    });
    const transport = new StreamableHTTPClientTransport(url, { fetch: guarded.fetch });
    const client = new Client({ name: "duebook", version: "1" });
    try {
      await client.connect(transport, getRequestOptions());
      return await sendRequest(client, getRequestOptions(), credential.secrets);
    } catch (error) {
      return classifyMcpError(error, guarded);
    } finally {
      // Frees the session on a stateful server. It is not awaited, to add no latency.
      void transport
        .terminateSession()
        .finally(() => client.close())
        .catch(() => undefined);
    }
  }

  return {
    list: (endpoint) =>
      withSession(endpoint, Infinity, async (client, options) => {
        const { tools } = await client.listTools(undefined, options);
        return { ok: true as const, tools };
      }),

    async call(request, deadlineAt = Infinity) {
      const { toolId, name, arguments: input } = request;
      const callResult = await withSession(
        request,
        deadlineAt,
        async (client, options, secrets) => {
          const result = await client.callTool({ name, arguments: input }, options);
          if (!result.isError) return parseMcpResult(result, secrets);
          // `isError` does not distinguish a rejection from a partly applied write.
          const failure = createDefiniteFailure(
            "TOOL_REJECTED",
            "The tool answered with an error.",
          );
          return { ...failure, isUnknown: !request.errorsChangeNothing };
        },
      );
      if (!callResult.ok)
        getLogger().warn(
          { toolId, code: callResult.code, reason: callResult.reason },
          "MCP call failed",
        );
      return callResult;
    },
  };
}
