import { compileJsonSchema } from "@/lib/connectors/http/json-schema/compile-schema";
import type { JsonObject } from "@/lib/shared/json";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import type { ToolSpec } from "../parse/tool-file-schema";
import { findDependencySpec, isWriteSpec } from "../parse/tool-set";
import { validateToolLinks, type ValidationToolSet } from "./validate-links";
import { validateToolMappings } from "./validate-mappings";
import { validateRequestSpec } from "./validate-request";

/** The semantic validation that `ToolSpecSchema` cannot express. */
export function validateToolSpec(
  set: ValidationToolSet,
  spec: ToolSpec,
  report: DiagnosticReporter,
): void {
  const { input_schema } = spec.tool;
  validateJsonSchema(input_schema, createScopedReporter(report, "tool", "input_schema"));
  if ((input_schema.type ?? "object") !== "object") {
    report(["tool", "input_schema", "type"], "Must be object.");
  }
  validateJsonSchema(
    spec.response.output_schema,
    createScopedReporter(report, "response", "output_schema"),
  );
  validateRequestSpec(spec, report);
  validateToolMappings(set, spec, report);
  validateToolLinks(set, spec, report);
  if (isWriteSpec(spec)) validateWriteSpec(spec, report);
  else validateReadSpec(spec, report);
}

function validateJsonSchema(schema: JsonObject | undefined, report: DiagnosticReporter): void {
  if (!schema) return;
  try {
    compileJsonSchema(schema);
  } catch (error) {
    const cause = (error as Error).message
      .replace(/^(strict mode|schema is invalid): /, "")
      .replace(" ignored in schema", "")
      .replaceAll("data/", "");
    report([], `Is not a valid draft-07 schema: ${cause}.`);
  }
}

function validateReadSpec({ behavior }: ToolSpec, report: DiagnosticReporter): void {
  const cause = "Applies only to a write. If this is one, set behavior.effect.";
  if (behavior.confirmation.required) report(["behavior", "confirmation", "required"], cause);
  if (behavior.recovery) report(["behavior", "recovery"], cause);
}

function validateWriteSpec(spec: ToolSpec, report: DiagnosticReporter): void {
  if (spec.selection) {
    report(
      ["selection"],
      "Applies only to a read. If this is one, set behavior.effect: read-only.",
    );
  }
  const { recovery } = spec.behavior;
  if (!recovery) return;
  const scopedReport = createScopedReporter(report, "behavior", "recovery");
  if (!findDependencySpec(spec, recovery.refresh_dependency)) {
    scopedReport(["refresh_dependency"], `"${recovery.refresh_dependency}" is not in depends_on.`);
  }
  for (const [index, status] of recovery.statuses.entries()) {
    if (status < 400 || status >= 500 || status === 408) {
      scopedReport(["statuses", index], `${status} does not prove that nothing was written.`);
    }
  }
}
