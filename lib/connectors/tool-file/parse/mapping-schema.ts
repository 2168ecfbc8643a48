import { z } from "zod";
import {
  parseJsonPath,
  stripArrayIndexes,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import { isJsonObject, type Json } from "@/lib/shared/json";

const INVALID_PATH_MESSAGE = "Must be a path, such as $.date or $.cars[0].token.";

/** A string schema that fails with `message` if `parse` returns undefined. */
export function createParsedStringSchema<T>(
  parse: (text: string) => T | undefined,
  message: string,
): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const parsed = parse(text);
    if (parsed === undefined) context.addIssue({ code: "custom", message });
    // zod discards the value once there is an issue.
    return parsed as T;
  });
}

export const JsonPathSchema = createParsedStringSchema(parseJsonPath, INVALID_PATH_MESSAGE);

const MappingLeafSchema = z.discriminatedUnion("source", [
  z.strictObject({ source: z.literal("tool-input"), path: JsonPathSchema }),
  z.strictObject({ source: z.literal("session"), path: JsonPathSchema }),
  z.strictObject({
    source: z.literal("dependency"),
    tool: z.string().optional(),
    path: JsonPathSchema,
  }),
  z.strictObject({
    source: z.literal("selection"),
    tool: z.string().optional(),
    path: JsonPathSchema,
  }),
  z.strictObject({ source: z.literal("constant"), value: z.custom<Json>((v) => v !== undefined) }),
  z.strictObject({ source: z.literal("generated"), generator: z.literal("uuid") }),
]);

/** One value and its source. */
export type MappingLeaf = z.infer<typeof MappingLeafSchema>;

export type ValueMapping =
  | MappingLeaf
  | { source: "object"; members: Record<string, ValueMapping> }
  | { source: "list"; items: ValueMapping[] };

const ShorthandMappingSchema = createParsedStringSchema((text): ValueMapping | undefined => {
  const path = parseJsonPath(text);
  return path && { source: "tool-input", path };
}, `${INVALID_PATH_MESSAGE} For fixed text, write { source: constant, value: ... }.`);

const BareLiteralSchema = z.never({
  error: "For a fixed value, write { source: constant, value: ... }.",
});

function selectMappingSchema(value: unknown): z.ZodType<ValueMapping> {
  if (typeof value === "string") return ShorthandMappingSchema;
  if (Array.isArray(value)) return ListMappingSchema;
  if (!isJsonObject(value)) return BareLiteralSchema;
  // `source: $.source` maps a field that happens to be called "source".
  return typeof value.source === "string" && !value.source.startsWith("$")
    ? MappingLeafSchema
    : ObjectMappingSchema;
}

/** Selects the schema from the value, because a union's errors do not identify the intended branch. */
export function createDynamicSchema<T>(
  selectSchema: (value: unknown) => z.ZodType<T>,
): z.ZodType<T> {
  return z.unknown().transform((value, context) => {
    const parsed = selectSchema(value).safeParse(value, {
      reportInput: true,
      error: encodeKnownKeys,
    });
    for (const issue of parsed.error?.issues ?? []) context.addIssue({ ...issue });
    return parsed.data as T;
  });
}

/** Encodes the allowed keys in the message, because a finalized issue has no schema. */
export function encodeKnownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  return Object.keys(issue.inst.shape).join(" ");
}

export const ValueMapping: z.ZodType<ValueMapping> = createDynamicSchema(selectMappingSchema);

export const MappingRecordSchema = z.record(z.string(), ValueMapping);

const ObjectMappingSchema = MappingRecordSchema.transform((members): ValueMapping => ({
  source: "object",
  members,
}));
const ListMappingSchema = z
  .array(ValueMapping)
  .transform((items): ValueMapping => ({ source: "list", items }));

/** A value for one tool input. `key` is the input's name as written in the file. */
export interface InputAssignment<Value> {
  key: string;
  input: JsonPath;
  value: Value;
}

/** A record whose keys name inputs, as `date` or as `$.visit.date`. */
export function createAssignmentsSchema<Value>(
  value: z.ZodType<Value>,
): z.ZodType<InputAssignment<Value>[]> {
  return z.record(z.string(), value).transform((record, context) =>
    Object.entries(record).map(([key, each]) => {
      const input = parseJsonPath(key.startsWith("$") ? key : `$.${key}`) ?? [];
      if (input.length === 0 || stripArrayIndexes(input).length < input.length) {
        const message = "Must name an input, such as date or $.visit.date.";
        context.addIssue({ code: "custom", message, path: [key] });
      }
      return { key, input, value: each };
    }),
  );
}

/** Returns each leaf of `mapping` with its path in the file. */
export function listMappingLeaves(
  mapping: ValueMapping | undefined,
  at: JsonPath = [],
): { leaf: MappingLeaf; at: JsonPath }[] {
  if (mapping === undefined) return [];
  if (mapping.source === "list") {
    return mapping.items.flatMap((item, index) => listMappingLeaves(item, [...at, index]));
  }
  if (mapping.source !== "object") return [{ leaf: mapping, at }];
  return Object.entries(mapping.members).flatMap(([key, each]) =>
    listMappingLeaves(each, [...at, key]),
  );
}
