import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { test } from "@/tests/support/fixtures";
import { connectMcp, TEST_MCP_TOKEN } from "@/tests/support/mcp-client";
import { startServer } from "@/tests/support/server";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { setupFakeMcpServer } from "../mcp/fake-mcp-server";

test("the site waits for a slow MCP server's tools", async ({ db, database, onTestFinished }) => {
  await seedSampleBusiness(db);
  const { api, script } = await setupFakeMcpServer(db);
  const list = script["tools/list"];
  script["tools/list"] = (...given) => void setTimeout(() => list(...given), 1000);
  const directory = await createTemporaryDirectory();
  onTestFinished(directory.remove);
  const TOOLS_FILE = path.join(directory.path, "tools.yml");
  const mcp_servers = [{ name: "spa", url: `${api.url}/mcp` }];
  writeFileSync(TOOLS_FILE, stringify({ version: "2", mcp_servers }));

  const env = { TOOLS_FILE, MCP_TOKEN: TEST_MCP_TOKEN };
  const site = await startServer({ databaseUrl: database.url, env });
  onTestFinished(async () => void (await site.kill()));
  const { call } = await connectMcp(site.url);
  expect(await call("spa__find")).toMatchObject({ done: true });
});
