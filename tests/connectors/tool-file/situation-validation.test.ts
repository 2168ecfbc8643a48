import { expect, test } from "vitest";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { compileToolFile } from "@/lib/connectors/tool-file/compile/compile-tool-file";
import { VIP_SITUATION } from "../mcp/fake-mcp-server";
import { buildKennelYaml, ENV } from "./fixtures";

function listCompileErrors(keys: object) {
  const text = buildKennelYaml(({ file }) => Object.assign(file, keys));
  const compiled = compileToolFile(text, "k.yml", { others: builtInTools, env: ENV });
  return compiled.ok ? [] : compiled.errors;
}

const buildSituationsSection = (...changes) => ({
  situations: changes.map((each) => ({ ...VIP_SITUATION, ...each })),
});
const generateSituationsSection = (length) =>
  buildSituationsSection(...Array.from({ length }, (_, n) => ({ name: `s${n}` })));
const MCP_SERVER_SPEC = { name: "spa", url: "https://spa.example/mcp" };
const buildMcpServersSection = (...changes) => ({
  mcp_servers: changes.map((each) => ({ ...MCP_SERVER_SPEC, ...each })),
});

test.for([
  [/situations\[0\].name: Must be snake_case/, buildSituationsSection({ name: "After Hours" })],
  [/name: Must be at most 48/, buildSituationsSection({ name: "a".repeat(49) })],
  [/when: Must be at most 300/, buildSituationsSection({ when: "a".repeat(301) })],
  [
    /instructions: Must be at most 4000/,
    buildSituationsSection({ instructions: "a".repeat(4001) }),
  ],
  [/who: Must be code or model/, buildSituationsSection({ who: "server" })],
  [/situations\[1\].name: "vip" is already/, buildSituationsSection({}, {})],
  [
    /"negotiation" that cannot be replaced/,
    buildSituationsSection({ name: "negotiation", who: "model" }),
  ],
  [/situations\[6\]: At most 10/, generateSituationsSection(7)],
  [/requires: .*Did you mean "dispute"/, buildSituationsSection({ requires: "disput" })],
  [/vip -> vip/, buildSituationsSection({ requires: "vip" })],
  [/vip -> b -> vip/, buildSituationsSection({ requires: "b" }, { name: "b", requires: "vip" })],
  [
    /tools.hide\[0\]: .*Did you mean "book_stay"/,
    buildSituationsSection({ tools: { hide: ["book_sty"] } }),
  ],
  [
    /decides when "record_agreement"/,
    buildSituationsSection({ tools: { add: ["record_agreement"] } }),
  ],
  [/decides when "stop_contact"/, buildSituationsSection({ tools: { hide: ["stop_contact"] } })],
  [/mcp_servers\[0\].name: Must be up to 32/, buildMcpServersSection({ name: "a__b" })],
  [/mcp_servers\[1\].name: "spa" is already/, buildMcpServersSection({}, {})],
  [/url: Must not hold a placeholder/, buildMcpServersSection({ url: "https://spa.example/{x}" })],
  [
    /travel unencrypted/,
    buildMcpServersSection({ url: "http://spa.example", auth: { type: "session" } }),
  ],
  [
    /auth.env: SPA_KEY must be set/,
    buildMcpServersSection({ auth: { type: "api-key", env: "SPA_KEY" } }),
  ],
  [
    /MCP_TOKEN is one of Duebook's/,
    buildMcpServersSection({ auth: { type: "api-key", env: "MCP_TOKEN" } }),
  ],
])("%s", ([cause, keys]) => {
  const locatedPattern = new RegExp(`^k\\.yml:\\d+:\\d+: .*${cause.source}`);
  expect(listCompileErrors(keys)).toContainEqual(expect.stringMatching(locatedPattern));
});

test("six situations fit, and one may wait for a built-in one and name a server's tool", () => {
  const tools = { add: ["spa__groom"], hide: ["record_agreement"] };
  expect(listCompileErrors(generateSituationsSection(6))).toEqual([]);
  expect(
    listCompileErrors({
      ...buildSituationsSection({ requires: "dispute", tools }),
      ...buildMcpServersSection({}),
    }),
  ).toEqual([]);
});
