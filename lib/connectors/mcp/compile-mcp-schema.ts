import { Ajv, type Options, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { AJV_OPTIONS } from "@/lib/connectors/http/json-schema/compile-schema";
import type { JsonObject } from "@/lib/shared/json";
import { mapSchema, omitKeywords } from "@/lib/shared/json-schema";
import { createSingleton } from "@/lib/shared/singleton";

/** A pattern in another language's syntax matches everything here. Its server still enforces it. */
function compilePattern(pattern: string): RegExp {
  for (const flags of ["u", ""]) {
    try {
      return new RegExp(pattern, flags);
    } catch {
      // The `u` flag rejects redundant escapes, such as `\_`.
    }
  }
  return /(?:)/;
}

/** JSON Schema treats unknown keywords and formats as annotations, so `strict` is off. */
const OPTIONS: Options = {
  ...AJV_OPTIONS,
  strict: false,
  code: { regExp: Object.assign(compilePattern, { code: "compilePattern" }) },
};

const getDraft7 = createSingleton("ajv mcp draft-07", () => addFormats(new Ajv(OPTIONS)));
const getDraft2019 = createSingleton("ajv mcp 2019-09", () => addFormats(new Ajv2019(OPTIONS)));
const getDraft2020 = createSingleton("ajv mcp 2020-12", () => addFormats(new Ajv2020(OPTIONS)));

/** Ajv gives these annotations a meaning of its own, even with `strict` off. */
function omitAjvKeywords(schema: JsonObject): JsonObject {
  const isNullableValid = schema.nullable === true && schema.type !== undefined;
  return omitKeywords(schema, [
    "$schema",
    "$async",
    "id",
    ...(isNullableValid ? [] : ["nullable"]),
  ]);
}

/** Compiles `schema` in the dialect of its `$schema`, by default 2020-12. Throws if it is invalid. */
export function compileMcpSchema(schema: JsonObject): ValidateFunction {
  const dialect = typeof schema.$schema === "string" ? schema.$schema : "";
  const normalized = mapSchema(schema, omitAjvKeywords);
  if (dialect.includes("draft-0")) return getDraft7().compile(normalized);
  try {
    return (dialect.includes("2019-09") ? getDraft2019() : getDraft2020()).compile(normalized);
  } catch {
    // Servers also send draft-07 tuples under another dialect's name, or under none.
    return getDraft7().compile(normalized);
  }
}
