import { describe, expect } from "vitest";
import { listAgentTools } from "@/lib/channels/agent/agent-tools";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { hasBearerToken } from "@/lib/platform/auth/bearer-token";
import { MCP_SESSION_TTL_MS } from "@/lib/platform/auth/mcp-sessions";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { test as base } from "@/tests/support/fixtures";
import { connectMcpInProcess } from "@/tests/support/mcp-client";

const VERIFICATION_INPUT = { account_last4: "4321", zip: "02139" };

const test = base.extend("agent", async ({ app }) => {
  await seedSampleAccounts(app.db, app.clock());
  return connectMcpInProcess(app);
});

describe.for(["legacy", { pin: "2026-07-28" }])("with the protocol %o", (mode) => {
  test("the collections example runs as written", async ({ app, db }) => {
    await seedSampleAccounts(db, app.clock());
    const { call } = await connectMcpInProcess(app, { versionNegotiation: { mode } });

    const { session, ...failure } = await call("verify_identity", {
      ...VERIFICATION_INPUT,
      zip: "99999",
    });
    expect(failure).toEqual({ verified: false, next_step: expect.any(String) });
    const plan = { plan: "3_payments", session };
    expect(await call("record_agreement", plan)).toMatchObject({ recorded: false, session });
    expect(await db.paymentPlan.count()).toBe(0);

    expect(await call("verify_identity", { ...VERIFICATION_INPUT, session })).toMatchObject({
      session,
      verified: true,
      customer_name: "Jordan Lee",
      balance: 1240.5,
      actions: { situation: "negotiation" },
    });
    const [first, second] = await Promise.all([1, 2].map(() => call("record_agreement", plan)));
    expect(first).toMatchObject({ recorded: true, actions: { resolve_situation: "negotiation" } });
    expect(second).toEqual(first);
    expect(await call("record_agreement", plan)).toEqual(first);
    expect(await db.paymentPlan.findMany()).toMatchObject([{ reference: first.reference }]);
  });
});

test("it lists Studio's tools, and marks the writes", async ({ agent, app }) => {
  const { tools } = await agent.client.listTools();
  const studio = listAgentTools(app.catalog, await readSettings(app.db));
  expect(tools.map(({ name }) => name)).toEqual(studio.map(({ name }) => name));
  const named = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
  expect(named.account_summary.annotations.readOnlyHint).toBe(true);
  expect(named.record_agreement.annotations.readOnlyHint).toBe(false);
  expect(named.record_agreement.inputSchema.required).toContain("session");
  expect(named.verify_identity.inputSchema.required).not.toContain("session");
  await expect(agent.call("no_such_tool")).rejects.toThrow("no such tool");
});

test("a verification counts for its own session alone", async ({ agent: { call } }) => {
  const { session } = await call("verify_identity", VERIFICATION_INPUT);
  expect(await call("account_summary", { session })).toMatchObject({ balance: 1240.5 });
  const other = await call("account_summary", { session: null });
  expect(other).not.toHaveProperty("balance");
  expect(other.session).not.toBe(session);
});

test("a write without a session is rejected, and the reply has one", async ({
  agent: { call },
  db,
}) => {
  const request = { name: "Ada Okafor", phone: "+16175550199", reason: "A question" };
  const { session, ...failure } = await call("request_callback", request);
  expect(failure).toEqual({
    recorded: false,
    next_step: expect.stringContaining("needs `session`"),
  });
  expect(await db.execution.count()).toBe(0);
  expect(await call("request_callback", { ...request, session })).toMatchObject({ recorded: true });
});

test("an altered or expired session does nothing", async ({ agent: { call }, db, clock }) => {
  const { session } = await call("verify_identity", VERIFICATION_INPUT);
  const expectRejected = async (given) =>
    expect(await call("record_agreement", { plan: "full", session: given })).toEqual({
      recorded: false,
      next_step: expect.stringContaining("mistyped or has expired"),
      session: expect.not.stringContaining(session),
    });
  const flipped = (session[0] === "A" ? "B" : "A") + session.slice(1);
  for (const given of [flipped, session.slice(0, -1), `${session}A`, "x", 7, {}])
    await expectRejected(given);
  clock.advance(MCP_SESSION_TTL_MS);
  await expectRejected(session);
  expect(await db.paymentPlan.count()).toBe(0);
});

test("an internal error's message is not sent", async ({ app }) => {
  const runtime = { ...app.runtime, perform: () => Promise.reject(new Error("table Account")) };
  const { call } = await connectMcpInProcess({ ...app, runtime });
  await expect(call("account_summary")).rejects.toThrow("went wrong on our side");
});

test.for([
  ["Bearer right", "right", true],
  ["bearer right", "right", true],
  ["Bearer righ", "right", false],
  ["right", "right", false],
  ["Bearer undefined", undefined, false],
  ["Bearer ", undefined, false],
])("%j against the token %j is %j", ([authorization, token, expected]) => {
  expect(hasBearerToken(new Headers({ authorization }), token)).toBe(expected);
});
