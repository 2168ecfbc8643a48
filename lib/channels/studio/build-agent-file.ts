import { createHash } from "node:crypto";
import { toAgentToolName } from "@/lib/channels/agent/agent-tool-name";
import { listAgentTools, type AgentTool } from "@/lib/channels/agent/agent-tools";
import { MAX_REPLY_CHARS } from "@/lib/channels/agent/truncate-reply";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings, type BusinessSettings } from "@/lib/platform/settings/business-settings";
import { getPublicOrigin } from "@/lib/platform/settings/connections";
import type { Situation } from "@/lib/runtime/situations/situations";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import type { JsonObject } from "@/lib/shared/json";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { buildAgentPrompt, type AgentDirection } from "./agent-prompt";
import { getStudioToolPath } from "./studio-paths";

const LIMITS = { tools: 40, nameChars: 48, whenChars: 300, instructionsChars: 4000 };

/** Studio's default, which is longer than `executeAgentTool`'s reply timeout. */
const TIMEOUT_MS = 8000;

/** Studio supplies the credential. The vendors are defaults that can be changed in Studio. */
const DEFAULT_VENDOR_CONFIG = { credential_sid: null, label: null, options: {} };

/** jambonz uses Chat Completions, where GPT-5.6 and later reject tools unless reasoning is off. */
const MODEL = "gpt-5.4-mini";

/** A deterministic version 5 UUID, so that repeated exports have the same ids. */
function deriveUuid(...parts: string[]): string {
  const hex = createHash("sha1").update(JSON.stringify(parts)).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-5$3-8$4-$5");
}

/** Returns a message for each violation of `LIMITS` or of Studio's name format. */
function validateStudioLimits(tools: AgentTool[], situations: Situation[]): string[] {
  const badNames = [...tools, ...situations]
    .filter(({ name }) => !/^[a-z][a-z\d_]*$/.test(name) || name.length > LIMITS.nameChars)
    .map(({ name }) => `"${name}" must be snake_case, in ${LIMITS.nameChars} characters at most.`);
  const tooLong = situations
    .filter(
      ({ when, instructions }) =>
        when.length > LIMITS.whenChars || instructions.length > LIMITS.instructionsChars,
    )
    .map(
      ({ name }) =>
        `"${name}" may have ${LIMITS.whenChars} characters of when and ${LIMITS.instructionsChars} of instructions.`,
    );
  const tooMany = `There are ${tools.length} tools, and an agent can have ${LIMITS.tools}.`;
  return [...(tools.length > LIMITS.tools ? [tooMany] : []), ...badNames, ...tooLong];
}

function toStudioTool({ name, description, parameters }: AgentTool, url: string): JsonObject {
  return {
    id: deriveUuid(url, "tool", name),
    name,
    description,
    method: "POST",
    say: null,
    on_error: null,
    url: url + getStudioToolPath(name),
    headers: [],
    send_as: "json",
    parameters,
    response: { mode: "full", max_chars: MAX_REPLY_CHARS },
    timeout_ms: TIMEOUT_MS,
    retries: 0,
    auth_secret_needed: false,
    secret_header_names: [],
  };
}

function toStudioSituation(situation: Situation, toolNames: string[]): JsonObject {
  const { name, who, when, instructions, requires = null, tools } = situation;
  const toAgentToolNames = (ids: string[]): string[] =>
    ids.map(toAgentToolName).filter((each) => toolNames.includes(each));
  return {
    name,
    who,
    when,
    instructions,
    on_resolve: "That matter is finished. Ask whether the caller needs anything else.",
    requires,
    tools: { add: toAgentToolNames(tools.add), hide: toAgentToolNames(tools.hide) },
  };
}

/** Returns the JSON that Studio imports, without secrets. `url` is Duebook's public origin. */
export function buildAgentFile(
  catalog: ToolCatalog,
  business: BusinessSettings,
  { url, now, direction }: { url: string; now: number; direction: AgentDirection },
): Result<string> {
  const tools = listAgentTools(catalog, business);
  const errors = validateStudioLimits(tools, catalog.situations);
  if (errors.length > 0)
    return toFailure("BEYOND_STUDIO_LIMITS", `Studio would refuse this agent. ${errors.join(" ")}`);

  const names = tools.map(({ name }) => name);
  const library = tools.map((tool) => toStudioTool(tool, url));
  const isOutbound = direction === "outbound";
  const agentName = isOutbound ? `${business.name} outbound` : business.name;
  const promptId = deriveUuid(url, isOutbound ? "outbound prompt" : "prompt");
  const config = {
    schema_version: 2,
    prompt: {
      prompt_id: promptId,
      pin: null,
      timezone: "contact",
      sip_headers: "auto",
      variables: [],
    },
    greeting: {
      source: "text",
      text: `Hello, this is the automated assistant at ${business.name}. ${isOutbound ? "Do you have a moment?" : "How can I help?"}`,
      delivery: "model",
      wait_for_caller: isOutbound,
    },
    stt: { ...DEFAULT_VENDOR_CONFIG, vendor: "deepgram", language: "en-US" },
    llm: { ...DEFAULT_VENDOR_CONFIG, vendor: "openai", model: MODEL },
    tts: {
      ...DEFAULT_VENDOR_CONFIG,
      vendor: "deepgram",
      language: "en-US",
      voice: "aura-2-thalia-en",
    },
    tools: {
      http: library.map(({ id }) => ({ tool_id: id, enabled: true })),
      mcp: [],
      builtin: { send_dtmf: false, dtmf_only: false },
    },
    situations: catalog.situations.map((situation) => toStudioSituation(situation, names)),
  };
  const prompt = {
    id: promptId,
    name: `${agentName} prompt`,
    description: "Written by Duebook from its tools and settings.",
    body: {
      mode: "text",
      text: buildAgentPrompt(business, names, direction),
      append_builtin: true,
      guardrail_ids: [],
    },
  };
  const file = {
    format: "studio-agent",
    version: 1,
    exported_at: new Date(now).toISOString(),
    snapshot: "draft",
    agent: { name: agentName, direction, config },
    library: { prompt, guardrails: [], mcp_servers: [], knowledge: [], tools: library },
  };
  return toSuccess(JSON.stringify(file, null, 2));
}

/** `buildAgentFile` with the saved settings and public address. */
export async function exportAgentFile(
  context: AppContext,
  catalog: ToolCatalog,
  direction: AgentDirection,
): Promise<Result<string>> {
  const options = { url: await getPublicOrigin(context.db), now: context.now, direction };
  return buildAgentFile(catalog, await getSettings(context), options);
}
