import { describe, expect, test } from "vitest";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { findAgentTool, toAgentToolName } from "@/lib/channels/agent/agent-tool-name";
import { toPortableSchema } from "@/lib/channels/agent/portable-schema";
import { listMcpTools } from "@/lib/channels/mcp/list-tools";
import { buildAgentFile } from "@/lib/channels/studio/build-agent-file";
import { businessInfoTool } from "@/lib/features/settings/tools/business-info";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { test as testWithDatabase } from "@/tests/support/fixtures";

describe("toPortableSchema", () => {
  test.for([
    ["\\p{L}", false],
    ["^[^\\P{Lu}]$", false],
    ["^(?!\\.)a", false],
    ["(?<=a)b", false],
    ["(?<year>\\d{4})", false],
    ["(a)\\1", false],
    ["\\u{1F600}", false],
    ["[^]", false],
    ["^(?:\\d{3}-)?[A-Z]\\.\\w+$", true],
    ["\\\\p{2}\\(?a", true],
  ] as const)("handles the nested pattern %s", ([pattern, isKept]) => {
    const wrap = (leaf) => ({
      properties: { pattern: { anyOf: [{ type: "array", items: leaf }], default: { pattern } } },
      $defs: { code: leaf },
    });
    expect(toPortableSchema(wrap({ pattern }))).toEqual(wrap(isKept ? { pattern } : {}));
  });

  test("gives every array one items schema, and omits root combinators", () => {
    const positions = [{ type: "number" }, { type: "string" }];
    const flattened = {
      type: "array",
      items: { anyOf: positions },
      description: expect.any(String),
    };
    const properties = {
      list: { type: "array" },
      draft7: { type: "array", items: positions },
      draft2020: { type: "array", prefixItems: positions, items: false },
    };
    expect(toPortableSchema({ properties, oneOf: [{ required: ["list"] }] })).toEqual({
      properties: { list: { type: "array", items: {} }, draft7: flattened, draft2020: flattened },
    });
  });
});

test("ids that differ only in separators get distinct names, which resolve to their tools", () => {
  const ids = ["a.b_c", "a_b.c", "a_b_c", `${"x".repeat(60)}.a`, `${"x".repeat(60)}.b`];
  const { tools } = createToolCatalog(ids.map((id) => ({ ...businessInfoTool, id })));
  const names = ids.map(toAgentToolName);
  expect(names).toEqual(ids.map(() => expect.stringMatching(/^[a-z]\w{0,47}$/)));
  expect(names.map((name) => findAgentTool(tools, name).id)).toEqual(ids);
  expect(ids.map((id) => findAgentTool(tools, id).id)).toEqual(ids);
});

testWithDatabase("MCP and the agent file hold no dotted name and no \\p{L}", async ({ db }) => {
  const business = await readSettings(db);
  const catalog = createToolCatalog([...builtInTools, { ...businessInfoTool, id: "crm.info" }]);
  const agentFile = buildAgentFile(catalog, business, { url: "https://a.example", now: 0 });
  for (const text of [JSON.stringify(listMcpTools(catalog, business)), agentFile.data]) {
    expect(text).toContain(toAgentToolName("crm.info"));
    expect(text).not.toMatch(/p\{L\}|crm\.info/);
  }
});
