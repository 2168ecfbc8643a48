import {
  getValueAtPath,
  hasPathPrefix,
  toJsonPointer,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import type { JsonPointer, ReadTool, ToolDependency } from "@/lib/runtime/tools/tool";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { listMappingLeaves, type InputAssignment } from "../parse/mapping-schema";
import type { DependencySpec, ToolSpec } from "../parse/tool-file-schema";
import { resolveSelectionSpec } from "../parse/tool-set";
import { isSecretOutputPath, type SecretTracedToolSet } from "../validate/trace-secrets";
import { buildChoiceProvider } from "./build-choice-provider";
import { listHiddenInputPaths } from "./build-request";
import { applyAssignments, createLeafResolver, evaluateMapping } from "./evaluate-mapping";

/** Equals the lifetime of the selection that it comes from. */
const NAVIGATION_REFERENCE_TTL_MS = 10 * MINUTE_MS;

export function buildDependency(
  set: SecretTracedToolSet,
  spec: ToolSpec,
  use: DependencySpec,
): ToolDependency {
  const selection = resolveSelectionSpec(set, use);
  const hiddenPaths = listHiddenInputPaths(set, spec);
  const asks = use.arguments
    .flatMap(({ value }) => listMappingLeaves(value))
    .flatMap(({ leaf }) => (leaf.source === "tool-input" ? [leaf.path] : []))
    .filter((path) => path.length > 0 && !hiddenPaths.some((each) => hasPathPrefix(path, each)));
  return {
    tool: use.tool,
    when: use.when,
    ttlMs: use.ttl_ms,
    asks: [...new Set(asks.map(toJsonPointer))],
    chooser: selection && buildChoiceProvider(selection),
    arguments(scope) {
      const resolveLeaf = createLeafResolver(set, spec, scope);
      return applyAssignments(use.arguments, (mapping) => evaluateMapping(mapping, resolveLeaf));
    },
    supplies: Object.fromEntries(
      use.map.map(({ input, value }) => [
        toJsonPointer(input),
        (picked) => getValueAtPath(picked, value),
      ]),
    ),
  };
}

/**
 * A flow's input is sent to the browser, so a navigation that maps a secret uses server-side
 * references instead. All its values do: a stale tab could otherwise combine one item's values with
 * another's secret.
 */
function listSecretNavigationAssignments(
  set: SecretTracedToolSet,
  { id, navigates_to: next }: ToolSpec,
): InputAssignment<JsonPath>[] {
  return next?.map.some(({ value }) => isSecretOutputPath(set, { tool: id }, value))
    ? next.map
    : [];
}

function getReferenceName(target: ToolSpec | undefined, input: JsonPath): string {
  const pointer = toJsonPointer(input);
  const declared = target?.references.consume.find((each) => toJsonPointer(each.input) === pointer);
  return declared?.value ?? `${target?.id ?? ""}#${pointer}`;
}

export function buildConsumedReferences(
  set: SecretTracedToolSet,
  spec: ToolSpec,
): Record<JsonPointer, string> {
  const secretAssignments = [...set.specs.values()]
    .filter(({ navigates_to: next }) => next?.tool === spec.id)
    .flatMap((source) => listSecretNavigationAssignments(set, source));
  return Object.fromEntries(
    [...spec.references.consume, ...secretAssignments].map(({ input }) => [
      toJsonPointer(input),
      getReferenceName(spec, input),
    ]),
  );
}

/** The references to publish and the navigation to run when an output item is selected. */
export function buildSelectionEffects(
  set: SecretTracedToolSet,
  spec: ToolSpec,
): Pick<ReadTool, "publishes" | "navigatesTo"> {
  const next = spec.navigates_to;
  const secretAssignments = listSecretNavigationAssignments(set, spec);
  const publishes: ReadTool["publishes"] = [
    ...spec.references.publish,
    ...secretAssignments.map(({ input, value: path }) => {
      const name = getReferenceName(next && set.specs.get(next.tool), input);
      return { name, path, ttl_ms: NAVIGATION_REFERENCE_TTL_MS };
    }),
  ].map(({ name, path, ttl_ms }) => ({
    name,
    ttlMs: ttl_ms,
    value: (item) => getValueAtPath(item, path),
  }));
  if (!next) return { publishes };
  const publicAssignments = secretAssignments.length > 0 ? [] : next.map;
  return {
    publishes,
    navigatesTo: {
      tool: next.tool,
      arguments(scope, item) {
        const resolveLeaf = createLeafResolver(set, spec, scope);
        const mappedArguments = applyAssignments(next.arguments, (mapping) =>
          evaluateMapping(mapping, resolveLeaf),
        );
        return applyAssignments(
          publicAssignments,
          (path) => getValueAtPath(item, path),
          mappedArguments,
        );
      },
    },
  };
}
