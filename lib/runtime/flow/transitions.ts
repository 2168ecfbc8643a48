import { isDeepStrictEqual } from "node:util";
import {
  createErrorWithReason,
  createRuntimeError,
  type RuntimeError,
  type RuntimeErrorDetails,
  type ToolInvocation,
} from "../errors";
import { checkExpectedGrants, checkToolAccess, pickRequiredGrant } from "../tools/authorize-tool";
import { requireReadTool, requireTool } from "../tools/tool-catalog";
import { listUserInputIssues, rejectDependencyOwnedInput } from "../tools/validate-input";
import type { Turn } from "../turn/turn";
import type { ApproveInput, ConfirmInput, InvokeInput, SelectInput } from "../turn/turn-commands";
import type { TurnDecisionOf } from "../turn/turn-decision";
import { createErrorReply } from "../turn/turn-result";
import { advanceOperation, handleSelectedItem } from "./advance-operation";
import { amendInvocation, amendOperation, amendWrite, parseAmendments } from "./amendments";
import {
  buildFlowPrompt,
  STALE_STEP_ERROR_CODES,
  toFlowOperation,
  type Flow,
  type FlowStep,
} from "./flow";
import { publishReferences } from "./selection-step";

/** The decisions that each command can produce. */
interface Transitions {
  /** `invoke` and `select` write only for a tool that needs no confirmation. */
  invoke: TurnDecisionOf<"wait" | "finish" | "interim" | "write">;
  select: TurnDecisionOf<"wait" | "finish" | "interim" | "write">;
  confirm: TurnDecisionOf<"write" | "interim">;
  cancel: TurnDecisionOf<"finish">;
}

function createErrorDecision(error: RuntimeError, toolId?: string): TurnDecisionOf<"interim"> {
  return { kind: "interim", reply: createErrorReply(error, toolId) };
}

export async function handleInvoke(
  turn: Turn,
  command: InvokeInput,
): Promise<Transitions["invoke"]> {
  const tool = turn.catalog.tools.get(command.tool);
  if (!tool) return createErrorDecision(createRuntimeError("TOOL_NOT_FOUND"));
  const accessError =
    checkExpectedGrants(command.expectedGrants, turn.context) ?? checkToolAccess(turn, tool);
  if (accessError) return createErrorDecision(accessError, tool.id);
  const input = command.arguments ?? {};
  const ownedInputError = rejectDependencyOwnedInput(tool, input);
  if (ownedInputError) return createErrorDecision(ownedInputError, tool.id);
  // Binds a retry to the grant of this invocation. A call has no stale pages, so it needs no
  // binding.
  const { actor, grants } = turn.context;
  const expectedGrants =
    command.expectedGrants ?? (actor.kind === "call" ? undefined : pickRequiredGrant(tool, grants));
  const origin: ToolInvocation = {
    tool: tool.id,
    arguments: tool.hasSecretInput ? {} : input,
    ...(expectedGrants && { expectedGrants }),
  };
  const canCheckPreconditions =
    Object.keys(input).length > 0 &&
    listUserInputIssues(tool, input).every(({ missing }) => missing);
  const preconditionFailure =
    canCheckPreconditions && (await tool.checkPreconditions?.(input, turn.context));
  const decision = preconditionFailure
    ? createErrorDecision(preconditionFailure.error, tool.id)
    : await advanceOperation(turn, {
        toolId: tool.id,
        input,
        origin,
        resolved: getReusableResolutions(turn, origin),
      });
  // Return invalid input with its error, so that a form can be filled in again.
  if (decision.kind === "interim" && decision.reply.status === "error") {
    const { details } = decision.reply.error;
    if (details?.problems) details.retry = origin;
  }
  return decision;
}

/** A retry of an expired selection reuses the earlier dependency results that have not expired. */
function getReusableResolutions(
  { state: { flow }, context }: Turn,
  origin: ToolInvocation,
): Flow["resolved"] {
  const isExpired = flow?.step.kind === "selection" && flow.step.expiresAt <= context.now;
  return isExpired && flow.toolId === origin.tool && isDeepStrictEqual(flow.origin, origin)
    ? flow.resolved
    : {};
}

/** Keeps the last error's `retry`, so that a second click on an expired page can still restart. */
function getLastRetryDetails({ state: { flow, last } }: Turn): RuntimeErrorDetails | undefined {
  const error = !flow && last && "error" in last ? last.error : undefined;
  return error?.details?.retry && !error.details.problems
    ? { retry: error.details.retry }
    : undefined;
}

