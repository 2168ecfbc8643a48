import { nanoid } from "nanoid";
import type { Json } from "@/lib/shared/json";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { applyToolEffects } from "../situations/apply-tool-effects";
import { checkToolAccess } from "../tools/authorize-tool";
import type { ReadTool, ToolFailure, ToolScope, WriteTool } from "../tools/tool";
import { requireTool } from "../tools/tool-catalog";
import { callToolWithinQuota, type Turn } from "../turn/turn";
import type { TurnDecisionOf } from "../turn/turn-decision";
import { createErrorReply, toTurnReply } from "../turn/turn-result";
import { toFlowOperation, type FlowOperation, type FlowStep } from "./flow";
import { resolveInput, type ResolutionContext } from "./resolve-input";
import { createSelectionStep, filterChoices, publishReferences } from "./selection-step";

/** The lifetime of a step whose tool declares none. */
const DEFAULT_TTL_MS = 10 * MINUTE_MS;

export const CONFIRMATION_PROMPT = "Check the details, then confirm.";

type AdvanceDecision = TurnDecisionOf<"wait" | "finish" | "interim" | "write">;

/** Runs an operation until it needs user input, finishes or has an approved write. */
export async function advanceOperation(
  turn: Turn,
  operation: FlowOperation,
  refresh?: string,
): Promise<AdvanceDecision> {
  const tool = requireTool(turn.catalog, operation.toolId);
  const accessError = checkToolAccess(turn, tool);
  if (accessError) return { kind: "interim", reply: createErrorReply(accessError, tool.id) };
  const expiresAt = operation.expiresAt ?? Infinity;
  const resolution: ResolutionContext = {
    turn,
    known: operation.resolved,
    resolved: {},
    expiresAt,
    refresh,
  };
  const input = await resolveInput(resolution, tool, operation.input);
  if (input.kind === "error")
    return { kind: "interim", reply: createErrorReply(input.error, tool.id) };
  if (input.kind === "prompt") return createWaitDecision(input.step, operation, resolution);
  return tool.kind === "read"
    ? runReadTool(resolution, operation, tool, input.scope)
    : previewWrite(resolution, operation, tool, input.scope);
}

/** For a failure with `refresh`, returns a prompt with new choices. Null if there is none. */
export async function retryWithRefreshedDependency(
  turn: Turn,
  operation: FlowOperation,
  { error, refresh }: ToolFailure,
): Promise<TurnDecisionOf<"wait"> | null> {
  if (refresh === undefined) return null;
  const grants = { ...turn.state.grants };
  const next = await advanceOperation(turn, operation, refresh);
  if (next.kind !== "wait") {
    // The result is discarded, so restore `state.grants`.
    turn.state.grants = grants;
    return null;
  }
  next.flow.step.message = [error.message, next.flow.step.message].filter(Boolean).join(" ");
  return next;
}

/** Handles a selection from a read tool's own list: finishes the flow or starts `navigatesTo`. */
export async function handleSelectedItem(
  turn: Turn,
  operation: FlowOperation,
  tool: ReadTool,
  chosen: { item: Json; label: string; expiresAt: number },
): Promise<AdvanceDecision> {
  publishReferences(turn, tool, chosen.item);
  if (!tool.navigatesTo) {
    return {
      kind: "finish",
      reply: toTurnReply({ ok: true, data: { chosen: chosen.label } }, tool.id),
    };
  }
  const scope = { actor: turn.context.actor, input: operation.input, picked: {}, facts: {} };
  return advanceOperation(turn, {
    toolId: tool.navigatesTo.tool,
    input: tool.navigatesTo.arguments(scope, chosen.item),
    origin: operation.origin,
    expiresAt: chosen.expiresAt,
    resolved: {},
  });
}

/** Adds the resolved dependencies, and omits `input` if the tool has `hasSecretInput`. */
function toStoredOperation(
  operation: FlowOperation,
  { turn, resolved }: ResolutionContext,
): FlowOperation {
  const isSecret = requireTool(turn.catalog, operation.toolId).hasSecretInput;
  return { ...toFlowOperation(operation), resolved, ...(isSecret && { input: {} }) };
}

function createWaitDecision(
  step: FlowStep,
  operation: FlowOperation,
  resolution: ResolutionContext,
): AdvanceDecision {
  return { kind: "wait", flow: { ...toStoredOperation(operation, resolution), step } };
}

async function runReadTool(
  resolution: ResolutionContext,
  operation: FlowOperation,
  tool: ReadTool,
  scope: ToolScope,
): Promise<AdvanceDecision> {
  const { turn } = resolution;
  const outcome = await callToolWithinQuota(turn, () => tool.run(scope, turn.context));
  applyToolEffects(turn, tool.id, outcome);
  if (!outcome.ok) return { kind: "interim", reply: toTurnReply(outcome, tool.id) };
  const list = tool.chooser && filterChoices(tool.chooser, outcome.data, scope.input);
  if (!tool.chooser || !list?.choices.length) {
    const data = tool.show ? tool.show(outcome.data, scope) : outcome.data;
    return { kind: "finish", reply: toTurnReply({ ...outcome, data }, tool.id) };
  }
  const expiresAt = Math.min(resolution.expiresAt, turn.context.now + DEFAULT_TTL_MS);
  if (list.autoSelected)
    return handleSelectedItem(turn, operation, tool, { ...list.autoSelected, expiresAt });
  const stepOptions = { source: { toolId: tool.id, key: null }, expiresAt };
  return createWaitDecision(
    createSelectionStep(list, tool.chooser.question, stepOptions),
    operation,
    resolution,
  );
}

async function previewWrite(
  resolution: ResolutionContext,
  operation: FlowOperation,
  tool: WriteTool,
  scope: ToolScope,
): Promise<AdvanceDecision> {
  const { turn } = resolution;
  const write = await callToolWithinQuota(turn, () => tool.freeze(scope, turn.context));
  if (!write.ok) {
    applyToolEffects(turn, tool.id, write);
    if (write.prompt)
      return createWaitDecision({ kind: "input", ...write.prompt }, operation, resolution);
    // At most one refresh in a turn, or a tool that always fails would loop.
    const retryDecision = resolution.refresh
      ? null
      : await retryWithRefreshedDependency(turn, toStoredOperation(operation, resolution), write);
    return retryDecision ?? { kind: "interim", reply: toTurnReply(write, tool.id) };
  }
  const frozenAt = turn.context.now;
  // A write rebuilt after a refresh differs from the requested one, so it always needs
  // confirmation.
  const isApproved = tool.confirmationTtlMs === null || turn.performedToolId === tool.id;
  const approvalKey = isApproved && !resolution.refresh && turn.keys.approvalKey;
  if (approvalKey) {
    const approval = { approvalKey, toolId: tool.id, write, frozenAt };
    return { kind: "write", operation: toStoredOperation(operation, resolution), approval };
  }
  const expiresAt = Math.min(
    resolution.expiresAt,
    frozenAt + (tool.confirmationTtlMs ?? DEFAULT_TTL_MS),
  );
  const message = CONFIRMATION_PROMPT;
  return createWaitDecision(
    { kind: "confirmation", id: nanoid(), frozenAt, expiresAt, write, message },
    operation,
    resolution,
  );
}
