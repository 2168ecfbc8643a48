import type { RetryPolicy } from "@/lib/connectors/http/http-request";
import { toJsonPointer, type JsonPath } from "@/lib/connectors/http/json-schema/json-path";
import { listDependencyOwnedPointers, type JsonPointer, type Tool } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import type { DependencySpec, SelectionSpec, ToolSpec } from "./tool-file-schema";

/** The tools that a file can reference: its own `specs`, and the existing `others`. */
export interface ToolSet {
  specs: ReadonlyMap<string, ToolSpec>;
  others: ReadonlyMap<string, Tool>;
}

/** The properties of a referenced tool, from either `specs` or `others`. */
export interface ToolSummary {
  id: string;
  isWrite: boolean;
  inputSchema: JsonObject;
  owned: JsonPointer[];
}

export type ResolvedSelectionSpec = SelectionSpec & { items_path: JsonPath };

export function isWriteSpec({ behavior, request }: ToolSpec): boolean {
  if (behavior.effect) return behavior.effect !== "read-only";
  return request.method !== "GET" && request.method !== "HEAD";
}

/** A non-idempotent write has one attempt, regardless of `attempts`. */
export function getRetryPolicy(spec: ToolSpec): RetryPolicy {
  const { attempts, backoff_ms: backoffMs, multiplier, jitter, idempotent } = spec.request.retry;
  return {
    attempts: isWriteSpec(spec) && !idempotent ? 1 : attempts,
    backoffMs,
    multiplier,
    jitter,
  };
}

export function listDependencyOwnedPaths(spec: ToolSpec): JsonPath[] {
  return spec.depends_on.flatMap(({ map }) => map.map(({ input }) => input));
}

export function findToolSummary({ specs, others }: ToolSet, id: string): ToolSummary | undefined {
  const spec = specs.get(id);
  if (spec) {
    const owned = listDependencyOwnedPaths(spec).map(toJsonPointer);
    return { id, isWrite: isWriteSpec(spec), inputSchema: spec.tool.input_schema, owned };
  }
  const tool = others.get(id);
  if (!tool) return undefined;
  const { kind, inputSchema } = tool;
  return { id, isWrite: kind !== "read", inputSchema, owned: listDependencyOwnedPointers(tool) };
}

/** Returns the dependency's `select`, or else the tool's own `selection`. */
export function resolveSelectionSpec(
  set: ToolSet,
  { tool, select }: Pick<DependencySpec, "tool" | "select">,
): ResolvedSelectionSpec | undefined {
  const source = set.specs.get(tool);
  const selection = select ?? source?.selection;
  if (!selection) return undefined;
  return { ...selection, items_path: selection.items_path ?? source?.response.items_path ?? [] };
}

/** For each file, its `depends_on` entries indexed by tool id. */
const dependencyIndexes = new WeakMap<ToolSet["specs"], Map<string, DependencySpec[]>>();

/** Lists every selection that the file makes from `tool`'s output. */
export function listSelectionSpecs(set: ToolSet, tool: string): ResolvedSelectionSpec[] {
  const usesByTool = dependencyIndexes.getOrInsertComputed(set.specs, (specs) =>
    Map.groupBy(
      specs.values().flatMap(({ depends_on }) => depends_on),
      (use) => use.tool,
    ),
  );
  const uses = usesByTool.get(tool) ?? [];
  return [{ tool }, ...uses.filter((use) => use.select)].flatMap(
    (use) => resolveSelectionSpec(set, use) ?? [],
  );
}

/** Finds the dependency named `tool`, which may be undefined if `spec` has exactly one. */
export function findDependencySpec(spec: ToolSpec, tool?: string): DependencySpec | undefined {
  const named = spec.depends_on.filter((each) => tool === undefined || each.tool === tool);
  return named.length === 1 ? named[0] : undefined;
}

/** Resolves a preview's `selection` source to the last dependency that has the fact. */
export function findSelectionFact(
  set: ToolSet,
  spec: ToolSpec,
  { tool, path: [name, ...rest] }: { tool?: string; path: JsonPath },
): { dependency: DependencySpec; path: JsonPath } | undefined {
  const found = spec.depends_on.flatMap((dependency) => {
    const selection = resolveSelectionSpec(set, dependency);
    if (!selection || (tool !== undefined && tool !== dependency.tool)) return [];
    const facts = Object.entries({ label: selection.label_path, ...selection.facts });
    const path = facts.find(([fact]) => fact === name)?.[1];
    return path ? [{ dependency, path: [...path, ...rest] }] : [];
  });
  return found.at(-1);
}
