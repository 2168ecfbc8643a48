// Tests that need the built server: raw URLs, pages and CLI commands.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "vitest";
import { cliBundle } from "@/bin/prepare.mjs";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { createHttpClient } from "@/tests/support/http-client";
import { createSiteTest } from "@/tests/support/site-fixtures";
import { buildStudioEnv, createStudioCall, getToolSecret } from "@/tests/support/studio-client";

const settings = buildStudioEnv(builtInTools.map(({ id }) => id).filter((id) => id !== "book"));

const test = createSiteTest(settings).extend("call", async ({ site, db }) => {
  await seedSampleAccounts(db);
  const { request } = createHttpClient(site.url);
  return createStudioCall((target, sent) => request(target, { method: "POST", ...sent }));
});

async function runCli(args: string[], env = {}) {
  const options = { env: { ...process.env, ...settings, ...env } };
  return (await promisify(execFile)(process.execPath, [cliBundle, ...args], options)).stdout;
}

test("the signature covers the query exactly as it was sent", async ({ call }) => {
  const query = "?x=1&account_last4=7%207%208%208&x=2&zip=%30%32134&empty";
  expect((await call.request("verify_identity", { query })).json.verified).toBe(true);
});

test("duebook call plays the example, and staff see its timeline", async ({
  call,
  site,
  signIn,
}) => {
  await call.tool("business_info");
  const printed = await runCli(["call", "--url", site.url]);
  expect(printed.match(/(Started|Resolved) .*/g)).toEqual([
    "Started negotiation, by tool verify_identity",
    "Resolved negotiation, by tool record_agreement",
  ]);
  const path = /\/staff\/calls\/\S+/.exec(printed)[0];
  const staff = await signIn({ role: "support" });
  expect((await staff.open("/staff/calls")).text).toContain(path);
  const { text } = await staff.open(path);
  for (const shown of [
    "began discussing the balance",
    "Asked for a payment plan",
    "/staff/accounts/",
  ])
    expect(text).toContain(shown);
  expect(text).toContain("It ends in [hidden]");
});

test("the Studio page says what is set, and the command prints its file", async ({
  call,
  site,
  signIn,
  database,
}) => {
  await call.from("+16175550102");
  const owner = await signIn({ role: "owner" });
  const { text } = await owner.open("/staff/studio");
  expect(text).toMatch(/STUDIO_SIGNING_SECRET_BOOK<.{0,300}No secret/);
  expect(text).toContain("Call events are arriving");
  expect(text).not.toContain(getToolSecret("verify_identity"));
  const { json } = await owner.request("/api/staff/studio-agent");
  const env = { DATABASE_URL: database.url, AUTH_URL: site.url };
  const printed = JSON.parse(await runCli(["studio-agent"], env));
  expect(printed).toEqual({ ...json, exported_at: expect.any(String) });
  const outbound = await owner.request("/api/staff/studio-agent?direction=outbound");
  expect(outbound.json.agent.direction).toBe("outbound");
  const printedOutbound = JSON.parse(await runCli(["studio-agent", "--outbound"], env));
  expect(printedOutbound.agent).toEqual(outbound.json.agent);
});

test("staff resolve a lost-reply case from its page", async ({ call, db, signIn }) => {
  await call.tool("request_callback", { name: "Ada Byron", phone: "617 555 0177" });
  await call.complete({ tools: [{ name: "request_callback", ok: false }] });
  const { id } = await db.case.findFirstOrThrow();
  const staff = await signIn({ role: "support" });
  const path = `/staff/cases/${id}`;
  const { text } = await staff.open(path);
  expect(text).toContain("(617) 555-0177");
  expect(text).not.toMatch(/did not happen/i);
  await staff.submit(
    `/api${path}/resolve`,
    { outcome: "happened", note: "Rang", version: "1" },
    path,
  );
  expect((await staff.open(path)).text).toContain("The customer has been told. Rang");
});
