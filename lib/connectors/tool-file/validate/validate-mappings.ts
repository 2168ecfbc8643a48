import {
  findSubschemas,
  listSchemaPropertyNames,
} from "@/lib/connectors/http/json-schema/find-subschemas";
import { formatJsonPath, type JsonPath } from "@/lib/connectors/http/json-schema/json-path";
import type { JsonObject } from "@/lib/shared/json";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import { listMappingLeaves, type MappingLeaf, type ValueMapping } from "../parse/mapping-schema";
import { formatNameSuggestion } from "../parse/suggest-name";
import type { ToolSpec } from "../parse/tool-file-schema";
import { findDependencySpec, findSelectionFact } from "../parse/tool-set";
import { isSecretLeaf, isSecretOutputPath, type SecretTracedToolSet } from "./trace-secrets";

const SESSION_PATHS = ["$.user.id", "$.user.email", "$.user.name"];

export const SECRET_EXPOSED_MESSAGE = "Would show a private field or a sensitive id.";

/** A mapping's position, which determines the sources that it may use. */
export interface MappingContext {
  set: SecretTracedToolSet;
  spec: ToolSpec;
  /** The number of dependencies that run before the mapping is evaluated. */
  completedDependencyCount: number;
  isPreview?: boolean;
}

export function validateInputPath(
  id: string,
  schema: JsonObject,
  path: JsonPath,
  report: DiagnosticReporter,
): void {
  if (findSubschemas(schema, path).length > 0) return;
  const hint = formatNameSuggestion(
    String(path.at(-1)),
    listSchemaPropertyNames(schema, path.slice(0, -1)),
  );
  report([], `${formatJsonPath(path)} is not in the input_schema of "${id}".${hint}`);
}

function validateMappingLeaf(
  leaf: MappingLeaf,
  { set, spec, completedDependencyCount, isPreview }: MappingContext,
): string | undefined {
  switch (leaf.source) {
    case "session":
      return SESSION_PATHS.includes(formatJsonPath(leaf.path))
        ? undefined
        : `A session path must be ${formatDisjunction(SESSION_PATHS)}.`;
    case "dependency": {
      const dependency = findDependencySpec(spec, leaf.tool);
      if (!dependency) return 'Its "tool" must name one of this tool\'s dependencies.';
      if (spec.depends_on.indexOf(dependency) >= completedDependencyCount) {
        return `The output of "${dependency.tool}" is not at hand here.`;
      }
      return dependency.when === "missing" && !isPreview
        ? `"${dependency.tool}" may be skipped. Map its value to an input, and use that.`
        : undefined;
    }
    case "selection": {
      if (!isPreview) return "The selection source is for previews only.";
      const fact = findSelectionFact(set, spec, leaf);
      if (!fact) return `${formatJsonPath(leaf.path)} is not $.label or one of a choice's facts.`;
      return isSecretOutputPath(set, fact.dependency, fact.path)
        ? SECRET_EXPOSED_MESSAGE
        : undefined;
    }
    default:
      return undefined;
  }
}

export function validateMapping(
  mapping: ValueMapping | undefined,
  mappingContext: MappingContext,
  report: DiagnosticReporter,
): void {
  const { set, spec } = mappingContext;
  for (const { leaf, at } of listMappingLeaves(mapping)) {
    if (leaf.source === "tool-input") {
      validateInputPath(
        spec.id,
        spec.tool.input_schema,
        leaf.path,
        createScopedReporter(report, ...at),
      );
    }
    const isShown = mappingContext.isPreview && isSecretLeaf(set, spec, leaf);
    const errorMessage =
      validateMappingLeaf(leaf, mappingContext) ?? (isShown ? SECRET_EXPOSED_MESSAGE : undefined);
    if (errorMessage) report(at, errorMessage);
  }
}

/** Validates the request's and the preview's mappings. */
export function validateToolMappings(
  set: SecretTracedToolSet,
  spec: ToolSpec,
  report: DiagnosticReporter,
): void {
  const mappingContext: MappingContext = {
    set,
    spec,
    completedDependencyCount: spec.depends_on.length,
  };
  const { map } = spec.request;
  validateMapping(map.body, mappingContext, createScopedReporter(report, "request", "map", "body"));
  for (const part of ["path", "query", "headers"] as const) {
    for (const [name, mapping] of Object.entries(map[part])) {
      const scopedReport = createScopedReporter(report, "request", "map", part, name);
      if (mapping.source === "object" || (mapping.source === "list" && part === "path")) {
        scopedReport([], "Must be one value: a path, or { source: ... }.");
      } else {
        validateMapping(mapping, mappingContext, scopedReport);
      }
    }
  }
  validateMapping(
    { source: "object", members: spec.behavior.confirmation.preview ?? {} },
    { ...mappingContext, isPreview: true },
    createScopedReporter(report, "behavior", "confirmation", "preview"),
  );
}
