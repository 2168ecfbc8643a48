import {
  hasPathOverlap,
  stripArrayIndexes,
  toJsonPointer,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import {
  listMappingLeaves,
  type InputAssignment,
  type MappingLeaf,
  type ValueMapping,
} from "../parse/mapping-schema";
import type { DependencySpec, ToolSpec } from "../parse/tool-file-schema";
import {
  findDependencySpec,
  listSelectionSpecs,
  resolveSelectionSpec,
  type ToolSet,
} from "../parse/tool-set";

/** The locations of one tool's secrets. */
interface ToolSecrets {
  /** Private field names, including those of the tools whose data it receives. */
  names: Set<string>;
  /** Private paths in its output, including sensitive ids. */
  paths: string[][];
  /** The inputs that another tool's secret is mapped into, by pointer. */
  inputs: Map<string, JsonPath>;
}

/** A tool set whose secrets have been propagated through every mapping. */
export interface SecretTracedToolSet extends ToolSet {
  getSecrets(id: string): ToolSecrets;
}

function getDeclaredSecrets(set: ToolSet, id: string): ToolSecrets {
  const { private_fields: fields = [], items_path } = set.specs.get(id)?.response ?? {};
  const selections = listSelectionSpecs(set, id);
  // A private path may be relative to the response root or to one item.
  const starts = [[], items_path ?? [], ...selections.map((each) => each.items_path)];
  const paths = [
    ...fields.flatMap((field) =>
      typeof field === "string" ? [] : starts.map((start) => [...start, ...field]),
    ),
    ...selections.flatMap((each) =>
      each.id_sensitive ? [[...each.items_path, ...each.id_path]] : [],
    ),
  ];
  return {
    names: new Set(fields.filter((field) => typeof field === "string")),
    paths: [
      ...new Map(paths.map(stripArrayIndexes).map((path) => [toJsonPointer(path), path])).values(),
    ],
    inputs: new Map(),
  };
}

/** Whether `path`, relative to the selected item, contains a secret or is inside one. */
export function isSecretOutputPath(
  set: SecretTracedToolSet,
  use: Pick<DependencySpec, "tool" | "select">,
  path: JsonPath,
): boolean {
  const { names, paths } = set.getSecrets(use.tool);
  const absolutePath = stripArrayIndexes([
    ...(resolveSelectionSpec(set, use)?.items_path ?? []),
    ...path,
  ]);
  return (
    absolutePath.some((name) => names.has(name)) ||
    paths.some((each) => hasPathOverlap(each, absolutePath))
  );
}

export function isSecretLeaf(set: SecretTracedToolSet, spec: ToolSpec, leaf: MappingLeaf): boolean {
  if (leaf.source === "tool-input") {
    return [...set.getSecrets(spec.id).inputs.values()].some((each) =>
      hasPathOverlap(each, leaf.path),
    );
  }
  if (leaf.source !== "dependency") return false;
  const dependency = findDependencySpec(spec, leaf.tool);
  return dependency !== undefined && isSecretOutputPath(set, dependency, leaf.path);
}

function propagateSecrets(set: SecretTracedToolSet, spec: ToolSpec): void {
  function propagate(from: string, to: string, input: JsonPath, isSecret: boolean): void {
    const target = set.getSecrets(to);
    for (const name of set.getSecrets(from).names) target.names.add(name);
    if (isSecret) target.inputs.set(toJsonPointer(input), input);
  }
  function propagateArguments(to: string, assignments: InputAssignment<ValueMapping>[]): void {
    for (const { input, value } of assignments) {
      if (listMappingLeaves(value).some(({ leaf }) => isSecretLeaf(set, spec, leaf))) {
        propagate(spec.id, to, input, true);
      }
    }
  }

  for (const dependency of spec.depends_on) {
    propagate(dependency.tool, spec.id, [], false);
    propagateArguments(dependency.tool, dependency.arguments);
    for (const { input, value } of dependency.map) {
      propagate(dependency.tool, spec.id, input, isSecretOutputPath(set, dependency, value));
    }
  }
  const next = spec.navigates_to;
  if (next) {
    propagateArguments(next.tool, next.arguments);
    for (const { input, value } of next.map) {
      propagate(spec.id, next.tool, input, isSecretOutputPath(set, { tool: spec.id }, value));
    }
  }
  for (const { input, value: name } of spec.references.consume) {
    for (const { id: tool, references } of set.specs.values()) {
      for (const { path } of references.publish.filter((each) => each.name === name)) {
        const uses = listSelectionSpecs(set, tool).map((select) => ({ tool, select }));
        const isSecret = uses.some((use) => isSecretOutputPath(set, use, path));
        propagate(tool, spec.id, input, isSecret);
      }
    }
  }
}

/** Propagates private fields and sensitive ids through dependencies, navigation and references. */
export function traceSecrets(tools: ToolSet): SecretTracedToolSet {
  const secretsByTool = new Map<string, ToolSecrets>();
  const set: SecretTracedToolSet = {
    ...tools,
    getSecrets(id) {
      const secrets = secretsByTool.get(id) ?? getDeclaredSecrets(tools, id);
      secretsByTool.set(id, secrets);
      return secrets;
    },
  };
  const countSecrets = (): number =>
    [...secretsByTool.values()].reduce(
      (sum, { names, inputs }) => sum + names.size + inputs.size,
      0,
    );
  for (let before = -1; before < countSecrets();) {
    before = countSecrets();
    for (const spec of tools.specs.values()) propagateSecrets(set, spec);
  }
  return set;
}
