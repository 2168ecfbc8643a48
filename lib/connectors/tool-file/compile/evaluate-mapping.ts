import { randomUUID } from "node:crypto";
import { getValueAtPath, withValueAtPath } from "@/lib/connectors/http/json-schema/json-path";
import { getActorCustomer } from "@/lib/platform/context/actor";
import type { ToolScope } from "@/lib/runtime/tools/tool";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { InputAssignment, MappingLeaf, ValueMapping } from "../parse/mapping-schema";
import type { ToolSpec } from "../parse/tool-file-schema";
import { findDependencySpec, findSelectionFact, type ToolSet } from "../parse/tool-set";

/** Returns the value of `leaf`, or undefined if it is absent. */
export type LeafResolver = (leaf: MappingLeaf) => Json | undefined;

/** Generated values are memoized per leaf, so the redacted request shows the value that was sent. */
export function createLeafResolver(
  set: ToolSet,
  spec: ToolSpec,
  { actor, input, picked }: ToolScope,
): LeafResolver {
  const generated = new Map<MappingLeaf, string>();
  return (leaf) => {
    switch (leaf.source) {
      case "tool-input":
        return getValueAtPath(input, leaf.path);
      case "session": {
        return getValueAtPath({ user: getActorCustomer(actor).identity }, leaf.path) ?? undefined;
      }
      case "dependency": {
        const dependency = findDependencySpec(spec, leaf.tool);
        return dependency && getValueAtPath(picked, [dependency.tool, ...leaf.path]);
      }
      case "selection": {
        const fact = findSelectionFact(set, spec, leaf);
        return fact && getValueAtPath(picked, [fact.dependency.tool, ...fact.path]);
      }
      case "constant":
        return leaf.value;
      case "generated":
        return generated.getOrInsertComputed(leaf, () => randomUUID());
    }
  };
}

export function evaluateMapping(
  mapping: ValueMapping,
  resolveLeaf: LeafResolver,
): Json | undefined {
  if (mapping.source === "object") return evaluateMappingMembers(mapping.members, resolveLeaf);
  if (mapping.source !== "list") return resolveLeaf(mapping);
  return mapping.items
    .map((item) => evaluateMapping(item, resolveLeaf))
    .filter((item) => item !== undefined);
}

/** Omits members whose value is undefined. */
export function evaluateMappingMembers(
  members: Record<string, ValueMapping>,
  resolveLeaf: LeafResolver,
): JsonObject {
  const values = Object.entries(members).map(
    ([key, each]) => [key, evaluateMapping(each, resolveLeaf)] as const,
  );
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Builds another tool's input from `assignments`. */
export function applyAssignments<Value>(
  assignments: InputAssignment<Value>[],
  getValue: (value: Value) => Json | undefined,
  start: JsonObject = {},
): JsonObject {
  return assignments.reduce(
    (all, { input, value }) => withValueAtPath(all, input, getValue(value)),
    start,
  );
}
