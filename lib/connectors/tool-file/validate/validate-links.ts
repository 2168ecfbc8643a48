import {
  hasPathOverlap,
  hasPathPrefix,
  toJsonPointer,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import { isPointerWithin } from "@/lib/runtime/tools/input-fields";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import {
  listMappingLeaves,
  type InputAssignment,
  type ValueMapping,
} from "../parse/mapping-schema";
import { formatNameSuggestion } from "../parse/suggest-name";
import type { DependencySpec, ToolSpec } from "../parse/tool-file-schema";
import {
  findToolSummary,
  listDependencyOwnedPaths,
  listSelectionSpecs,
  resolveSelectionSpec,
  type ToolSummary,
} from "../parse/tool-set";
import { isSecretOutputPath, type SecretTracedToolSet } from "./trace-secrets";
import {
  SECRET_EXPOSED_MESSAGE,
  validateInputPath,
  validateMapping,
  type MappingContext,
} from "./validate-mappings";

/** `unparsed` has the ids of tools that failed to parse, which are not also reported as missing. */
export interface ValidationToolSet extends SecretTracedToolSet {
  unparsed: ReadonlySet<string>;
}

/** Validates `depends_on`, `selection`, `navigates_to` and `references`. */
export function validateToolLinks(
  set: ValidationToolSet,
  spec: ToolSpec,
  report: DiagnosticReporter,
): void {
  for (const [index, dependency] of spec.depends_on.entries()) {
    validateDependency(set, spec, dependency, createScopedReporter(report, "depends_on", index));
  }
  if (spec.selection)
    validateSelection(set, spec, { tool: spec.id }, createScopedReporter(report, "selection"));
  validateNavigation(set, spec, createScopedReporter(report, "navigates_to"));
  validateReferences(set, spec, createScopedReporter(report, "references"));
  detectCycle(set, spec, "depends_on", ({ depends_on }) => depends_on, report);
  detectCycle(set, spec, "navigates_to", ({ navigates_to: next }) => (next ? [next] : []), report);
}

function findTool(
  set: ValidationToolSet,
  id: string,
  report: DiagnosticReporter,
): ToolSummary | undefined {
  const summary = findToolSummary(set, id);
  if (!summary && !set.unparsed.has(id)) {
    const hint = formatNameSuggestion(id, [...set.specs.keys(), ...set.others.keys()]);
    report(["tool"], `There is no tool "${id}".${hint}`);
  }
  return summary;
}

function validateAssignedInputs(
  target: ToolSummary | undefined,
  assignments: InputAssignment<unknown>[],
  report: DiagnosticReporter,
): void {
  if (!target) return;
  for (const { key, input } of assignments) {
    validateInputPath(target.id, target.inputSchema, input, createScopedReporter(report, key));
  }
}

function validateArguments(
  mappingContext: MappingContext,
  target: ToolSummary | undefined,
  assignments: InputAssignment<ValueMapping>[],
  report: DiagnosticReporter,
): void {
  validateAssignedInputs(target, assignments, report);
  const isUserSupplied = (path: JsonPath): boolean =>
    !listDependencyOwnedPaths(mappingContext.spec).some((owned) => hasPathPrefix(path, owned));
  for (const { key, input, value } of assignments) {
    validateMapping(value, mappingContext, createScopedReporter(report, key));
    const pointer = toJsonPointer(input);
    const isOwned = target?.owned.some(
      (own) => isPointerWithin(own, pointer) || isPointerWithin(pointer, own),
    );
    const leaves = listMappingLeaves(value);
    if (
      isOwned &&
      leaves.some(({ leaf }) => leaf.source === "tool-input" && isUserSupplied(leaf.path))
    ) {
      report([key], "A dependency owns that input, so it cannot come from the customer.");
    }
  }
}

function validateDependency(
  set: ValidationToolSet,
  spec: ToolSpec,
  dependency: DependencySpec,
  report: DiagnosticReporter,
): void {
  const earlier = spec.depends_on.slice(0, spec.depends_on.indexOf(dependency));
  const source = findTool(set, dependency.tool, report);
  if (source?.isWrite) report(["tool"], `"${source.id}" writes, so nothing may depend on it.`);
  if (earlier.some(({ tool }) => tool === dependency.tool)) {
    report(["tool"], `"${dependency.tool}" is a dependency already.`);
  }
  const mappingContext = { set, spec, completedDependencyCount: earlier.length };
  validateArguments(
    mappingContext,
    source,
    dependency.arguments,
    createScopedReporter(report, "arguments"),
  );
  for (const name of listMissingArguments(set, source, dependency)) {
    report(["arguments"], `"${dependency.tool}" requires "${name}", and nothing supplies it.`);
  }

  validateAssignedInputs(
    findToolSummary(set, spec.id),
    dependency.map,
    createScopedReporter(report, "map"),
  );
  const owned = earlier.flatMap(({ map }) => map);
  for (const { key, input } of dependency.map) {
    if (owned.some((each) => hasPathOverlap(each.input, input))) {
      report(["map", key], "An earlier dependency owns that input.");
    }
  }
  if (dependency.when === "missing" && dependency.map.length === 0) {
    report(["when"], "With no map, nothing can be missing and it would never run.");
  }
  if (dependency.select)
    validateSelection(set, spec, dependency, createScopedReporter(report, "select"));
}

function listMissingArguments(
  set: SecretTracedToolSet,
  source: ToolSummary | undefined,
  use: DependencySpec,
): string[] {
  if (!Array.isArray(source?.inputSchema.required)) return [];
  const consumed = set.specs.get(source.id)?.references.consume ?? [];
  const assignments = [...use.arguments, ...consumed].map(({ input }) => toJsonPointer(input));
  const supplied = [...assignments, ...source.owned];
  return source.inputSchema.required
    .filter((name) => typeof name === "string")
    .filter((name) => !supplied.some((pointer) => isPointerWithin(pointer, toJsonPointer([name]))));
}

function validateSelection(
  set: SecretTracedToolSet,
  spec: ToolSpec,
  use: Pick<DependencySpec, "tool" | "select">,
  report: DiagnosticReporter,
): void {
  const selection = resolveSelectionSpec(set, use);
  if (!selection) return;
  if (isSecretOutputPath(set, use, selection.label_path))
    report(["label_path"], SECRET_EXPOSED_MESSAGE);
  if (selection.match) {
    const scopedReport = createScopedReporter(report, "match", "input_path");
    validateInputPath(spec.id, spec.tool.input_schema, selection.match.input_path, scopedReport);
  }
}

function validateNavigation(
  set: ValidationToolSet,
  spec: ToolSpec,
  report: DiagnosticReporter,
): void {
  const next = spec.navigates_to;
  if (!next) return;
  if (!spec.selection) report([], "Follows a choice, so this tool needs a selection.");
  const target = findTool(set, next.tool, report);
  validateArguments(
    { set, spec, completedDependencyCount: 0 },
    target,
    next.arguments,
    createScopedReporter(report, "arguments"),
  );
  validateAssignedInputs(target, next.map, createScopedReporter(report, "map"));
  for (const { key, value } of next.arguments) {
    const leaves = listMappingLeaves(value).map(({ leaf }) => leaf);
    const supplied = [
      ...listDependencyOwnedPaths(spec),
      ...spec.references.consume.map(({ input }) => input),
    ];
    const isSupplied = (path: JsonPath): boolean =>
      supplied.some((each) => hasPathPrefix(path, each));
    if (leaves.some((leaf) => leaf.source === "tool-input" && isSupplied(leaf.path))) {
      report(
        ["arguments", key],
        "Only what the customer gave is passed on. Use map or a reference.",
      );
    }
  }
  if (target && !set.specs.has(target.id) && set.getSecrets(target.id).inputs.size > 0) {
    report(["map"], "A private field or a sensitive id can only go to a tool of this file.");
  }
}

function validateReferences(
  set: ValidationToolSet,
  spec: ToolSpec,
  report: DiagnosticReporter,
): void {
  const { publish, consume } = spec.references;
  // An unparsed tool may contain the missing selection or published reference.
  const isFullyParsed = set.unparsed.size === 0;
  if (isFullyParsed && publish.length > 0 && listSelectionSpecs(set, spec.id).length === 0) {
    report(["publish"], "Publishes from a chosen item, and nothing chooses from this tool.");
  }
  validateAssignedInputs(
    findToolSummary(set, spec.id),
    consume,
    createScopedReporter(report, "consume"),
  );
  if (consume.length === 0) return;
  const names = [...set.specs.values()].flatMap(({ references }) =>
    references.publish.map(({ name }) => name),
  );
  for (const { key, value: name } of consume) {
    if (isFullyParsed && !names.includes(name)) {
      report(["consume", key], `No tool publishes "${name}".${formatNameSuggestion(name, names)}`);
    }
  }
}

/** Reports a cycle once, at the first of its tools in the file. */
function detectCycle(
  { specs }: SecretTracedToolSet,
  start: ToolSpec,
  key: string,
  getLinks: (spec: ToolSpec) => { tool: string }[],
  report: DiagnosticReporter,
): void {
  if (getLinks(start).length === 0) return;
  const ids = [...specs.keys()];
  const seen = new Set(ids.slice(0, ids.indexOf(start.id)));
  function findCycleFrom(spec: ToolSpec, visitedPath: string[]): string[] | undefined {
    for (const { tool } of getLinks(spec)) {
      if (tool === start.id) return [...visitedPath, tool];
      const next = seen.has(tool) ? undefined : specs.get(tool);
      seen.add(tool);
      const cycle = next && findCycleFrom(next, [...visitedPath, tool]);
      if (cycle) return cycle;
    }
    return undefined;
  }
  const cycle = findCycleFrom(start, [start.id]);
  if (cycle) report([key], `These form a cycle: ${cycle.join(" -> ")}.`);
}
