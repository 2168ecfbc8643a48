import pointers from "jsonpointer";
import { isJsonObject, type Json, type JsonObject } from "@/lib/shared/json";
import { getValueAtPath, type JsonPath } from "./json-path";

/** Returns `schema` and the schemas reachable through `$ref`, combinators and conditionals. */
function flattenSubschemas(
  root: JsonObject,
  schema: Json | undefined,
  seen = new Set<Json>(),
): JsonObject[] {
  if (!isJsonObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const { $ref, allOf, anyOf, oneOf, then, else: otherwise } = schema;
  const isLocal = typeof $ref === "string" && $ref.startsWith("#/");
  const target = isLocal ? (pointers.get(root, $ref.slice(1)) as Json | undefined) : undefined;
  const parts = [target, allOf, anyOf, oneOf, then, otherwise].flat();
  return [schema, ...parts.flatMap((part) => flattenSubschemas(root, part, seen))];
}

function getMemberSchema(schema: JsonObject, step: JsonPath[number]): Json | undefined {
  if (typeof step === "string") return getValueAtPath(schema, ["properties", step]);
  return Array.isArray(schema.items) ? schema.items[step] : schema.items;
}

/** Returns the subschemas that describe the value at `path`; empty if `path` is undeclared. */
export function findSubschemas(root: JsonObject, path: JsonPath): JsonObject[] {
  let parts = flattenSubschemas(root, root);
  for (const [depth, step] of path.entries()) {
    // A nested object or array without `properties` or `items` accepts any member.
    const isOpen = (part: JsonObject): boolean =>
      depth > 0 &&
      !part.properties &&
      !part.items &&
      (part.type === "object" || part.type === "array" || Object.keys(part).length === 0);
    parts = parts.flatMap((part) => {
      const member = getMemberSchema(part, step);
      return member === true || isOpen(part) ? [{}] : flattenSubschemas(root, member);
    });
  }
  return parts;
}

export function listSchemaPropertyNames(root: JsonObject, path: JsonPath): string[] {
  return findSubschemas(root, path).flatMap(({ properties }) =>
    isJsonObject(properties) ? Object.keys(properties) : [],
  );
}
