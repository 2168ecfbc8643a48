import pointers from "jsonpointer";
import type { JsonObject } from "@/lib/shared/json";
import { createErrorWithReason, type RuntimeError } from "../errors";
import { listDependencyOwnedPointers, type InputIssue, type JsonPointer, type Tool } from "./tool";

export function hasValueAtPointer(input: JsonObject, pointer: JsonPointer): boolean {
  return pointers.get(input, pointer) !== undefined;
}

export function createInputError(issues: Omit<InputIssue, "missing">[]): RuntimeError {
  const problems = issues.map(({ pointer, message }) => ({ pointer, message }));
  const reason = [...new Set(problems.map(({ message }) => message))].join(" ");
  return createErrorWithReason("INPUT_SCHEMA_VIOLATION", reason, { problems });
}

/** Returns an error if `input` sets a value that a dependency owns, such as a slot token. */
export function rejectDependencyOwnedInput(tool: Tool, input: JsonObject): RuntimeError | null {
  const suppliedPointers = listDependencyOwnedPointers(tool).filter((pointer) =>
    hasValueAtPointer(input, pointer),
  );
  if (suppliedPointers.length === 0) return null;
  return createInputError(
    suppliedPointers.map((pointer) => ({
      pointer,
      message: `"${pointer.slice(1)}" is set by choosing from a list, and cannot be sent.`,
    })),
  );
}

/** Validates the user's part of the input, before any dependency runs. */
export function listUserInputIssues(tool: Tool, input: JsonObject): InputIssue[] {
  const ownedPointers = listDependencyOwnedPointers(tool);
  // A missing value is not an issue if a dependency supplies it or one of its members.
  const isSuppliedByDependency = ({ pointer, missing }: InputIssue): boolean =>
    missing && ownedPointers.some((owned) => owned === pointer || owned.startsWith(`${pointer}/`));
  return tool.checkInput(input).filter((issue) => !isSuppliedByDependency(issue));
}
