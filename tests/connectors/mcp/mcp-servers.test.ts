import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { decodeJwt } from "jose";
import { expect, vi } from "vitest";
import { z } from "zod";
import {
  createJsonResponder,
  createRawResponder,
  resetConnection,
  startFakeApi,
  suppressResponse,
} from "@/tests/support/fake-api";
import { test } from "@/tests/support/fixtures";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { API_KEY } from "../tool-file/fixtures";
import {
  createRpcResponder,
  createTextResponder,
  setupAppWithMcpServer,
  setupFakeMcpServer,
  TOOLS,
  VIP_SITUATION,
} from "./fake-mcp-server";

const KEY_AUTH = { type: "api-key", env: "KENNEL_API_KEY" };
const UNCERTAIN = "TOOL_EXECUTION_UNCERTAIN";

test("a write on the official server waits for approval, and is sent once", async ({ db }) => {
  const groomed = [];
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "spa", version: "1" });
    server.registerTool("groom", { inputSchema: z.object({ dog: z.string() }) }, ({ dog }) => {
      groomed.push(dog);
      return { content: [{ type: "text", text: '{"visit":"G-1"}' }] };
    });
    return server;
  });
  const api = await startFakeApi();
  api.on("POST /mcp", async (response, { headers, body }) => {
    const request = new Request(api.url, { method: "POST", headers });
    const responder = await handler.fetch(request, { parsedBody: body });
    response
      .writeHead(responder.status, Object.fromEntries(responder.headers))
      .end(await responder.text());
  });
  const { customer } = await setupAppWithMcpServer(db, { url: `${api.url}/mcp` });

  expect(getResultCode(await customer.invoke("spa__groom"))).toBe("needs_input");
  const preview = await customer.invoke("spa__groom", { dog: "Biscuit" });
  expect(preview).toMatchObject({ confirmation: { preview: { dog: "Biscuit" } } });
  expect(groomed).toEqual([]);
  const results = await Promise.all([customer.confirm(preview), customer.confirm(preview)]);
  expect(results).toMatchObject([{ data: { visit: "G-1" } }, { data: { visit: "G-1" } }]);
  expect(groomed).toEqual(["Biscuit"]);
});

test.for([
  ["a reset", resetConnection, UNCERTAIN, "TOOL_UNREACHABLE"],
  ["silence", suppressResponse, UNCERTAIN, "TOOL_TIMEOUT"],
  ["a 500", createJsonResponder({}, 500), UNCERTAIN, "TOOL_SERVER_ERROR"],
  [
    "a redirect",
    createRawResponder("", 307, { location: "/mcp" }),
    UNCERTAIN,
    "TOOL_REDIRECT_BLOCKED",
  ],
  ["too much", createTextResponder("x".repeat(3000)), UNCERTAIN, "TOOL_OUTPUT_SCHEMA_VIOLATION"],
  ["no message", createJsonResponder({ ok: true }), UNCERTAIN, "TOOL_OUTPUT_SCHEMA_VIOLATION"],
  [
    "a fault",
    createRpcResponder({ error: { code: -32603, message: "" } }),
    UNCERTAIN,
    "TOOL_SERVER_ERROR",
  ],
  ["isError", createTextResponder("No.", { isError: true }), UNCERTAIN, "TOOL_REJECTED"],
  [
    "bad params",
    createRpcResponder({ error: { code: -32602, message: "" } }),
    "TOOL_REJECTED",
    "TOOL_REJECTED",
  ],
  ["a 401", createJsonResponder({}, 401), "AUTH_REJECTED", "AUTH_REJECTED"],
])(
  "a call that fails with %s is never sent again",
  async ([name, responder, write, read], { db }) => {
    const server = { max_response_bytes: 2000, timeout_ms: name === "silence" ? 700 : 8000 };
    const { script, groom, calls, customer } = await setupFakeMcpServer(db, { server });
    script["tools/call"] = responder;
    expect(getResultCode(await groom())).toBe(write);
    expect(calls()).toHaveLength(1);
    expect(await db.case.count()).toBe(write === UNCERTAIN ? 1 : 0);
    expect(getResultCode(await customer.invoke("spa__find"))).toBe(read);
  },
);

test("isError is a definite failure with errors_change_nothing", async ({ db }) => {
  const { script, groom } = await setupFakeMcpServer(db, {
    server: { errors_change_nothing: true },
  });
  script["tools/call"] = createTextResponder("Fully booked.", { isError: true });
  expect(getResultCode(await groom())).toBe("TOOL_REJECTED");
  expect(await db.case.count()).toBe(0);
});

test("a write whose handshake fails did not happen", async ({ db }) => {
  const { script, groom, calls } = await setupFakeMcpServer(db);
  script.initialize = resetConnection;
  expect(getResultCode(await groom())).toBe("TOOL_UNREACHABLE");
  expect(calls()).toEqual([]);
  expect(await db.case.count()).toBe(0);
});

test("a key goes with every request, and is masked if it comes back", async ({ db }) => {
  const { api, script, customer } = await setupFakeMcpServer(db, { server: { auth: KEY_AUTH } });
  script["tools/call"] = createTextResponder(`You sent ${API_KEY}`);
  expect(await customer.invoke("spa__find")).toMatchObject({ data: "You sent (hidden)" });
  expect(api.requests().filter(({ headers }) => headers["x-api-key"] !== API_KEY)).toEqual([]);
});