/** The flow whose pending step has this `id`, or an error decision. */
function findPendingStep<Kind extends keyof typeof STALE_STEP_ERROR_CODES>(
  turn: Turn,
  kind: Kind,
  id: string,
): { flow: Flow; step: Extract<FlowStep, { kind: Kind }> } | TurnDecisionOf<"interim"> {
  if (turn.expired) return createErrorDecision(turn.expired);
  const { flow } = turn.state;
  const step = flow?.step;
  if (!flow || step?.kind !== kind || !("id" in step) || step.id !== id) {
    return createErrorDecision(
      createRuntimeError(STALE_STEP_ERROR_CODES[kind], getLastRetryDetails(turn)),
    );
  }
  if (step.expiresAt <= turn.context.now) {
    return { kind: "interim", reply: buildFlowPrompt(flow, turn.context.now) };
  }
  return { flow, step: step as Extract<FlowStep, { kind: Kind }> };
}

export async function handleSelect(
  turn: Turn,
  command: SelectInput,
): Promise<Transitions["select"]> {
  const pending = findPendingStep(turn, "selection", command.selectionId);
  if ("kind" in pending) return pending;
  const { flow, step } = pending;
  const option = step.options.find(({ id }) => id === command.choice);
  if (!option) return createErrorDecision(createRuntimeError("INPUT_SELECTION_STALE"), flow.toolId);

  const source = requireReadTool(turn.catalog, step.source.toolId);
  const { expiresAt } = step;
  if (step.source.key === null)
    return handleSelectedItem(turn, flow, source, { ...option, expiresAt });
  publishReferences(turn, source, option.item);
  const resolution = { picked: option.item, facts: option.facts, expiresAt };
  return advanceOperation(turn, {
    ...flow,
    resolved: { ...flow.resolved, [step.source.key]: resolution },
  });
}

export function handleConfirm(
  turn: Turn,
  { confirmationId, amendments }: ConfirmInput,
): Transitions["confirm"] {
  const pending = findPendingStep(turn, "confirmation", confirmationId);
  if ("kind" in pending) {
    // The retry of an expired preview keeps `amendments`.
    const details = pending.reply.status === "error" ? pending.reply.error.details : undefined;
    const tool = details?.retry && turn.catalog.tools.get(details.retry.tool);
    if (details?.retry && tool && amendments)
      details.retry = amendInvocation(details.retry, parseAmendments(tool, amendments).data);
    return pending;
  }
  const { flow, step } = pending;
  const tool = requireTool(turn.catalog, flow.toolId);
  const accessError = checkToolAccess(turn, tool);
  if (accessError) return createErrorDecision(accessError, flow.toolId);
  let operation = toFlowOperation(flow);
  let { write } = step;
  if (amendments) {
    const { data, error } = parseAmendments(tool, amendments);
    if (error) {
      const reason = error.issues.map(({ message }) => message).join(" ");
      return createErrorDecision(createErrorWithReason("TOOL_REJECTED", reason), flow.toolId);
    }
    operation = amendOperation(operation, data);
    write = amendWrite(write, data);
  }
  const { frozenAt } = step;
  const approval = { approvalKey: confirmationId, toolId: flow.toolId, write, frozenAt };
  return { kind: "write", operation, approval };
}

const PREVIEW_CHANGED_MESSAGE =
  "That page was out of date, so nothing was started. Please check the details below.";

/**
 * Freezes the write, and approves it if its preview equals `command.shownPreview`. A failure also
 * ends the pending flow, so that the next page is the tool's own and not that flow's.
 */
export async function handleApprove(
  turn: Turn,
  command: ApproveInput,
): Promise<Transitions["invoke"]> {
  const { approvalKey } = turn.keys;
  if (approvalKey === undefined) throw new Error('An "approve" command has no keys.approvalKey.');
  const decision = await handleInvoke(turn, command);
  const staleError = { code: "TOOL_REJECTED", message: PREVIEW_CHANGED_MESSAGE } as const;
  const staleReply = createErrorReply(staleError, command.tool);
  if (decision.kind === "interim") {
    const { reply } = decision;
    // The page supplied `command.arguments`, so invalid arguments also mean that it is stale.
    const isStale = reply.status === "error" && reply.error.code === "INPUT_SCHEMA_VIOLATION";
    return { kind: "finish", reply: isStale ? staleReply : reply };
  }
  if (decision.kind !== "wait" || decision.flow.step.kind !== "confirmation") return decision;
  const { write, frozenAt } = decision.flow.step;
  // The round trip drops undefined properties, which `shownPreview` cannot have.
  if (!isDeepStrictEqual(JSON.parse(JSON.stringify(write.preview)), command.shownPreview))
    return { kind: "finish", reply: staleReply };
  const approval = { approvalKey, toolId: decision.flow.toolId, write, frozenAt };
  return { kind: "write", operation: toFlowOperation(decision.flow), approval };
}

export function handleCancel({ state }: Turn): Transitions["cancel"] {
  state.references = {};
  const message = "You have started over. Your appointments, plans and open checks still stand.";
  return { kind: "finish", reply: { status: "completed", data: null, message } };
}
