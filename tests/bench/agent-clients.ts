import assert from "node:assert/strict";
import type { HttpClient } from "../support/http-client";
import { createStudioCall } from "../support/studio-client";
import { MCP_TOKEN } from "./site-settings";

/** Calls `tool` within one phone call, and returns its reply. */
export type AgentCall = (tool: string, input?: object) => Promise<any>;

type PostRequest = HttpClient["post"];

function createStudioClient(post: PostRequest): AgentCall {
  return createStudioCall((target, { body, headers }) => post(target, body, headers)).tool;
}

/** Uses plain JSON-RPC, because the official client's overhead would dominate the timings. */
function createMcpClient(post: PostRequest): AgentCall {
  const headers = {
    authorization: `Bearer ${MCP_TOKEN}`,
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2025-06-18",
  };
  let session: string | undefined;
  return async (name, input) => {
    const params = { name, arguments: { ...input, session } };
    const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
    const { json, text } = await post("/api/mcp", body, headers);
    assert(json?.result && !json.result.isError, text);
    const reply = JSON.parse(json.result.content[0].text);
    session = reply.session;
    return reply;
  };
}

export const AGENT_CLIENTS = { Studio: createStudioClient, MCP: createMcpClient };
export type AgentProtocol = keyof typeof AGENT_CLIENTS;
