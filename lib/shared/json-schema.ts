import { isJsonObject, type Json, type JsonObject } from "./json";

/** Keywords of draft-07 to 2020-12 whose value is a subschema or an array of subschemas. */
const SUBSCHEMA_KEYWORDS = new Set([
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"],
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
]);

/** Keywords whose value maps names to subschemas. */
const SCHEMA_MAP_KEYWORDS = new Set([
  ...["properties", "patternProperties", "dependencies", "dependentSchemas"],
  ...["definitions", "$defs"],
]);

/**
 * Returns a copy of `schema` with `transform` applied to every subschema, innermost first.
 * `transform` may mutate its argument. Data (`enum`, `default`) and property names are not visited.
 */
export function mapSchema(
  schema: JsonObject,
  transform: (subschema: JsonObject) => JsonObject,
): JsonObject {
  const mapChild = (child: Json | undefined): Json | undefined =>
    isJsonObject(child) ? mapSchema(child, transform) : child;

  function mapKeyword(keyword: string, value: Json | undefined): Json | undefined {
    if (SUBSCHEMA_KEYWORDS.has(keyword)) {
      return Array.isArray(value) ? value.map((item) => mapChild(item) ?? null) : mapChild(value);
    }
    if (!SCHEMA_MAP_KEYWORDS.has(keyword) || !isJsonObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [name, mapChild(child)]),
    );
  }

  return transform(
    Object.fromEntries(
      Object.entries(schema).map(([keyword, value]) => [keyword, mapKeyword(keyword, value)]),
    ),
  );
}

export function omitKeywords(schema: JsonObject, keywords: string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !keywords.includes(key)));
}
