import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { mapSchema, omitKeywords } from "@/lib/shared/json-schema";

/** Escapes that JavaScript, Python and RE2 all accept. */
const PORTABLE_ESCAPE = /\\(?:[dDwWsSbBfnrtv]|x[\da-fA-F]{2}|[^a-zA-Z\d])/g;

/** Any other escape (`\p{L}`, `\1`), lookaround, a named group, or an empty character class. */
const NON_PORTABLE_SYNTAX = /\\|\(\?(?!:)|\[\^?\]/;

/** OpenAI or Anthropic rejects each of these at the root of a tool's schema. */
const UNSUPPORTED_ROOT_KEYWORDS = ["allOf", "anyOf", "oneOf", "not", "enum", "const"];

function isPortablePattern(pattern: string): boolean {
  return !NON_PORTABLE_SYNTAX.test(pattern.replace(PORTABLE_ESCAPE, "_"));
}

/** OpenAI requires every array schema to have `items`, as a single schema. */
function flattenTuple(schema: JsonObject): JsonObject {
  const { prefixItems, items, additionalItems } = schema;
  const [positions, rest] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  if (!Array.isArray(positions) || positions.length === 0) {
    const isArray = [schema.type].flat().includes("array");
    return isArray && !isJsonObject(items) ? { ...schema, items: {} } : schema;
  }
  const order = `The items are, in order: ${JSON.stringify(positions)}`;
  return {
    ...omitKeywords(schema, ["prefixItems", "additionalItems"]),
    items: { anyOf: isJsonObject(rest) ? [...positions, rest] : positions },
    description: typeof schema.description === "string" ? `${schema.description} ${order}` : order,
  };
}

function toPortableSubschema(schema: JsonObject): JsonObject {
  const { pattern, patternProperties } = schema;
  const omitted = ["$schema", "propertyNames"];
  if (typeof pattern === "string" && !isPortablePattern(pattern)) omitted.push("pattern");
  if (isJsonObject(patternProperties) && !Object.keys(patternProperties).every(isPortablePattern)) {
    omitted.push("patternProperties", "additionalProperties");
  }
  return flattenTuple(omitKeywords(schema, omitted));
}

/**
 * Removes the constructs for which a model vendor rejects the whole request. The runtime still
 * validates arguments against the tool's original schema.
 */
export function toPortableSchema(schema: JsonObject): JsonObject {
  return mapSchema(omitKeywords(schema, UNSUPPORTED_ROOT_KEYWORDS), toPortableSubschema);
}
