import { expect, test } from "vitest";
import { z } from "zod";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { AGENT_DIRECTIONS, type AgentDirection } from "@/lib/channels/studio/agent-prompt";
import { buildAgentFile } from "@/lib/channels/studio/build-agent-file";
import { builtInSituations } from "@/lib/features/billing/built-in-situations";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";

const url = "https://book.clinic.example";

function buildTestAgentFile(
  settings = {},
  tools = builtInTools,
  direction: AgentDirection = "inbound",
): any {
  const catalog = createToolCatalog(tools, {}, builtInSituations);
  return buildAgentFile(catalog, BusinessSettings.parse(settings), { url, now: 0, direction });
}

test("the file names every tool once, and gates record_agreement on a server-controlled situation", () => {
  const { agent, library, ...head } = JSON.parse(buildTestAgentFile().data);
  expect(head).toMatchObject({ format: "studio-agent", version: 1, snapshot: "draft" });
  const ids = library.tools.map(({ id }) => z.uuid().parse(id));
  expect(new Set(ids).size).toBe(builtInTools.filter(({ only }) => only !== "user").length);
  expect(agent.config.tools.http.map(({ tool_id }) => tool_id)).toEqual(ids);
  expect(agent.config.prompt.prompt_id).toBe(library.prompt.id);
  for (const tool of library.tools) {
    expect(tool.url).toBe(`${url}/api/studio/tools/${tool.name}`);
    expect(tool.parameters.type).toBe("object");
    expect(Object.keys(tool.parameters.properties)).not.toContain("slot");
  }
  expect(agent.config.situations.slice(0, 2)).toMatchObject([
    { name: "negotiation", who: "code", requires: null, tools: { add: ["record_agreement"] } },
    { name: "hardship", who: "model", requires: "negotiation" },
  ]);
});

test("the prompt and the plans follow the settings", () => {
  const settings = { emergencyMessage: "Call 112.", planCounts: [4, 12] };
  const { prompt, tools } = JSON.parse(buildTestAgentFile(settings).data).library;
  expect(prompt.body.text).toContain(`"Call 112."`);
  expect(prompt.body.text).toContain("full, then 4_payments, then 12_payments");
  const { parameters } = tools.find(({ name }) => name === "record_agreement");
  expect(parameters.properties.plan.enum).toEqual([
    "full",
    "4_payments",
    "12_payments",
    "8_biweekly_payments",
    "26_biweekly_payments",
    "17_weekly_payments",
    "52_weekly_payments",
  ]);
});

test.for(AGENT_DIRECTIONS)("the %s agent has the date and a current model", (direction) => {
  const { agent, library } = JSON.parse(buildTestAgentFile({}, builtInTools, direction).data);
  expect(agent.direction).toBe(direction);
  expect(library.prompt.body.text).toContain("{{now_local}}");
  expect(agent.config.llm.model).toBe("gpt-5.4-mini");
});

test("the outbound agent has the same tools, its own prompt, and a greeting without a debt", () => {
  const [inbound, outbound] = AGENT_DIRECTIONS.map((direction) =>
    JSON.parse(buildTestAgentFile({}, builtInTools, direction).data),
  );
  expect(outbound.library.tools).toEqual(inbound.library.tools);
  expect(outbound.library.prompt.id).not.toBe(inbound.library.prompt.id);
  expect(outbound.library.prompt.body.text).toContain("{{customer_name}}");
  expect(inbound.library.prompt.body.text).not.toContain("{{customer_name}}");
  expect(outbound.agent.config.greeting.wait_for_caller).toBe(true);
  expect(outbound.agent.config.greeting.text).not.toMatch(/bill|debt|owe|pay|\{\{/i);
});

test("an agent beyond Studio's limits fails with the cause", () => {
  const copies = Array.from({ length: 41 }, (_, at) => ({ ...builtInTools[0], id: `t${at}` }));
  expect(buildTestAgentFile({}, copies).error.message).toContain("41 tools");
  expect(buildTestAgentFile({}, [{ ...builtInTools[0], id: "Find-It" }]).error.message).toContain(
    "snake_case",
  );
});
