import { Ajv, type Options, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import type { JsonObject } from "@/lib/shared/json";
import { createSingleton } from "@/lib/shared/singleton";

export const AJV_OPTIONS: Options = {
  allErrors: true,
  // Adds the failing schema, which has the field's title, to each error.
  verbose: true,
  ownProperties: true,
  // Two tools may use the same $id.
  addUsedSchema: false,
  // These two would reject valid schemas. Unknown keywords and formats are still rejected.
  strictTypes: false,
  strictTuples: false,
  allowMatchingProperties: true,
  // In binary, 0.07 is not quite a multiple of 0.01.
  multipleOfPrecision: 8,
  // Schemas copied from OpenAPI have it.
  keywords: ["example"],
  logger: false,
};

const getAjv = createSingleton("ajv", (): Ajv => {
  const instance = new Ajv(AJV_OPTIONS);
  addFormats(instance);
  return instance;
});

/** Keyed by JSON text, because each stored request has its own copy of the schema. */
const validatorCache = new Map<string, ValidateFunction>();

/** Draft-07 with formats. Throws if the schema is not valid. */
export function compileJsonSchema(schema: JsonObject): ValidateFunction {
  // An async validator returns a promise, which is always truthy.
  if (schema.$async) throw new Error('unknown keyword: "$async"');
  return validatorCache.getOrInsertComputed(JSON.stringify(schema), () => getAjv().compile(schema));
}
