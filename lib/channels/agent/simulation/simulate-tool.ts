import type { CallActor } from "@/lib/platform/context/actor";
import type { Tool, ToolContext } from "@/lib/runtime/tools/tool";
import { createInputError, listUserInputIssues } from "@/lib/runtime/tools/validate-input";
import { createErrorReply, toTurnReply } from "@/lib/runtime/turn/turn-result";
import type { JsonObject } from "@/lib/shared/json";
import type { AgentServices } from "../execute-agent-tool";
import { formatAgentReply, getSuccessField } from "../format-agent-reply";
import { normalizeAgentArguments } from "../normalize-arguments";
import { truncateReply } from "../truncate-reply";
import { billingSimulators } from "./simulate-billing";
import { bookingSimulators } from "./simulate-booking";
import { getSampleReference } from "./simulator";

const simulators = new Map(Object.entries({ ...bookingSimulators, ...billingSimulators }));

/** The only tools that run in a simulation. They read nothing but settings and services. */
const PUBLIC_READ_TOOL_IDS = ["business_answers", "business_info", "search_services"];

/** For a tool with no simulator, such as one from the tool file, whose result shape is unknown. */
function getGenericReply(tool: Tool): JsonObject {
  return tool.kind === "read"
    ? { next_step: "This is a simulation, so nothing was looked up. Invent a typical result." }
    : { [getSuccessField(tool)]: true, reference: getSampleReference("REF") };
}

async function buildReply(
  tool: Tool,
  input: JsonObject,
  context: ToolContext,
): Promise<JsonObject> {
  const issues = listUserInputIssues(tool, input);
  const invalid = issues.filter(({ missing }) => !missing);
  if (invalid.length > 0)
    return formatAgentReply(tool, createErrorReply(createInputError(invalid)));
  const missing = issues.map(({ pointer }) => pointer);
  if (missing.length > 0) return formatAgentReply(tool, { status: "needs_input", missing });

  // A tool file can replace a built-in id with a tool that calls another system.
  if (!tool.isBuiltIn) return getGenericReply(tool);
  if (tool.kind === "read" && PUBLIC_READ_TOOL_IDS.includes(tool.id)) {
    const scope = { actor: context.actor, input, picked: {}, facts: {} };
    return formatAgentReply(tool, toTurnReply(await tool.run(scope, context), tool.id));
  }
  return simulators.get(tool.id)?.(input, context) ?? getGenericReply(tool);
}

/**
 * Answers a tool call from a Studio simulation. It bypasses the runtime, so there is no session,
 * journal entry or outgoing request, and a reply does not depend on earlier requests.
 */
export async function simulateTool(
  { db, clock }: Pick<AgentServices, "db" | "clock">,
  actor: CallActor,
  tool: Tool,
  rawArguments: JsonObject,
): Promise<JsonObject> {
  const context = { db, actor, now: clock(), channel: actor.channel, transports: [] };
  const { actions, ...reply } = await buildReply(
    tool,
    normalizeAgentArguments(tool, rawArguments),
    context,
  );
  return { ...truncateReply(reply), simulation: true, actions };
}
