import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { listDependencyOwnedPointers, type JsonPointer, type Tool } from "./tool";

/** An input that the user provides. */
export interface ToolInputField {
  pointer: JsonPointer;
  /** Its part of the tool's JSON Schema. */
  schema: JsonObject;
  required: boolean;
}

function flattenSchemaFields(
  schema: JsonObject,
  pointer: JsonPointer,
  required: boolean,
): ToolInputField[] {
  if (!isJsonObject(schema.properties)) return pointer ? [{ pointer, schema, required }] : [];
  const names = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties).flatMap(([name, member]) =>
    flattenSchemaFields(
      isJsonObject(member) ? member : {},
      `${pointer}/${name}`,
      required && names.includes(name),
    ),
  );
}

export function isPointerWithin(pointer: JsonPointer, parent: JsonPointer): boolean {
  return pointer === parent || pointer.startsWith(`${parent}/`);
}

/** The inputs that no dependency owns, with nested objects flattened. */
export function listInputFields(tool: Tool): ToolInputField[] {
  const ownedPointers = listDependencyOwnedPointers(tool);
  return flattenSchemaFields(tool.inputSchema, "", true).filter(
    ({ pointer }) => !ownedPointers.some((parent) => isPointerWithin(pointer, parent)),
  );
}
