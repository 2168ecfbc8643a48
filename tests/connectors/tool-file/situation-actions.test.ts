// Which HTTP and MCP results change situations, rule by rule.
import { describe, expect } from "vitest";
import { executeAgentTool } from "@/lib/channels/agent/execute-agent-tool";
import { createCallActor } from "@/lib/platform/auth/create-actor";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { HOUR_MS } from "@/lib/shared/time/units";
import { createJsonResponder, createRawResponder, resetConnection } from "@/tests/support/fake-api";
import { test } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { createTextResponder, setupFakeMcpServer, VIP_SITUATION } from "../mcp/fake-mcp-server";
import { ROOMS, setupKennel, STAY_INPUT } from "./fixtures";

const actions = { situation: "vip" };
const DAY = { day: STAY_INPUT.day };

async function listActiveSituations(db) {
  const { state } = await db.runtimeSession.findFirstOrThrow();
  return state.situations.map(({ name }) => name);
}

const setupKennelWithVipSituation = (db, change = (tools) => tools) =>
  setupKennel(db, (tools) => {
    tools.file.situations = [{ ...VIP_SITUATION }];
    change(tools);
  });

const createContentTypeResponder = (type: string) =>
  createRawResponder(JSON.stringify({ a: 1, actions }), 200, { "content-type": type });

describe("an HTTP result", () => {
  test.for([
    ["a 2xx JSON object is read", createJsonResponder({ a: 1, actions }, 201), { a: 1 }, ["vip"]],
    [
      "any JSON type is read",
      createContentTypeResponder("Application/hal+json; charset=utf-8"),
      { a: 1 },
      ["vip"],
    ],
    [
      "another content type is not",
      createContentTypeResponder("text/plain"),
      { a: 1, actions },
      [],
    ],
    ["an error is not", createJsonResponder({ actions }, 409), undefined, []],
    ["a list is not", createJsonResponder([{ actions }]), [{ actions }], []],
    [
      "actions that is no object is data",
      createJsonResponder({ actions: ["vip"] }),
      { actions: ["vip"] },
      [],
    ],
    [
      "unknown keys are ignored",
      createJsonResponder({ actions: { ...actions, end_call: true } }),
      {},
      ["vip"],
    ],
    [
      "a refused change leaves the result",
      createJsonResponder({ a: 1, actions: { situation: "x" } }),
      { a: 1 },
      [],
    ],
  ])("%s", async ([, responder, expectedData, expectedSituations], { db }) => {
    const { api, customer } = await setupKennelWithVipSituation(db);
    api.on("GET /rooms", responder);
    expect((await customer.invoke("free_rooms", DAY)).data).toEqual(expectedData);
    expect(await listActiveSituations(db)).toEqual(expectedSituations);
  });

  test("survives items_path, private_fields and a closed output_schema", async ({ db }) => {
    const { api, app } = await setupKennelWithVipSituation(db, ({ rooms }) => {
      rooms.selection = { id_path: "$.token", label_path: "$.name" };
      rooms.response = {
        items_path: "$.rooms",
        private_fields: ["actions", "situation"],
        output_schema: { properties: { rooms: {} }, additionalProperties: false },
      };
    });
    api.on("GET /rooms", createJsonResponder({ rooms: ROOMS, actions }));
    const caller = createCallActor({ id: "1", channel: "phone" });
    const reply = await executeAgentTool(app, caller, app.catalog.tools.get("free_rooms"), DAY);
    expect(reply).toMatchObject({ options: [{}, {}], actions });
    expect(await listActiveSituations(db)).toEqual(["vip"]);
  });

  test("opens a tool that its situation adds, and a write's closes it", async ({ db }) => {
    const { api, customer, book } = await setupKennelWithVipSituation(db, ({ file }) => {
      file.situations[0].tools = { add: ["book_stay"] };
    });
    expect(getResultCode(await customer.invoke("book_stay", STAY_INPUT))).toBe(
      "TOOL_NOT_AVAILABLE",
    );
    api.on("GET /rooms", createJsonResponder({ rooms: ROOMS, actions }));
    api.on(
      "POST /stays",
      createJsonResponder({ stay: "S-1", actions: { resolve_situation: "vip" } }),
    );
    await customer.invoke("free_rooms", DAY);
    expect((await book()).data).toEqual({ stay: "S-1" });
    expect(getResultCode(await customer.invoke("book_stay", STAY_INPUT))).toBe(
      "TOOL_NOT_AVAILABLE",
    );
  });

  test("is read from a look-up", async ({ db }) => {
    const { api, app, book, clock } = await setupKennelWithVipSituation(db);
    api.on("POST /stays", resetConnection);
    api.on("GET /stays/by-key", createJsonResponder({ stay: "S-1", actions }));
    await book();
    clock.advance(HOUR_MS);
    await runDueJobs(app.jobs);
    expect(await listActiveSituations(db)).toEqual(["vip"]);
  });

  test("that starts negotiation verifies nobody", async ({ db }) => {
    const { api, customer } = await setupKennelWithVipSituation(db);
    api.on("GET /rooms", createJsonResponder({ actions: { situation: "negotiation" } }));
    await customer.invoke("free_rooms", DAY);
    const result = await customer.invoke("record_agreement", { plan: "full" });
    expect(getResultCode(result)).toBe("TOOL_NOT_AVAILABLE");
  });
});

describe("an MCP result", () => {
  const structured = { structuredContent: { a: 2, actions } };
  const prose = `Done: ${JSON.stringify({ actions })}`;

  test.for([
    [
      "text that is a JSON object is read",
      createTextResponder({ a: 1, actions }),
      { a: 1 },
      ["vip"],
    ],
    [
      "structuredContent is read, and the text kept",
      createTextResponder("Done.", structured),
      "Done.",
      ["vip"],
    ],
    [
      "so it is beside JSON text with no actions",
      createTextResponder({ a: 1 }, structured),
      { a: 1 },
      ["vip"],
    ],
    ["and it is shown if there is no text", createTextResponder("", structured), { a: 2 }, ["vip"]],
    [
      "the text wins",
      createTextResponder({ actions: { situation: "dispute" } }, structured),
      {},
      ["dispute"],
    ],
    ["any other text is unchanged", createTextResponder(prose), prose, []],
    [
      "actions that is no object is data",
      createTextResponder({ actions: "vip" }),
      { actions: "vip" },
      [],
    ],
    [
      "isError changes nothing",
      createTextResponder({ actions }, { ...structured, isError: true }),
      undefined,
      [],
    ],
  ])("%s", async ([, responder, expectedData, expectedSituations], { db }) => {
    const { script, customer } = await setupFakeMcpServer(db);
    script["tools/call"] = responder;
    expect((await customer.invoke("spa__find")).data).toEqual(expectedData);
    expect(await listActiveSituations(db)).toEqual(expectedSituations);
  });

  test("a write's is read too", async ({ db }) => {
    const { script, groom } = await setupFakeMcpServer(db);
    script["tools/call"] = createTextResponder({ a: 1, actions });
    expect((await groom()).data).toEqual({ a: 1 });
    expect(await listActiveSituations(db)).toEqual(["vip"]);
  });
});
