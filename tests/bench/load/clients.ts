import assert from "node:assert/strict";
import { createTurnClient } from "@/tests/support/runtime-client";
import { createHttpClient, type HttpClient } from "../../support/http-client";
import { AGENT_CLIENTS, type AgentCall, type AgentProtocol } from "../agent-clients";
import { assertPageMatches, isErrorPage } from "../page-assertions";
import type { MetricsCollector } from "./metrics-collector";

/** A client whose requests go to each server in turn, as through a load balancer. */
function createRoundRobinSender(
  urls: string[],
  metrics: MetricsCollector,
  cookies = new Map<string, string>(),
) {
  const clients = urls.map((url) => createHttpClient(url));
  for (const client of clients) cookies.forEach((value, name) => client.cookies.set(name, value));
  let serverIndex = Math.floor(Math.random() * urls.length);
  return async (path: string, send: (client: HttpClient) => ReturnType<HttpClient["request"]>) => {
    const response = await send(clients[serverIndex++ % clients.length]);
    if (response.status >= 500 || isErrorPage(response.text))
      metrics.serverErrors.push(`${path} failed, with HTTP ${response.status}`);
    assert(response.status === 200, `${path} answered ${response.status}: ${response.text}`);
    return response;
  };
}

export function createWebClient(
  urls: string[],
  metrics: MetricsCollector,
  cookies?: Map<string, string>,
) {
  const send = createRoundRobinSender(urls, metrics, cookies);

  async function expectPage(kind: string, path: string, expectedPattern: RegExp): Promise<void> {
    const { text } = await metrics.time(`page: ${kind}`, () => send(path, (to) => to.open(path)));
    assertPageMatches(text, expectedPattern);
  }

  async function sendTurn(command: string, input: object) {
    const path = `/api/runtime/${command}`;
    const { json } = await metrics.time(`turn: ${command}`, () =>
      send(path, (to) => to.post(path, input)),
    );
    return json;
  }

  const current = async () => (await send("/api/runtime", (to) => to.request("/api/runtime"))).json;
  return { expectPage, ...createTurnClient(sendTurn, current) };
}

export type WebClient = ReturnType<typeof createWebClient>;

export function startAgentCall(
  urls: string[],
  metrics: MetricsCollector,
  agent: AgentProtocol,
): AgentCall {
  const send = createRoundRobinSender(urls, metrics);
  const call = AGENT_CLIENTS[agent]((path, ...rest) => send(path, (to) => to.post(path, ...rest)));
  return (tool, input) => metrics.time(`${agent}: ${tool}`, () => call(tool, input));
}
