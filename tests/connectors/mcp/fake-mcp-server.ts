import { vi } from "vitest";
import { stringify } from "yaml";
import { assembleTools, listMcpServers } from "@/lib/bootstrap/assemble-tools";
import {
  createJsonResponder,
  createRawResponder,
  resetConnection,
  startFakeApi,
  type Responder,
} from "@/tests/support/fake-api";
import { createTestApp, PORTAL_URL } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";
import { ENV } from "../tool-file/fixtures";

const inputSchema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: { dog: { type: "string" } },
};

export const TOOLS = [
  { name: "find", inputSchema, annotations: { readOnlyHint: true } },
  { name: "groom", inputSchema },
];

export const VIP_SITUATION = {
  name: "vip",
  who: "code",
  when: "A regular.",
  instructions: "Be grand.",
};

export const createRpcResponder =
  (members: object): Responder =>
  (response, request) =>
    createJsonResponder({ jsonrpc: "2.0", id: request.body.id, ...members })(response, request);

export const createTextResponder = (text: unknown, more = {}) =>
  createRpcResponder({
    result: {
      content: [{ type: "text", text: typeof text === "string" ? text : JSON.stringify(text) }],
      ...more,
    },
  });

/** Creates the application with `server` configured as `spa`, and a signed-in customer. */
export async function setupAppWithMcpServer(db, server: object, file = {}) {
  const mcp_servers = [{ name: "spa", allow_insecure_http: true, ...server }];
  const text = stringify({ version: "2", situations: [VIP_SITUATION], mcp_servers, ...file });
  const files = [{ name: "spa.yml", text }];
  const settings = { secret: TEST_AUTH_SECRET, url: PORTAL_URL, clock: Date.now, env: ENV };
  const listings = await listMcpServers(files, settings);
  // Only this synchronous call is spied on: the query timeout is a timer with the same delay.
  const setTimeoutSpy = vi.spyOn(globalThis, "setTimeout");
  const tools = assembleTools(files, settings, listings);
  const retryCallbacks = setTimeoutSpy.mock.calls.map(([callback]) => callback);
  for (const { value: timer } of setTimeoutSpy.mock.results) clearTimeout(timer);
  setTimeoutSpy.mockRestore();
  const app = createTestApp({ db, ...tools });
  return {
    app,
    retryCallbacks,
    customer: createRuntimeClient(app.runtime, await createTestUser(db)),
  };
}

/** A fake at the HTTP level, so that tests can inject transport and protocol failures. */
export async function setupFakeMcpServer(
  db,
  { server = {}, file = {}, tools = TOOLS, isDown = false } = {},
) {
  const api = await startFakeApi();
  const script: Record<string, Responder> = {
    initialize: createRpcResponder({
      result: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "spa", version: "1" },
      },
    }),
    "tools/list": createRpcResponder({ result: { tools } }),
    "tools/call": createTextResponder({ done: true }),
  };
  api.on("POST /mcp", (response, request) =>
    (script[request.body.method] ?? createRawResponder("", 202))(response, request),
  );
  const { initialize } = script;
  if (isDown) script.initialize = resetConnection;
  const setup = await setupAppWithMcpServer(db, { url: `${api.url}/mcp`, ...server }, file);
  script.initialize = initialize;
  const { customer } = setup;
  return {
    ...setup,
    api,
    script,
    calls: () => api.requests().filter(({ body }) => body?.method === "tools/call"),
    groom: async () => customer.confirm(await customer.invoke("spa__groom", { dog: "Biscuit" })),
  };
}
