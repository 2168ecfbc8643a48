import type { z } from "zod";
import { getValueAtPath, type JsonPath } from "@/lib/connectors/http/json-schema/json-path";
import { isJsonObject, type Json } from "@/lib/shared/json";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import type { DiagnosticReporter } from "./diagnostic";
import { encodeKnownKeys } from "./mapping-schema";
import { formatNameSuggestion } from "./suggest-name";

/** An entry of a top-level list. `id` is set even if `spec` failed to parse. */
export interface ParsedListEntry<Spec> {
  id?: string;
  spec?: Spec;
}

const TYPE_DESCRIPTIONS: NodeJS.Dict<string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

function formatEnumError(values: readonly unknown[]): string {
  return `Must be ${formatDisjunction(values.filter((value) => value !== undefined).map(String))}.`;
}

function describeIssue(issue: z.core.$ZodIssue, value: Json | undefined): string {
  if (value === undefined) return "Is required.";
  if (issue.code === "invalid_value") return formatEnumError(issue.values);
  if (issue.code === "invalid_union" && "options" in issue)
    return formatEnumError(issue.options ?? []);
  // A custom message is more specific than the expected type.
  const kind = issue.code === "invalid_type" && TYPE_DESCRIPTIONS[issue.expected];
  return kind && issue.message.startsWith("Invalid") ? `Must be ${kind}.` : issue.message;
}

/**
 * Parses `data` and reports its issues. Unknown keys are reported and deleted, so that a typo does
 * not skip the validation that needs a parsed value.
 */
export function parseWithSchema<T>(
  shape: z.ZodType<T>,
  data: unknown,
  report: DiagnosticReporter,
): T | undefined {
  const parsed = shape.safeParse(data, { error: encodeKnownKeys });
  if (parsed.success) return parsed.data;
  let hasDropped = false;
  for (const issue of parsed.error.issues) {
    const path = issue.path as JsonPath;
    const value = getValueAtPath(data as Json, path);
    if (issue.code !== "unrecognized_keys") {
      report(path, describeIssue(issue, value));
      continue;
    }
    for (const key of issue.keys) {
      report([...path, key], `Unknown key.${formatNameSuggestion(key, issue.message.split(" "))}`);
      if (isJsonObject(value)) hasDropped = Reflect.deleteProperty(value, key);
    }
  }
  return hasDropped ? shape.safeParse(data).data : undefined;
}
