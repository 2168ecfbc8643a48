import { expect } from "vitest";
import { listAgentTools } from "@/lib/channels/agent/agent-tools";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import type { Database } from "@/lib/platform/db/client";
import { readSettings, saveSettings } from "@/lib/platform/settings/business-settings";
import { setupKennel, STAY_INPUT } from "@/tests/connectors/tool-file/fixtures";
import { test as baseTest } from "@/tests/support/fixtures";
import { connectMcpInProcess } from "@/tests/support/mcp-client";
import { ACCOUNT_PHONE, connectStudio, test, VERIFICATION_INPUT } from "./fixtures";

const SIMULATION_HEADERS = { "x-studio-simulation": "true" };
const SLOT = { service: "Check-up", date: "2027-03-03", time: "10:00" };
const BOOKING = { ...SLOT, name: "Ada Byron", phone: "6175550177" };

async function dumpTables(db: Database) {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`;
  const selects = tables.map(
    ({ name }) => `SELECT '${name}' || to_json(t)::text AS row FROM "${name}" t`,
  );
  return db.$queryRawUnsafe(`${selects.join(" UNION ALL ")} ORDER BY 1`);
}

test("every tool succeeds in a simulation, stores nothing and reveals no customer", async ({
  startCall,
  app,
  db,
}) => {
  const { reference } = await startCall().tool("book", BOOKING);
  const cases: Record<string, [input: object, expected: object]> = {
    business_answers: [{ question: "Where do I park?" }, { answers: [{ topic: "Parking" }] }],
    business_info: [{}, { timeZone: "America/New_York" }],
    search_services: [{ q: "check-up" }, { services: [{ name: "Check-up" }] }],
    availability: [SLOT, { times: expect.arrayContaining(["10:00"]) }],
    book: [BOOKING, { booked: true, when: expect.stringContaining("March 3") }],
    verify_visit: [{ reference }, { verified: true }],
    my_appointments: [{ appointment: reference }, { appointments: [{ status: "booked" }] }],
    reschedule: [{ ...SLOT, appointment: reference }, { moved: true }],
    cancel_appointment: [{ appointment: reference }, { cancelled: true }],
    verify_identity: [VERIFICATION_INPUT, { balance: 1200, actions: { situation: "negotiation" } }],
    account_summary: [{}, { customer_name: "Alex Sample" }],
    record_agreement: [
      { plan: "3_payments" },
      { schedule: Array(3).fill({ amount: 400 }), actions: { resolve_situation: "negotiation" } },
    ],
    pay: [{ amount: 50 }, { link_sent: true, amount: 50 }],
    reschedule_installment: [{ new_date: "2027-03-12" }, { rescheduled: true }],
    record_dispute: [{ reason: "Not mine" }, { recorded: true }],
    request_hardship: [{}, { recorded: true }],
    request_callback: [{ name: "Ada", phone: ACCOUNT_PHONE }, { recorded: true }],
    stop_contact: [{ phone: ACCOUNT_PHONE }, { recorded: true }],
    stop_autopay: [{}, { stopped: true }],
  };
  // The flag applies even to the id of a call that has verified a real account.
  const call = startCall();
  await call.tool("verify_identity", VERIFICATION_INPUT);
  const before = await dumpTables(db);
  for (const { name } of listAgentTools(app.catalog, await readSettings(db))) {
    const [input, expected] = cases[name];
    const reply = await call.tool(name, input, SIMULATION_HEADERS);
    expect(reply, name).toMatchObject({ ...expected, simulation: true });
    expect(JSON.stringify(reply)).not.toMatch(new RegExp(`Jordan|1240|Crown|${reference}`));
  }
  expect(await dumpTables(db)).toEqual(before);
});

test("a simulation applies the business's rules, and can fail verification", async ({
  startCall,
  db,
}) => {
  await saveSettings(db, { planCounts: [4] });
  const cases: [tool: string, input: object, expected: object][] = [
    ["record_agreement", { plan: "3_payments" }, { recorded: false }],
    ["record_agreement", { plan: "4_payments" }, { recorded: true }],
    ["record_agreement", {}, { recorded: false, missing: ["plan"] }],
    ["book", { ...BOOKING, time: "03:00" }, { booked: false }],
    ["book", { ...BOOKING, date: "2020-01-01" }, { booked: false }],
    ["book", { ...BOOKING, date: "soon" }, { booked: false }],
    ["book", SLOT, { booked: false }],
    ["verify_identity", { ...VERIFICATION_INPUT, zip: "00000" }, { verified: false }],
    ["verify_visit", { date_of_birth: "1950-01-01" }, { verified: false }],
  ];
  const headers = { ...SIMULATION_HEADERS, "x-studio-call-sid": undefined };
  for (const [name, input, expected] of cases) {
    const reply = await startCall().tool(name, input, headers);
    expect(reply, JSON.stringify(input)).toMatchObject({ ...expected, simulation: true });
  }
});

test("a simulation needs a signature, and a false flag is a real call", async ({ startCall }) => {
  const response = await startCall().request("business_info", {
    headers: SIMULATION_HEADERS,
    secret: "wrong",
  });
  expect(response.status).toBe(401);
  const reply = await startCall().tool("verify_identity", VERIFICATION_INPUT, {
    "x-studio-simulation": "false",
  });
  expect(reply.customer_name).toBe("Jordan Lee");
});

test("events of a simulation are acknowledged and not stored", async ({ startCall, db }) => {
  const call = startCall();
  const before = await dumpTables(db);
  const start = { event: "call_start", call_sid: call.sid, data: { from: ACCOUNT_PHONE } };
  const responses = [
    await call.deliver({ ...start, simulation: true }),
    await call.deliver(start, { headers: SIMULATION_HEADERS }),
    await call.event("call_start", { simulation: { run_id: "1" } }),
    await call.complete({ simulation: true }),
  ];
  expect(responses).toEqual(Array(4).fill({ status: 200, json: { stored: false } }));
  expect(await dumpTables(db)).toEqual(before);
});

test.for(["legacy", { pin: "2026-07-28" }])(
  "an MCP simulation stores nothing with protocol %o",
  async (mode, { app, db }) => {
    await seedSampleAccounts(db, app.clock());
    const { client } = await connectMcpInProcess(app, { versionNegotiation: { mode } });
    async function simulateCall(name: string, input: Record<string, unknown>) {
      const request = { name, arguments: input, _meta: { simulation: true } };
      return JSON.parse(((await client.callTool(request)).content[0] as { text: string }).text);
    }
    const before = await dumpTables(db);
    const { session, customer_name } = await simulateCall("verify_identity", VERIFICATION_INPUT);
    expect(customer_name).toBe("Alex Sample");
    expect((await simulateCall("record_agreement", { plan: "full", session })).recorded).toBe(true);
    expect((await simulateCall("book", { ...BOOKING, session })).booked).toBe(true);
    expect(await dumpTables(db)).toEqual(before);
  },
);

baseTest("a simulation sends no request to a tool file's API", async ({ db }) => {
  const { app, api } = await setupKennel(db);
  const call = connectStudio(app)();
  const before = await dumpTables(db);
  for (const { id } of app.fileTools) await call.tool(id, STAY_INPUT, SIMULATION_HEADERS);
  expect(await call.tool("book_stay", STAY_INPUT, SIMULATION_HEADERS)).toMatchObject({
    done: true,
  });
  expect(api.requests()).toEqual([]);
  expect(await dumpTables(db)).toEqual(before);
});
