import type { Json, JsonObject } from "@/lib/shared/json";
import { createRuntimeError, type ToolInvocation } from "../errors";
import type { FrozenWrite, JsonPointer, ToolChoice } from "../tools/tool";
import { createErrorReply, type TurnReply } from "../turn/turn-result";

/** A dependency's result, reused until `expiresAt`. */
export interface ResolvedDependency {
  picked: Json;
  facts?: JsonObject;
  expiresAt: number;
}

/** A started operation. With its pending `step` it is a `Flow`. */
export interface FlowOperation {
  toolId: string;
  input: JsonObject;
  /** The user's invocation. It differs from `toolId` and `input` after a `navigatesTo`. */
  origin: ToolInvocation;
  /** The expiry of the selection that started this operation. */
  expiresAt?: number;
  /** Keyed by the path of tool ids to the dependency, in resolution order. */
  resolved: Record<string, ResolvedDependency>;
}

interface InputStep {
  kind: "input";
  missing: JsonPointer[];
}

export interface SelectionStep {
  kind: "selection";
  id: string;
  expiresAt: number;
  /** The read that offers the choices, and its key in `resolved`: null for the flow's own tool. */
  source: { toolId: string; key: string | null };
  options: (ToolChoice & { id: string })[];
}

interface ConfirmationStep {
  kind: "confirmation";
  id: string;
  frozenAt: number;
  expiresAt: number;
  write: FrozenWrite;
}

export type FlowStep = (InputStep | SelectionStep | ConfirmationStep) & { message?: string };

export interface Flow extends FlowOperation {
  step: FlowStep;
  /** The failed approval key that led to this step, so that repeating it returns this step. */
  answers?: string;
}

export function toFlowOperation({
  toolId,
  input,
  origin,
  expiresAt,
  resolved,
}: FlowOperation): FlowOperation {
  return { toolId, input, origin, expiresAt, resolved };
}

export const STALE_STEP_ERROR_CODES = {
  selection: "INPUT_SELECTION_STALE",
  confirmation: "CONFIRMATION_STALE",
} as const;

/** The prompt for `flow.step`, without server-only values. */
export function buildFlowPrompt({ step, toolId, origin }: Flow, now: number): TurnReply {
  if (step.kind !== "input" && step.expiresAt <= now) {
    return createErrorReply(
      createRuntimeError(STALE_STEP_ERROR_CODES[step.kind], { retry: origin }),
      toolId,
    );
  }
  const common = { tool: { id: toolId }, message: step.message };
  switch (step.kind) {
    case "input":
      return { status: "needs_input", missing: step.missing, ...common };
    case "selection": {
      const options = step.options.map(({ id, label }) => ({ id, label }));
      const selection = { id: step.id, expiresAt: step.expiresAt, options };
      return { status: "needs_selection", selection, ...common };
    }
    case "confirmation": {
      const confirmation = { id: step.id, expiresAt: step.expiresAt, preview: step.write.preview };
      return { status: "needs_confirmation", confirmation, ...common };
    }
  }
}