test("a session token names the customer", async ({ db }) => {
  const { calls, customer } = await setupFakeMcpServer(db, {
    server: { auth: { type: "session" } },
  });
  await customer.invoke("spa__find");
  expect(decodeJwt(calls()[0].headers.authorization.slice(7)).sub).toBe(customer.actor.id);
});

test("a server that was down at start-up gets its tools later, and sessions survive", async ({
  db,
}) => {
  const { app, customer, groom, retryCallbacks } = await setupFakeMcpServer(db, { isDown: true });
  expect(retryCallbacks).toHaveLength(1);
  expect(app.fileTools).toEqual([]);
  expect(app.probes[0].detail).toContain("has not listed its tools");
  expect(getResultCode(await customer.invoke("verify_identity"))).toBe("needs_input");

  retryCallbacks[0]();
  await vi.waitFor(() => expect(app.fileTools).toHaveLength(2), 10_000);
  expect(getResultCode(await customer.current())).toBe("needs_input");
  expect(getResultCode(await groom())).toBe("completed");
  expect(await app.probes[0].test()).toMatchObject({ ok: true });
  expect(app.fileTools).toHaveLength(2);
});

test("a late listing is rejected if a situation misspells one of its tools", async ({ db }) => {
  const situations = [{ ...VIP_SITUATION, tools: { add: ["spa__grom"] } }];
  const { app } = await setupFakeMcpServer(db, { isDown: true, file: { situations } });
  expect(await app.probes[0].test()).toEqual({
    ok: false,
    text: expect.stringContaining('Did you mean "spa__groom"'),
  });
  expect(app.catalog.tools.has("spa__groom")).toBe(false);
});

test("a flow expires on a process that lacks its MCP tool", async ({ db }) => {
  const { customer, calls } = await setupFakeMcpServer(db);
  const { app: otherApp } = await setupFakeMcpServer(db, { isDown: true });
  const preview = await customer.invoke("spa__groom", { dog: "Biscuit" });
  const result = await createRuntimeClient(otherApp.runtime, customer.actor).confirm(preview);
  expect(getResultCode(result)).toBe("SESSION_EXPIRED");
  expect(calls()).toEqual([]);
});

test.for([
  ["prefixItems", { type: "array", prefixItems: [{ type: "number" }], items: false }, [1], ["a"]],
  ["a draft-07 tuple", { type: "array", items: [{ type: "number" }] }, [1], ["a"]],
  [
    "discriminator",
    {
      discriminator: { propertyName: "kind", mapping: { dog: "#/$defs/Dog" } },
      oneOf: [{ $ref: "#/$defs/Dog" }],
    },
    { kind: "dog" },
    { kind: "cat" },
  ],
  ["an unknown format", { type: "string", format: "phone" }, "555", true],
  ["unknown keywords", { type: "integer", "x-order": 1, id: "n", $async: true }, 1, 1.5],
  ["nullable without type", { nullable: true, allOf: [{ type: "integer" }] }, 1, 1.5],
  ["a redundant escape", { type: "string", pattern: "^a\\_b$" }, "a_b", "ab"],
  ["a Python pattern", { type: "string", pattern: "^(?P<n>a)$" }, "a", true],
] as const)(
  "a tool whose schema has %s is offered, and validates its input",
  async ([, schema, valid, invalid], { db }) => {
    const $defs = { Dog: { type: "object", properties: { kind: { const: "dog" } } } };
    const inputSchema = { type: "object", properties: { value: schema }, $defs };
    const { customer, calls } = await setupFakeMcpServer(db, {
      tools: [{ ...TOOLS[0], inputSchema }],
    });
    expect(getResultCode(await customer.invoke("spa__find", { value: invalid }))).toBe(
      "INPUT_SCHEMA_VIOLATION",
    );
    expect(getResultCode(await customer.invoke("spa__find", { value: valid }))).toBe("completed");
    expect(calls().map(({ body }) => body.params.arguments)).toEqual([{ value: valid }]);
  },
);

test("a tool that cannot be used is left out, and named on the status page", async ({ db }) => {
  const odd = { name: "odd", inputSchema: { type: "object", minProperties: "two" } };
  const { app } = await setupFakeMcpServer(db, {
    tools: [...TOOLS, odd, { ...TOOLS[0], name: "a b" }],
  });
  expect(app.fileTools.map(({ id, kind }) => [id, kind])).toEqual([
    ["spa__find", "read"],
    ["spa__groom", "remote_write"],
  ]);
  const expected = expect.stringMatching(/"spa__odd" is left out.*"spa__a b" is left out/);
  expect(app.probes[0].detail).toEqual(expected);
  expect(await app.probes[0].test()).toEqual({ ok: false, text: expected });
});

test("a misspelt tool in a situation stops start-up, rather than going ungated", async ({ db }) => {
  const situations = [{ ...VIP_SITUATION, tools: { add: ["spa__grom"] } }];
  await expect(setupFakeMcpServer(db, { file: { situations } })).rejects.toThrow(
    'Did you mean "spa__groom"',
  );
});
