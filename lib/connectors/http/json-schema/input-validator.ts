import type { ErrorObject, ValidateFunction } from "ajv";
import type { InputIssue } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import { compileJsonSchema } from "./compile-schema";
import { findSubschemas } from "./find-subschemas";
import { toJsonPointer, type JsonPath } from "./json-path";

const MAX_ISSUES = 50;

const TYPE_DESCRIPTIONS: NodeJS.Dict<string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "yes or no",
  array: "a list",
  date: "a real date, such as 2030-01-31",
  time: "a time with its zone, such as 14:30:00Z",
  "date-time": "a date and time with its zone, such as 2030-01-31T14:30:00Z",
  email: "an email address",
  uri: "a web address",
  url: "a web address",
};

const formatLimit = (count: unknown, noun: string): string =>
  `${String(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Completes a sentence that starts with the field's title. */
function describeSchemaViolation({ keyword, schema: rule }: ErrorObject): string {
  const limit = String(rule);
  switch (keyword) {
    case "required":
    case "dependencies":
    case "dependentRequired":
      return "is needed";
    case "type":
    case "format": {
      const kinds = [rule].flat().flatMap((name) => TYPE_DESCRIPTIONS[String(name)] ?? []);
      return kinds.length > 0
        ? `must be ${formatDisjunction(kinds)}`
        : "isn't in the form that we need";
    }
    case "enum":
    case "const":
      return `must be ${formatDisjunction([rule].flat().map((value) => JSON.stringify(value)))}`;
    case "minLength":
      return rule === 1 ? "can't be empty" : `must have at least ${formatLimit(rule, "character")}`;
    case "maxLength":
      return `can have at most ${formatLimit(rule, "character")}`;
    case "minItems":
      return `must have at least ${formatLimit(rule, "item")}`;
    case "maxItems":
      return `can have at most ${formatLimit(rule, "item")}`;
    case "uniqueItems":
      return "can't have the same item twice";
    case "minimum":
      return `must be ${limit} or more`;
    case "maximum":
      return `must be ${limit} or less`;
    case "exclusiveMinimum":
      return `must be more than ${limit}`;
    case "exclusiveMaximum":
      return `must be less than ${limit}`;
    case "formatMinimum":
      return `can't be before ${limit}`;
    case "formatMaximum":
      return `can't be after ${limit}`;
    case "multipleOf":
      return `must be a multiple of ${limit}`;
    default:
      return "isn't in the form that we need";
  }
}

/** Returns the form label of the input at `path`. */
export function getInputTitle(schema: JsonObject, path: JsonPath): string {
  const titles = findSubschemas(schema, path).map(({ title }) => title);
  return titles.find((title) => typeof title === "string") ?? formatKeyAsLabel(String(path.at(-1)));
}

function toInputIssue(schema: JsonObject, error: ErrorObject): InputIssue {
  const {
    missingProperty,
    unevaluatedProperty,
    additionalProperty = unevaluatedProperty,
  } = error.params as NodeJS.Dict<string>;
  const steps = error.instancePath.split("/").slice(1);
  const path: JsonPath = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  if (additionalProperty !== undefined) {
    const name = additionalProperty.slice(0, 50);
    const message = `There is no input called "${name}".`;
    return { pointer: toJsonPointer([...path, name]), message, missing: false };
  }
  if (missingProperty !== undefined) path.push(missingProperty);
  // A form has one field per array, so an item's error is reported on the array.
  const arrayIndexDepth = path.findIndex((step) => /^\d+$/.test(String(step)));
  const field = arrayIndexDepth > 0 ? path.slice(0, arrayIndexDepth) : path;
  const title = getInputTitle(schema, field);
  const subject = field === path ? `"${title}"` : `An item of "${title}"`;
  const missing = missingProperty !== undefined && field === path;
  const predicate = missingProperty && !missing ? "is incomplete" : describeSchemaViolation(error);
  const message =
    field.length === 0
      ? "Some details are missing, or don't go together."
      : `${subject} ${predicate}.`;
  return { pointer: toJsonPointer(field), message, missing };
}

/** Replaces the issue for a missing object with one for each of its required fields. */
function expandMissingObjectIssue(
  schema: JsonObject,
  issue: InputIssue,
  path: JsonPath,
): InputIssue[] {
  const names = findSubschemas(schema, path)[0]?.required;
  if (!issue.missing || !Array.isArray(names) || names.length === 0) return [issue];
  return names.flatMap((name) => {
    const error = {
      keyword: "required",
      instancePath: issue.pointer,
      schemaPath: "",
      params: { missingProperty: name },
    };
    return expandMissingObjectIssue(schema, toInputIssue(schema, error), [...path, name as string]);
  });
}

/** Returns a validator that reports at most one customer-facing issue per field. */
export function createInputValidator(
  schema: JsonObject,
  validate: ValidateFunction = compileJsonSchema(schema),
): (input: JsonObject) => InputIssue[] {
  return (input) => {
    if (validate(input)) return [];
    // Skips errors inside one `anyOf` or `oneOf` branch, and `if`, which repeats its branch's
    // errors.
    const errors = (validate.errors ?? []).filter(
      ({ keyword, schemaPath }) => keyword !== "if" && !/\/(anyOf|oneOf)\/\d+\//.test(schemaPath),
    );
    const issues = new Map<string, InputIssue>();
    for (const error of errors) {
      const issue = toInputIssue(schema, error);
      for (const each of expandMissingObjectIssue(
        schema,
        issue,
        issue.pointer.split("/").slice(1),
      )) {
        if (!issues.has(each.pointer)) issues.set(each.pointer, each);
      }
      if (issues.size >= MAX_ISSUES) break;
    }
    return [...issues.values()];
  };
}
