import { billingTools, describeActivePlan } from "@/lib/features/billing";
import { bookingTools, describeBookingMismatch } from "@/lib/features/booking";
import type { CallActor } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { JsonObject } from "@/lib/shared/json";
import { SECOND_MS } from "@/lib/shared/time/units";
import { CHOICE_PARAMETER } from "./agent-tools";
import { formatAgentReply } from "./format-agent-reply";
import { identifyCaller } from "./identify-caller";
import { normalizeAgentArguments } from "./normalize-arguments";
import { truncateReply } from "./truncate-reply";

/**
 * Studio's default timeout is 8 seconds. The remainder covers opening a case and returning its
 * reference.
 */
const REPLY_TIMEOUT_MS = 6 * SECOND_MS;

export interface AgentServices {
  db: DbClient;
  clock: () => number;
  runtime: Runtime;
  fileTools: Tool[];
}

/** Formats `result`, and overrides it if an existing booking or payment plan makes it misleading. */
async function buildAgentReply(
  services: AgentServices,
  actor: CallActor,
  { tool, input, result }: { tool: Tool; input: JsonObject; result: TurnResult },
): Promise<JsonObject> {
  const { db, clock, runtime } = services;
  const context = { db, actor, now: clock() };
  const formattedReply = formatAgentReply(tool, result);
  if (tool === bookingTools.bookTool && result.status === "completed") {
    const mismatchMessage = await describeBookingMismatch(context, input, result.data);
    return mismatchMessage === null
      ? formattedReply
      : { ...formattedReply, booked: false, next_step: mismatchMessage };
  }
  if (tool === billingTools.recordAgreementTool && formattedReply.recorded === false) {
    const { grants } = await runtime.view(actor);
    return (await describeActivePlan({ ...context, grants }, input)) ?? formattedReply;
  }
  return { ...formattedReply, ...(await runFallbackTool(services, actor, result)) };
}

/** Runs the error's `instead` tool, because an agent may promise its effect and never invoke it. */
async function runFallbackTool(
  { runtime }: AgentServices,
  caller: CallActor,
  failedResult: TurnResult,
): Promise<JsonObject> {
  const instead = failedResult.status === "error" && failedResult.error.details?.instead;
  if (!instead) return {};
  const { result } = await runtime.perform(caller, { ...instead, withinMs: REPLY_TIMEOUT_MS });
  const nextStep =
    result.status === "completed" ? result.message : `Use ${instead.tool}. ${result.message ?? ""}`;
  return { next_step: `${failedResult.error.message} ${nextStep ?? ""}` };
}

/** Executes one tool call from Studio or MCP. The runtime does all authorization. */
export async function executeAgentTool(
  services: AgentServices,
  caller: CallActor,
  tool: Tool,
  rawArguments: JsonObject,
): Promise<JsonObject> {
  // Built-in tools query the caller themselves, so they skip these queries.
  const customer = services.fileTools.includes(tool)
    ? await identifyCaller(services.db, caller, services.clock())
    : undefined;
  const choice = rawArguments[CHOICE_PARAMETER];
  const input = normalizeAgentArguments(tool, rawArguments);
  const { result, actions } = await services.runtime.perform(
    { ...caller, customer },
    {
      tool: tool.id,
      arguments: input,
      choice: typeof choice === "string" && choice !== "" ? choice : undefined,
      withinMs: REPLY_TIMEOUT_MS,
    },
  );
  const reply = await buildAgentReply(services, caller, { tool, input, result });
  // `actions` goes last, so that an external result's field of that name cannot override it.
  return { ...truncateReply(reply), actions };
}
