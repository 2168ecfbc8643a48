import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { connectMcp, TEST_MCP_TOKEN } from "../support/mcp-client";
import { createSiteTest } from "../support/site-fixtures";

const test = createSiteTest({ MCP_TOKEN: TEST_MCP_TOKEN });
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
const HEADERS = {
  authorization: `Bearer ${TEST_MCP_TOKEN}`,
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

test("the official client verifies and agrees, and no settings are read", async ({
  site,
  db,
  proxy,
}) => {
  await seedSampleAccounts(db);
  const { call } = await connectMcp(site.url);
  let session;
  const verify = async () => {
    ({ session } = await call("verify_identity", { account_last4: "4321", zip: "02139" }));
  };
  // The server's job timer shares the connection, and can only add to a count.
  await expect
    .poll(async () => (await proxy.recordStatements(verify)).length, { timeout: 20_000 })
    .toBeLessThanOrEqual(8);
  expect(await call("record_agreement", { plan: "full", session })).toMatchObject({
    recorded: true,
  });
});

test.for([
  ["the token", 200, {}, PING],
  ["no token", 401, { authorization: "" }, PING],
  ["a wrong token, before parsing", 401, { authorization: "Bearer wrong" }, "{"],
  ["another origin", 403, { origin: "https://elsewhere.example" }, PING],
  ["broken JSON", 400, {}, "{"],
  ["JSON that is no message", 400, {}, "null"],
  ["text that cannot be stored", 400, {}, PING.replace("ping", "\\u0000")],
  ["another content type", 415, { "content-type": "text/plain" }, PING],
])("a request with %s gets %i", async ([, status, headers, body], { site }) => {
  const init = { method: "POST", headers: { ...HEADERS, ...headers }, body };
  expect((await fetch(`${site.url}/api/mcp`, init)).status).toBe(status);
});
