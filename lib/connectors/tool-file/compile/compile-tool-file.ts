import type { z } from "zod";
import type { ApiClient } from "@/lib/connectors/http/api-client";
import type { AuthSpec } from "@/lib/connectors/http/external-tool";
import {
  formatJsonPath,
  getValueAtPath,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import type { McpServerSpec } from "@/lib/connectors/mcp/mcp-request";
import { builtInSituations } from "@/lib/features/billing";
import type { Situation } from "@/lib/runtime/situations/situations";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { RuntimeLimits } from "@/lib/runtime/tools/tool-catalog";
import type { Json } from "@/lib/shared/json";
import {
  createScopedReporter,
  type DiagnosticReporter,
  type LocatedDiagnostic,
} from "../parse/diagnostic";
import { getRuntimeLimits, listIgnoredSettings } from "../parse/file-settings";
import { parseWithSchema, type ParsedListEntry } from "../parse/parse-with-schema";
import { parseYaml } from "../parse/parse-yaml";
import { ToolFileSchema, ToolSpecSchema, type ToolSpec } from "../parse/tool-file-schema";
import { traceSecrets } from "../validate/trace-secrets";
import { validateApiKey } from "../validate/validate-api-key";
import { McpServerSchema, validateMcpServers } from "../validate/validate-mcp-servers";
import { SituationSchema, validateSituations } from "../validate/validate-situations";
import { validateToolSpec } from "../validate/validate-tool";
import { validateToolIds } from "../validate/validate-tool-ids";
import { buildTool } from "./build-tool";

export interface CompileOptions {
  /** Existing tools. The file may depend on them, and replace some. */
  others: Tool[];
  /** Existing situations; the built-in ones by default. */
  situations?: Situation[];
  /** Tool ids by server name. For an unlisted server, any id with its prefix is accepted. */
  mcpToolIds?: ReadonlyMap<string, string[]>;
  env: NodeJS.Dict<string>;
  /** Reports an unset API key as a warning instead of an error. */
  mayLackKeys?: boolean;
}

export interface CompiledToolFile {
  ok: true;
  limits: Partial<RuntimeLimits>;
  situations: Situation[];
  mcpServers: McpServerSpec[];
  apiOrigins: string[];
  /** Warnings, which do not stop start-up. */
  notes: string[];
  /** Builds the file's tools. Read tools use `api`. */
  buildTools(api: ApiClient): Tool[];
}

/** Each error has the format `tools.yml:12:7: tools[0].request.url: cause`. */
type CompileResult = CompiledToolFile | { ok: false; errors: string[] };

function formatDiagnostics(name: string, diagnostics: LocatedDiagnostic[]): string[] {
  const lines = diagnostics
    .toSorted((one, other) => one.line - other.line || one.column - other.column)
    .map(({ line, column, path, cause }) =>
      [`${name}:${line}:${column}`, formatJsonPath(path, ""), cause].filter(Boolean).join(": "),
    );
  return [...new Set(lines)];
}

/** Compiles the YAML in `text`, or returns all its errors. `name` is the file name in messages. */
export function compileToolFile(
  text: string,
  name: string,
  options: CompileOptions,
): CompileResult {
  const yaml = parseYaml(text);
  if (!yaml.ok) return { ok: false, errors: formatDiagnostics(name, yaml.errors) };
  const errors: LocatedDiagnostic[] = [];
  const notes: LocatedDiagnostic[] = [];
  const report: DiagnosticReporter = (path, cause) => errors.push(yaml.locate({ path, cause }));
  const reportWarning: DiagnosticReporter = (path, cause) =>
    notes.push(yaml.locate({ path, cause }));

  const data = (yaml.data ?? {}) as Json;
  const file = parseWithSchema(ToolFileSchema, data, report);
  function parseList<Spec>(
    key: string,
    idKey: string,
    shape: z.ZodType<Spec>,
  ): ParsedListEntry<Spec>[] {
    const listed = getValueAtPath(data, [key]);
    return (Array.isArray(listed) ? listed : []).map((entry, index) => {
      const id = getValueAtPath(entry, [idKey]);
      const spec = parseWithSchema(shape, entry, createScopedReporter(report, key, index));
      return { id: typeof id === "string" ? id : undefined, spec };
    });
  }
  function validateAuthKey(auth: AuthSpec, ...at: JsonPath): void {
    const reportUnset = options.mayLackKeys ? reportWarning : report;
    validateApiKey(
      auth,
      options.env,
      createScopedReporter(report, ...at),
      createScopedReporter(reportUnset, ...at),
    );
  }

  const entries = parseList("tools", "id", ToolSpecSchema);
  const ids = entries.map(({ id }) => id);
  validateToolIds(ids, options.others, createScopedReporter(report, "tools"));

  const specs = entries.flatMap(({ spec }): ToolSpec[] => (spec ? [spec] : []));
  const retainedTools = options.others.filter(({ id }) => !ids.includes(id));
  const set = {
    ...traceSecrets({
      specs: new Map(specs.map((spec) => [spec.id, spec])),
      others: new Map(retainedTools.map((tool) => [tool.id, tool])),
    }),
    unparsed: new Set(entries.flatMap(({ id, spec }) => (spec ? [] : [id ?? ""]))),
  };
  for (const [index, { spec }] of entries.entries()) {
    if (!spec) continue;
    validateToolSpec(set, spec, createScopedReporter(report, "tools", index));
    validateAuthKey(spec.request.auth, "tools", index, "request");
  }

  const toolIds = [...retainedTools.map(({ id }) => id), ...ids.flatMap((id) => id ?? [])];
  const servers = parseList("mcp_servers", "name", McpServerSchema);
  validateMcpServers(servers, toolIds, createScopedReporter(report, "mcp_servers"));
  for (const [index, { spec }] of servers.entries()) {
    if (spec) validateAuthKey(spec.auth, "mcp_servers", index);
  }

  const situations = parseList("situations", "name", SituationSchema);
  const serverNames = servers.flatMap(({ id }) => id ?? []);
  const situationContext = {
    situations: options.situations ?? builtInSituations,
    toolIds: [...toolIds, ...serverNames.flatMap((each) => options.mcpToolIds?.get(each) ?? [])],
    unlistedServers: serverNames.filter((each) => !options.mcpToolIds?.has(each)),
  };
  validateSituations(situations, situationContext, createScopedReporter(report, "situations"));
  if (!file || errors.length > 0) return { ok: false, errors: formatDiagnostics(name, errors) };

  const unused = listIgnoredSettings(file, specs);
  const unusedNote = `${name}: These settings are accepted but not used: ${unused.join(", ")}.`;
  return {
    ok: true,
    limits: getRuntimeLimits(file),
    situations: situations.flatMap(({ spec }) => spec ?? []),
    mcpServers: servers.flatMap(({ spec }) => spec ?? []),
    apiOrigins: specs.map(({ request }) => new URL(request.url).origin),
    notes: [...formatDiagnostics(name, notes), ...(unused.length > 0 ? [unusedNote] : [])],
    buildTools: (api) => specs.map((spec) => buildTool(set, spec, api)),
  };
}
