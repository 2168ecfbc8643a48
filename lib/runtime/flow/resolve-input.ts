import pointers from "jsonpointer";
import type { JsonObject } from "@/lib/shared/json";
import { createErrorWithReason, createRuntimeError, type RuntimeError } from "../errors";
import { applyToolEffects } from "../situations/apply-tool-effects";
import { checkToolRequirements } from "../tools/authorize-tool";
import type { Tool, ToolDependency, ToolScope } from "../tools/tool";
import { requireReadTool } from "../tools/tool-catalog";
import { createInputError, hasValueAtPointer, listUserInputIssues } from "../tools/validate-input";
import { callToolWithinQuota, type Turn } from "../turn/turn";
import type { FlowStep, ResolvedDependency } from "./flow";
import { createSelectionStep, filterChoices, publishReferences } from "./selection-step";

/** Stops an operation in this turn, with a prompt or an error. */
type ResolutionInterrupt =
  { kind: "prompt"; step: FlowStep } | { kind: "error"; error: RuntimeError };

/** The state of one pass over a tool's dependencies. Each turn starts anew and reuses `known`. */
export interface ResolutionContext {
  turn: Turn;
  known: Record<string, ResolvedDependency>;
  /** The dependency results that this pass has used. */
  resolved: Record<string, ResolvedDependency>;
  /** The earliest expiry among the values used. It caps the expiry of any resulting step. */
  expiresAt: number;
  /**
   * The id of a dependency to read again. The user must select from it, even if it has one item.
   */
  refresh?: string;
}

/** Validates the user's input, then runs dependencies in order until the input is complete. */
export async function resolveInput(
  resolution: ResolutionContext,
  tool: Tool,
  providedInput: JsonObject,
  path = "",
): Promise<ResolutionInterrupt | { kind: "ready"; scope: ToolScope }> {
  const input = applyReferences(resolution, tool, providedInput);
  const issues = listUserInputIssues(tool, input);
  const invalid = issues.filter(({ missing }) => !missing);
  if (invalid.length > 0) return { kind: "error", error: createInputError(invalid) };
  if (issues.length > 0) {
    return {
      kind: "prompt",
      step: { kind: "input", missing: issues.map(({ pointer }) => pointer) },
    };
  }

  const scope: ToolScope = { actor: resolution.turn.context.actor, input, picked: {}, facts: {} };
  for (const dependency of tool.dependencies) {
    const supplies = Object.entries(dependency.supplies);
    const isSupplied = supplies.every(([pointer]) => hasValueAtPointer(input, pointer));
    if (dependency.when === "missing" && isSupplied && resolution.refresh !== dependency.tool)
      continue;

    const key = `${path}/${dependency.tool}`;
    const dependencyResult =
      getCachedResolution(resolution, dependency, key) ??
      (await resolveDependency(resolution, dependency, scope, key));
    if ("kind" in dependencyResult) return dependencyResult;
    resolution.resolved[key] = dependencyResult;
    resolution.expiresAt = Math.min(resolution.expiresAt, dependencyResult.expiresAt);
    scope.picked[dependency.tool] = dependencyResult.picked;
    Object.assign(scope.facts, dependencyResult.facts);
    for (const [pointer, getValue] of supplies) {
      pointers.set(input, pointer, getValue(dependencyResult.picked));
    }
  }

  // The user's input is valid, so any remaining issue is in a dependency's output.
  if (tool.dependencies.length > 0 && tool.checkInput(input).length > 0) {
    return { kind: "error", error: createRuntimeError("TOOL_OUTPUT_SCHEMA_VIOLATION") };
  }
  return { kind: "ready", scope };
}

function applyReferences(
  resolution: ResolutionContext,
  tool: Tool,
  providedInput: JsonObject,
): JsonObject {
  const input = structuredClone(providedInput);
  for (const [pointer, name] of Object.entries(tool.consumes ?? {})) {
    const reference = resolution.turn.state.references[name];
    if (!reference || reference.expiresAt <= resolution.turn.context.now) continue;
    if (hasValueAtPointer(input, pointer)) continue;
    pointers.set(input, pointer, reference.value);
    resolution.expiresAt = Math.min(resolution.expiresAt, reference.expiresAt);
  }
  return input;
}

function getCachedResolution(
  resolution: ResolutionContext,
  dependency: ToolDependency,
  key: string,
): ResolvedDependency | undefined {
  const known = resolution.known[key];
  if (
    !known ||
    (known.expiresAt > resolution.turn.context.now && resolution.refresh !== dependency.tool)
  ) {
    return known;
  }
  // Later results may depend on this one, so all are discarded.
  resolution.known = {};
  return undefined;
}

async function resolveDependency(
  resolution: ResolutionContext,
  dependency: ToolDependency,
  scope: ToolScope,
  key: string,
): Promise<ResolutionInterrupt | ResolvedDependency> {
  const { turn } = resolution;
  const source = requireReadTool(turn.catalog, dependency.tool);
  const requirementError = checkToolRequirements(source, turn.context);
  if (requirementError) return { kind: "error", error: requirementError };
  const nestedInput = await resolveInput(resolution, source, dependency.arguments(scope), key);
  if (nestedInput.kind === "prompt" && nestedInput.step.kind === "input") {
    return requestAlternativeInput(dependency, scope, nestedInput.step.message);
  }
  if (nestedInput.kind !== "ready") return nestedInput;

  const result = await callToolWithinQuota(turn, () => source.run(nestedInput.scope, turn.context));
  applyToolEffects(turn, source.id, result);
  if (!result.ok) return { kind: "error", error: result.error };
  const expiresAt = Math.min(resolution.expiresAt, turn.context.now + dependency.ttlMs);
  if (!dependency.chooser) return { picked: result.data, expiresAt };

  const isRefresh = resolution.refresh === dependency.tool;
  // On a refresh the preferred item is the one that failed, so the preference is ignored.
  const list = filterChoices(dependency.chooser, result.data, isRefresh ? {} : scope.input);
  if (list.choices.length === 0) {
    return requestAlternativeInput(
      dependency,
      scope,
      result.message ?? "Nothing is available for that.",
    );
  }
  // A `perform` command shows no preview, so even a single item is offered unless it was requested.
  const mayAutoSelect = turn.performedToolId === null || list.isPreferred;
  if (list.autoSelected && mayAutoSelect && !isRefresh) {
    publishReferences(turn, source, list.autoSelected.item);
    return { picked: list.autoSelected.item, facts: list.autoSelected.facts, expiresAt };
  }
  const stepOptions = { source: { toolId: source.id, key }, expiresAt };
  return {
    kind: "prompt",
    step: createSelectionStep(list, dependency.chooser.question, stepOptions),
  };
}

/**
 * An undefined `message` means that the dependency lacked an input; otherwise it found no items.
 */
function requestAlternativeInput(
  { asks }: ToolDependency,
  scope: ToolScope,
  message?: string,
): ResolutionInterrupt {
  if (asks.length === 0) {
    const reason = message ?? "We couldn't look that up.";
    return { kind: "error", error: createErrorWithReason("TOOL_REJECTED", reason) };
  }
  const missingPointers = asks.filter((pointer) => !hasValueAtPointer(scope.input, pointer));
  const missing = message === undefined && missingPointers.length > 0 ? missingPointers : asks;
  return { kind: "prompt", step: { kind: "input", missing, message } };
}
