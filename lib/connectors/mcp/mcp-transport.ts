import { toRuntimeError } from "@/lib/connectors/http/classify-response";
import type { Transport } from "@/lib/runtime/journal/transport";
import type { McpClient } from "./mcp-client";
import { MCP_TRANSPORT, McpRequest } from "./mcp-request";

/** MCP has no idempotency key, so a write is sent once, and only staff can resolve its case. */
export function createMcpTransport(mcp: McpClient): Transport {
  return {
    name: MCP_TRANSPORT,

    async send(stored, { deadlineAt }) {
      const result = await mcp.call(McpRequest.parse(stored), deadlineAt);
      if (result.ok) return { kind: "happened", output: result };
      if (result.isUnknown) return { kind: "unknown", reason: result.reason };
      return { kind: "refused", failure: { ok: false, error: toRuntimeError(result) } };
    },

    lookUp: () => Promise.resolve({ kind: "failed", reason: "An MCP tool has no look-up." }),

    redact: (_stored, data) => data,
  };
}
