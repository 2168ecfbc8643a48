import { mkdir, readFile, writeFile } from "node:fs/promises";
import { expect } from "vitest";
import { root } from "@/bin/prepare.mjs";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { buildAgentFile } from "@/lib/channels/studio/build-agent-file";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { builtInSituations } from "@/lib/features/billing/built-in-situations";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { isStandaloneTool } from "@/lib/runtime/tools/tool";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { createChatClient } from "../channels/chat/fixtures";
import { connectStudio } from "../channels/studio/fixtures";
import { createTestApp, PORTAL_URL, test } from "../support/fixtures";
import { connectMcpInProcess } from "../support/mcp-client";
import { createTestUser } from "../support/sign-up";

/** Saves the guide's file and its one line, and returns the tools that the line exports. */
async function loadGuideTools() {
  const guide = await readFile(`${root}/CONTRIBUTING.md`, "utf8");
  const [file, line] = [...guide.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  const folder = `${root}/dist/tests`;
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/list-providers.ts`, file);
  await writeFile(`${folder}/tool-list.ts`, line);
  return Object.values(await import(`${folder}/tool-list.ts`));
}

test("the tool in the contributing guide answers on all four channels", async ({ db }) => {
  await seedSampleBusiness(db);
  const tools = [...builtInTools, ...(await loadGuideTools())];
  const app = createTestApp({ db, catalog: createToolCatalog(tools, {}, builtInSituations) });
  const team = await db.provider.findMany({ select: { name: true, title: true } });
  const answer = { team: expect.arrayContaining(team) };
  expect(team).not.toEqual([]);

  const customer = createChatClient(app, await createTestUser(db));
  const carded = [...app.catalog.tools.values()].filter(isStandaloneTool);
  expect(carded.map(({ id }) => id)).toEqual(["list_providers"]);
  expect((await customer.invoke("list_providers")).data).toEqual(answer);
  expect((await customer.say("Who works there?")).data).toEqual(answer);

  expect(await connectStudio(app)().tool("list_providers")).toMatchObject(answer);
  const { data: text } = buildAgentFile(app.catalog, await readSettings(db), {
    url: PORTAL_URL,
    now: 0,
  });
  expect(text).toContain(`${PORTAL_URL}/api/studio/tools/list_providers`);

  const { client, call } = await connectMcpInProcess(app);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("list_providers");
  expect(await call("list_providers")).toMatchObject(answer);
});
