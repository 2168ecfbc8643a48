import { expect, vi } from "vitest";
import { truncateReply } from "@/lib/channels/agent/truncate-reply";
import { getToolSecret } from "@/tests/support/studio-client";
import { test, VERIFICATION_INPUT } from "./fixtures";

const body = JSON.stringify(VERIFICATION_INPUT);
const FORM_HEADERS = { "content-type": "application/x-www-form-urlencoded" };

test("a missing, wrong or old signature is a 401, whatever the body", async ({ startCall, db }) => {
  const variations = [
    { headers: { "x-studio-signature": undefined } },
    { secret: getToolSecret("book") },
    { ageSeconds: 301 },
    { ageSeconds: -301 },
    { secret: "wrong", body: "{not json" },
  ];
  for (const variation of variations) {
    expect((await startCall().request("verify_identity", { body, ...variation })).status).toBe(401);
    expect((await startCall().deliver({ event: "call_end" }, variation)).status).toBe(401);
  }
  expect(await db.call.count()).toBe(0);
  expect((await startCall().request("verify_identity", { body, ageSeconds: 300 })).status).toBe(
    200,
  );
});

test("an unknown tool and one with no secret reject every request", async ({ startCall }) => {
  vi.stubEnv("STUDIO_SIGNING_SECRET_NOTHING", getToolSecret("nothing"));
  vi.stubEnv("STUDIO_SIGNING_SECRET_BOOK", "");
  expect((await startCall().request("nothing")).status).toBe(401);
  expect((await startCall().request("book", { secret: "" })).status).toBe(401);
});

test("either secret works during a rotation", async ({ startCall }) => {
  vi.stubEnv("STUDIO_SIGNING_SECRET_BUSINESS_INFO", "new, old");
  for (const secret of ["new", "old"])
    expect((await startCall().request("business_info", { secret })).status).toBe(200);
});

test("arguments come as JSON, as a form or in the query", async ({ startCall }) => {
  const fields = new URLSearchParams(VERIFICATION_INPUT).toString();
  const variations = [
    { body: `{"account_last4":4321,"zip":2139,"last_name":null,"invented":1}` },
    { body: `${fields}&last_name=null`, headers: FORM_HEADERS },
    { query: `?${fields}` },
  ];
  for (const variation of variations)
    expect((await startCall().request("verify_identity", variation)).json.verified).toBe(true);
});

test("invalid arguments get a next_step, and consume no verification attempt", async ({
  startCall,
}) => {
  const call = startCall();
  const bodies = ["{", "[]", "null", `{"zip":"\\u0000"}`, `{"zip":{},"account_last4":[]}`, "{}"];
  for (const body of [...bodies, `{"account_last4":"um","zip":"no idea"}`]) {
    expect(await call.request("verify_identity", { body })).toMatchObject({
      status: 200,
      json: { verified: false, next_step: expect.any(String) },
    });
  }
  expect((await call.tool("verify_identity", VERIFICATION_INPUT)).verified).toBe(true);
});

test("no tool fails on arguments of the wrong type", async ({ startCall, app }) => {
  const call = startCall();
  await call.tool("verify_identity", VERIFICATION_INPUT);
  for (const { id, inputSchema, only } of app.catalog.tools.values()) {
    if (only === "user") continue;
    for (const value of [[1], { a: 1 }, true]) {
      const names = Object.keys(inputSchema.properties ?? {});
      await call.tool(id, Object.fromEntries(names.map((name) => [name, value])));
    }
  }
});

test("a test from Studio's editor writes nothing and shows no account", async ({
  startCall,
  db,
}) => {
  const headers = { "x-studio-call-sid": undefined };
  const { json } = await startCall().request("verify_identity", { body, headers });
  expect(json).toEqual({
    verified: false,
    test: true,
    next_step: expect.stringContaining("accepted the signature"),
    argument_problems: [],
  });
  const booking = await startCall().request("book", { headers });
  expect(booking.json.argument_problems).toEqual(["date: missing"]);
  expect([await db.call.count(), await db.execution.count()]).toEqual([0, 0]);
});

test("a long call id is stored as a hash, and still names one call", async ({ startCall, db }) => {
  const call = startCall("a/b ".repeat(1000).trim());
  await call.from("+16175550101");
  await call.tool("verify_identity", VERIFICATION_INPUT);
  expect((await call.tool("account_summary")).balance).toBe(1240.5);
  const calls = await db.call.findMany();
  expect(calls).toMatchObject([{ id: expect.stringMatching(/^phone:.{44}$/) }]);
});

test("a reply of any shape is truncated, and keeps its success field and reference", () => {
  const many = Array.from({ length: 5000 }, (_, index) => [`field${index}`, "😀".repeat(20)]);
  for (const result of ["😀".repeat(50_000), many, Object.fromEntries(many), [[[many]]]]) {
    const truncated = truncateReply({ done: true, reference: "R-1", result });
    expect(truncated).toMatchObject({ done: true, reference: "R-1" });
    expect(JSON.stringify(truncated).length).toBeLessThan(2000);
  }
});
