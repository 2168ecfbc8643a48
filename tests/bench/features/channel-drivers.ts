import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { JsonObject } from "@/lib/shared/json";
import type { HttpClient } from "@/tests/support/http-client";
import { AGENT_CLIENTS, type AgentProtocol } from "../agent-clients";
import { isErrorPage } from "../page-assertions";

export interface ToolRequest {
  tool: string;
  input: JsonObject;
  /** The equivalent chat message. */
  message: string;
}

/** Executes `request`, including its confirmation. The returned result getter is not timed. */
export type ChannelDriver = (request: ToolRequest) => Promise<() => unknown>;

function getResultData(result: TurnResult, { tool }: ToolRequest) {
  assert(result.status === "completed" && result.tool?.id === tool, JSON.stringify(result));
  return result.data;
}

/** Posts the form and follows the redirect, then does the same for the confirmation. */
function createFormDriver(customer: HttpClient): ChannelDriver {
  async function submitForm(command: string, fields: Record<string, string>): Promise<string> {
    const { location, text } = await customer.submit(`/api/runtime/${command}`, fields);
    assert(location, text);
    const page = await customer.open(location);
    assert(page.status === 200 && !isErrorPage(page.text), `${location} failed`);
    return page.text;
  }
  return async (request) => {
    const { tool, input } = request;
    const page = await submitForm("invoke", {
      tool,
      arguments: JSON.stringify(input),
      nonce: randomUUID(),
    });
    const confirmationId = /name="confirmationId" value="([^"]+)"/.exec(page)?.[1];
    if (confirmationId) await submitForm("confirm", { confirmationId });
    return async () => getResultData(await customer.current(), request);
  };
}

function createTurnDriver(
  customer: HttpClient,
  sendFirstTurn: (request: ToolRequest) => Promise<TurnResult>,
): ChannelDriver {
  return async (request) => {
    const first = await sendFirstTurn(request);
    const last = first.status === "needs_confirmation" ? await customer.confirm(first) : first;
    return () => getResultData(last, request);
  };
}

function createAgentDriver(client: HttpClient, agent: AgentProtocol): ChannelDriver {
  const call = AGENT_CLIENTS[agent](client.post);
  return async ({ tool, input }) => {
    const reply = await call(tool, input);
    return () => reply;
  };
}

export const CHANNEL_DRIVERS = {
  form: createFormDriver,
  JSON: (client) => createTurnDriver(client, ({ tool, input }) => client.invoke(tool, input)),
  chat: (client) => createTurnDriver(client, ({ message }) => client.send("chat", { message })),
  Studio: (client) => createAgentDriver(client, "Studio"),
  MCP: (client) => createAgentDriver(client, "MCP"),
} satisfies Record<string, (customer: HttpClient) => ChannelDriver>;
