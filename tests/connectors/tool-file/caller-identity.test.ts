import { expect } from "vitest";
import { executeAgentTool } from "@/lib/channels/agent/execute-agent-tool";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { createCallActor } from "@/lib/platform/auth/create-actor";
import { test } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { setupFakeMcpServer } from "../mcp/fake-mcp-server";
import { setupKennel, STAY_INPUT } from "./fixtures";

const caller = createCallActor({ id: "1", channel: "phone" });
const email = { source: "session", path: "$.user.email" };
const VERIFICATION_MESSAGE_MATCHER = expect.stringContaining("First confirm who you are");

const invokeAsCaller = (app, tool: string, input = {}) =>
  executeAgentTool(app, caller, app.catalog.tools.get(tool), input);

test.for([
  ["in its body", ({ stay }) => (stay.request.map.body.owner = email)],
  ["in a header", ({ stay }) => (stay.request.map.headers = { "X-Owner": email })],
  ["as its auth", ({ stay }) => (stay.request.auth = { type: "session" })],
  ["as a dependency's argument", ({ stay }) => (stay.depends_on[0].arguments.day = email)],
  ["in a dependency's query", ({ rooms }) => (rooms.request.map.query.owner = email)],
  ["as a dependency's auth", ({ rooms }) => (rooms.request.auth = { type: "session" })],
])(
  "a tool that uses the session %s sends nothing for an unverified caller",
  async ([, change], { db }) => {
    const { app, api } = await setupKennel(db, (tools) => {
      delete tools.stay.request.map.body.owner;
      change(tools);
    });
    const command = { tool: "book_stay", arguments: STAY_INPUT, withinMs: 6000 };
    const { result } = await app.runtime.perform(caller, command);
    expect(result).toMatchObject({
      error: { code: "TOOL_NOT_AVAILABLE", message: VERIFICATION_MESSAGE_MATCHER },
    });
    expect(api.requests()).toEqual([]);
  },
);

test("nor does an MCP tool with session auth", async ({ db }) => {
  const { app, calls } = await setupFakeMcpServer(db, { server: { auth: { type: "session" } } });
  for (const tool of ["spa__find", "spa__groom"])
    expect(await invokeAsCaller(app, tool)).toMatchObject({
      next_step: VERIFICATION_MESSAGE_MATCHER,
    });
  expect(calls()).toEqual([]);
});

test.for([
  ["with an email is served", { account_last4: "4321", zip: "02139" }, 1],
  ["with none is refused", { account_last4: "9050", zip: "10001" }, 0],
])("a verified caller %s", async ([, answers, sent], { db }) => {
  await seedSampleAccounts(db);
  const { app, api } = await setupKennel(db, ({ rooms }) => (rooms.request.map.query.who = email));
  expect(await invokeAsCaller(app, "verify_identity", answers)).toMatchObject({ verified: true });
  const reply = await invokeAsCaller(app, "free_rooms", STAY_INPUT);
  expect(api.requests()).toHaveLength(sent);
  if (sent) expect(api.requests()[0].url).toContain("who=jordan%40example.com");
  else expect(reply.next_step).toContain("needs your email");
});

test("depending on a built-in read does not bypass its verification", async ({ db }) => {
  const { customer, api } = await setupKennel(db, ({ rooms }) => {
    rooms.depends_on = [{ tool: "account_summary" }];
  });
  const result = await customer.invoke("free_rooms", { day: STAY_INPUT.day });
  expect(getResultCode(result)).toBe("TOOL_NOT_AVAILABLE");
  expect(api.requests()).toEqual([]);
});
