import type { FetchLike } from "@modelcontextprotocol/client";
import type { Dispatcher } from "undici";
import { classifyHttpFailure, type ApiCallFailure } from "@/lib/connectors/http/classify-response";
import { sendRequestOnce, type HttpSuccessResponse } from "@/lib/connectors/http/send-request";

export interface GuardedFetch {
  fetch: FetchLike;
  /** Whether a `tools/call` was dispatched. If not, there was no side effect. */
  hasCalled: boolean;
  /** The HTTP-level failure of the handshake or the request. */
  failure?: ApiCallFailure;
}

interface FetchLimits {
  /** The time left for the whole MCP session. */
  remainingMs(): number;
  maxBytes: number;
}

function toResponse({ status, headers, body }: HttpSuccessResponse): Response {
  const forwardedHeaders = ["content-type", "mcp-session-id"].flatMap((name): [string, string][] =>
    headers[name] === undefined ? [] : [[name, String(headers[name])]],
  );
  return new Response(body.length > 0 ? new Uint8Array(body) : null, {
    status,
    headers: forwardedHeaders,
  });
}

/**
 * The SDK's `fetch` for one MCP session. It applies `limits`, follows no redirect, and allows one
 * `tools/call`, whatever the SDK's retry behavior.
 */
export function createGuardedFetch(
  dispatcher: Dispatcher,
  credential: Record<string, string>,
  limits: FetchLimits,
): GuardedFetch {
  const guarded: GuardedFetch = {
    hasCalled: false,
    async fetch(url, { method = "GET", headers, body: rawBody } = {}) {
      // 405 tells the SDK that there is no server-to-client stream, which is not used.
      if (method === "GET") return new Response(null, { status: 405 });
      const body = typeof rawBody === "string" ? rawBody : undefined;
      const rpcMethod = (JSON.parse(body ?? "{}") as { method?: string }).method;
      const isCall = rpcMethod === "tools/call";
      if (isCall && guarded.hasCalled)
        throw new Error("A second tools/call in one MCP session is not allowed.");
      // A request after `tools/call`, such as a cancellation, does not affect its outcome.
      const affectsOutcome = !guarded.hasCalled;
      guarded.hasCalled ||= isCall;

      const mergedHeaders = {
        ...Object.fromEntries(new Headers(headers)),
        "user-agent": "Duebook",
        ...credential,
      };
      const exchange = await sendRequestOnce(
        dispatcher,
        { method, url: new URL(url), headers: mergedHeaders, body },
        {
          timeoutMs: Math.max(0, limits.remainingMs()),
          maxBytes: limits.maxBytes,
          mayStart: () => limits.remainingMs() > 0,
        },
      );
      if (exchange.kind === "success") return toResponse(exchange);
      if (affectsOutcome) guarded.failure = classifyHttpFailure(exchange);
      throw new Error(`The MCP request failed: ${exchange.kind}.`);
    },
  };
  return guarded;
}
