import { createApiClient, type ApiClient } from "@/lib/connectors/http/api-client";
import { createApiProbe } from "@/lib/connectors/http/api-probe";
import { createHttpTransport } from "@/lib/connectors/http/http-transport";
import type { CredentialSources } from "@/lib/connectors/http/resolve-credential";
import { listServerTools, type McpListings } from "@/lib/connectors/mcp/list-server-tools";
import { createMcpClient } from "@/lib/connectors/mcp/mcp-client";
import { formatMcpToolId } from "@/lib/connectors/mcp/mcp-request";
import { createMcpTransport } from "@/lib/connectors/mcp/mcp-transport";
import { registerServerTools } from "@/lib/connectors/mcp/register-server-tools";
import {
  compileToolFile,
  type CompiledToolFile,
  type CompileOptions,
} from "@/lib/connectors/tool-file/compile/compile-tool-file";
import type { ToolFileSource } from "@/lib/connectors/tool-file/parse/read-tool-file";
import { BOOKING_TOOL_IDS } from "@/lib/connectors/tool-file/validate/reserved-tool-ids";
import { builtInSituations } from "@/lib/features/billing";
import { createApiTokenSigner } from "@/lib/platform/auth/api-token-signer";
import { SetupError } from "@/lib/platform/config/environment";
import type { Probe } from "@/lib/platform/telemetry/probe";
import type { Transport } from "@/lib/runtime/journal/transport";
import type { Tool } from "@/lib/runtime/tools/tool";
import {
  createToolCatalog,
  type RuntimeLimits,
  type ToolCatalog,
} from "@/lib/runtime/tools/tool-catalog";
import { builtInTools } from "./built-in-tools";

export interface AssembledTools {
  catalog: ToolCatalog;
  transports: Transport[];
  /** False if a tool file has replaced the booking tools with those of an external calendar. */
  hasLocalBooking: boolean;
  /** The tools from tool files, in file order. An MCP server's are appended when it recovers. */
  fileTools: Tool[];
  /** One for each API and MCP server that the files name. */
  probes: Probe[];
}

export interface ToolSettings {
  /** AUTH_SECRET and AUTH_URL, which sign and issue session tokens. */
  secret: string;
  url: string;
  /** The application's clock, for deadlines. */
  clock: () => number;
  /** The environment variables that hold API keys. */
  env: NodeJS.Dict<string>;
}

/** Throws a `SetupError` that lists every diagnostic. */
export function loadToolFile(
  { text, name }: ToolFileSource,
  options: Omit<CompileOptions, "others">,
  others = builtInTools,
): CompiledToolFile {
  const compiled = compileToolFile(text, name, { ...options, others });
  if (compiled.ok) return compiled;
  const { length } = compiled.errors;
  const total = `${name} has ${length} ${length === 1 ? "mistake" : "mistakes"}.`;
  throw new SetupError([...compiled.errors, total].join("\n"));
}

function createCredentialSources({ secret, url, clock, env }: ToolSettings): CredentialSources {
  return { env, tokens: createApiTokenSigner(secret, url, clock) };
}

/** Merges each file's tools over the built-in ones, in order. A later file's limits win. */
function mergeToolFiles(
  files: ToolFileSource[],
  options: Pick<CompileOptions, "env" | "mcpToolIds">,
  api: ApiClient,
): Pick<CompiledToolFile, "limits" | "situations" | "mcpServers" | "apiOrigins"> & {
  tools: Tool[];
} {
  let tools = builtInTools;
  const limits: Partial<RuntimeLimits> = {};
  const situations = [...builtInSituations];
  const mcpServers: CompiledToolFile["mcpServers"] = [];
  const apiOrigins: string[] = [];
  for (const file of files) {
    const loaded = loadToolFile(file, { ...options, situations }, tools);
    const added = loaded.buildTools(api);
    tools = [...tools.filter(({ id }) => !added.some((tool) => tool.id === id)), ...added];
    Object.assign(limits, loaded.limits);
    situations.push(...loaded.situations);
    mcpServers.push(...loaded.mcpServers);
    apiOrigins.push(...loaded.apiOrigins);
  }
  return { tools, limits, situations, mcpServers, apiOrigins };
}

/** Lists MCP servers' tools over the network, separately so that `assembleTools` is synchronous. */
export function listMcpServers(
  files: ToolFileSource[],
  settings: ToolSettings,
): Promise<McpListings> {
  const credentials = createCredentialSources(settings);
  const api = createApiClient(credentials, settings.clock);
  const { mcpServers } = mergeToolFiles(files, { env: settings.env }, api);
  return listServerTools(mcpServers, createMcpClient(credentials, settings.clock));
}

export function assembleTools(
  files: ToolFileSource[],
  settings: ToolSettings,
  listings: McpListings = new Map(),
): AssembledTools {
  const credentials = createCredentialSources(settings);
  const api = createApiClient(credentials, settings.clock);
  const mcp = createMcpClient(credentials, settings.clock);
  function mergeWithListings(knownListings: McpListings): ReturnType<typeof mergeToolFiles> {
    const mcpToolIds = new Map(
      [...knownListings].map(([name, listed]) => [
        name,
        listed.map((tool) => formatMcpToolId(name, tool.name)),
      ]),
    );
    return mergeToolFiles(files, { env: settings.env, mcpToolIds }, api);
  }
  const merged = mergeWithListings(listings);
  const catalog = createToolCatalog(merged.tools, merged.limits, merged.situations);
  const fileTools = merged.tools.filter((tool) => !builtInTools.includes(tool));
  const mcpProbes = merged.mcpServers.map((server) =>
    registerServerTools(server, listings.get(server.name), mcp, {
      validateListing(listed) {
        try {
          mergeWithListings(new Map([[server.name, listed]]));
          return undefined;
        } catch (error) {
          return (error as Error).message;
        }
      },
      addTools(tools) {
        for (const tool of tools) catalog.addDiscoveredTool(tool);
        fileTools.push(...tools);
      },
    }),
  );
  return {
    catalog,
    // Registered even without a tool file, because an open case outlives its tool.
    transports: [createHttpTransport(api), createMcpTransport(mcp)],
    hasLocalBooking: !fileTools.some(({ id }) => BOOKING_TOOL_IDS.includes(id)),
    fileTools,
    probes: [...[...new Set(merged.apiOrigins)].map(createApiProbe), ...mcpProbes],
  };
}
