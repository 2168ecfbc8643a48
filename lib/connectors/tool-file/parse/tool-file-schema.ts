import { z } from "zod";
import { CONFIRMATION_TTL_MS, TOOL_ID_PATTERN } from "@/lib/connectors/http/external-tool";
import { parseJsonPath, stripArrayIndexes } from "@/lib/connectors/http/json-schema/json-path";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import {
  createAssignmentsSchema,
  createDynamicSchema,
  createParsedStringSchema,
  JsonPathSchema,
  MappingRecordSchema,
  ValueMapping,
} from "./mapping-schema";

const MEBIBYTE = 1024 * 1024;

function createIntegerSchema(min: number, max: number): z.ZodInt {
  const error = `Must be a whole number from ${min} to ${max}.`;
  return z.int({ error }).min(min, error).max(max, error);
}

export const NonEmptyTextSchema = z.string().trim().min(1, "Must not be empty.");
const CountSchema = createIntegerSchema(1, 1_000_000_000);
const DurationSchema = createIntegerSchema(1, 365 * DAY_MS);
const JsonSchemaSchema = z.custom<JsonObject>(isJsonObject, "Must be a JSON Schema.");

/** An AGENTO router setting: not validated, and listed in a start-up warning. */
const IgnoredSettingSchema = z.unknown().optional();

const SelectionSchema = z
  .strictObject({
    items_path: JsonPathSchema.optional(),
    id_path: JsonPathSchema,
    label_path: JsonPathSchema,
    facts: z.record(z.string(), JsonPathSchema).default({}),
    id_sensitive: z.boolean().optional(),
    match: z.strictObject({ input_path: JsonPathSchema, item_path: JsonPathSchema }).optional(),
  })
  .transform((selection) => ({
    ...selection,
    // Ids such as order numbers are public by default. One named "token" or "secret" is not.
    id_sensitive: selection.id_sensitive ?? /token|secret/i.test(String(selection.id_path.at(-1))),
  }));

const DependencySchema = z.strictObject({
  tool: NonEmptyTextSchema,
  when: z.enum(["always", "missing"]).default("always"),
  arguments: createAssignmentsSchema(ValueMapping).default([]),
  select: SelectionSchema.optional(),
  map: createAssignmentsSchema(JsonPathSchema).default([]),
  ttl_ms: DurationSchema.default(MINUTE_MS),
});

const AuthSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("none").default("none") }),
  z.strictObject({
    type: z.literal("api-key"),
    env: z.string().regex(/^[A-Za-z_]\w*$/, "Must be the name of an environment variable."),
    header: z.string().default("X-API-Key"),
  }),
  z.strictObject({ type: z.literal("session") }),
]);

export const RequestSpecSchema = z.strictObject({
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"])),
  url: NonEmptyTextSchema,
  map: z
    .strictObject({
      path: MappingRecordSchema.default({}),
      query: MappingRecordSchema.default({}),
      headers: MappingRecordSchema.default({}),
      body: ValueMapping.optional(),
    })
    .prefault({}),
  timeout_ms: createIntegerSchema(1, 2 * MINUTE_MS).default(8 * SECOND_MS),
  max_response_bytes: createIntegerSchema(1, 16 * MEBIBYTE).default(MEBIBYTE),
  allow_insecure_http: z.boolean().default(false),
  auth: AuthSchema.default({ type: "none" }),
  idempotency: z
    .strictObject({
      header: z.string().default("Idempotency-Key"),
      source: z.literal("generated").default("generated"),
    })
    .optional(),
  retry: z
    .strictObject({
      attempts: createIntegerSchema(1, 5).default(1),
      backoff_ms: createIntegerSchema(0, MINUTE_MS).default(500),
      multiplier: z.number().min(1, "Must be at least 1.").default(2),
      jitter: z.boolean().default(false),
      idempotent: z.boolean().default(false),
    })
    .prefault({}),
  circuit_breaker: z
    .strictObject({
      threshold: CountSchema.default(5),
      reset_ms: DurationSchema.default(30 * SECOND_MS),
    })
    .prefault({}),
});

const BehaviorSchema = z.strictObject({
  effect: z.enum(["read-only", "side-effect", "destructive"]).optional(),
  confirmation: z
    .strictObject({
      required: z.boolean().optional(),
      ttl_ms: DurationSchema.default(CONFIRMATION_TTL_MS),
      preview: MappingRecordSchema.optional(),
    })
    .prefault({}),
  recovery: z
    .strictObject({
      refresh_dependency: NonEmptyTextSchema,
      statuses: z.array(createIntegerSchema(100, 599)).default([409, 410]),
    })
    .optional(),
});

const PublishedReferenceSchema = z.strictObject({
  name: NonEmptyTextSchema,
  path: JsonPathSchema,
  ttl_ms: DurationSchema.default(10 * MINUTE_MS),
});

/** A plain name is redacted at any depth, and a path only at that location. */
const PrivateFieldSchema = createParsedStringSchema((text): string | string[] | undefined => {
  if (/^[^$.[\]]+$/.test(text)) return text;
  const path = parseJsonPath((text.startsWith("$") ? text : `$.${text}`).replace(/\[\*?\]/g, ""));
  return path && stripArrayIndexes(path);
}, "Must be a field's name, or a path such as $.cars[*].token.");

const KeywordWeightsSchema = z.record(z.string(), z.number());
const KeywordListSchema = z
  .array(NonEmptyTextSchema)
  .transform((words) => Object.fromEntries(words.map((w) => [w, 1])));

export const ToolSpecSchema = z.strictObject({
  id: z
    .string()
    .regex(TOOL_ID_PATTERN, "Must be a letter, then up to 63 letters, digits, _, - or ."),
  tool: z.strictObject({
    title: NonEmptyTextSchema.optional(),
    description: NonEmptyTextSchema.optional(),
    input_schema: JsonSchemaSchema.default({ type: "object", properties: {} }),
  }),
  trigger_hints: z.array(NonEmptyTextSchema).default([]),
  keywords: createDynamicSchema((value) =>
    Array.isArray(value) ? KeywordListSchema : KeywordWeightsSchema,
  ).default({}),
  instructions: IgnoredSettingSchema,
  request: RequestSpecSchema,
  behavior: BehaviorSchema.prefault({}),
  depends_on: z.array(DependencySchema).default([]),
  selection: SelectionSchema.optional(),
  navigates_to: z
    .strictObject({
      tool: NonEmptyTextSchema,
      arguments: createAssignmentsSchema(ValueMapping).default([]),
      map: createAssignmentsSchema(JsonPathSchema).default([]),
    })
    .optional(),
  references: z
    .strictObject({
      publish: createDynamicSchema((value) =>
        Array.isArray(value)
          ? z.array(PublishedReferenceSchema)
          : PublishedReferenceSchema.transform((one) => [one]),
      ).default([]),
      consume: createAssignmentsSchema(NonEmptyTextSchema).default([]),
    })
    .prefault({}),
  response: z
    .strictObject({
      output_schema: JsonSchemaSchema.optional(),
      items_path: JsonPathSchema.optional(),
      private_fields: z.array(PrivateFieldSchema).default([]),
      model_view: IgnoredSettingSchema,
      instructions: IgnoredSettingSchema,
    })
    .prefault({}),
  reconcile: z
    .strictObject({
      lookup: z.strictObject({ url: NonEmptyTextSchema }).optional(),
      settle_ms: createIntegerSchema(0, 365 * DAY_MS).optional(),
      resend_within_ms: DurationSchema.optional(),
    })
    .optional(),
});

/** List entries are parsed separately, so that an error in one does not hide errors in others. */
export const ToolFileSchema = z.strictObject({
  version: z.custom((value) => value === 2 || value === "2", 'Must be "2".'),
  session: z
    .strictObject({
      ttl_ms: DurationSchema.optional(),
      max_steps: CountSchema.optional(),
      max_history_messages: createIntegerSchema(0, 10_000).optional(),
      max_sessions: IgnoredSettingSchema,
    })
    .prefault({}),
  rate_limits: z
    .strictObject({
      window_ms: DurationSchema.optional(),
      messages: CountSchema.optional(),
      tool_calls: CountSchema.optional(),
      ai_calls: createIntegerSchema(0, 1_000_000_000).optional(),
      messages_per_session: CountSchema.optional(),
    })
    .prefault({}),
  assistant: IgnoredSettingSchema,
  routing: IgnoredSettingSchema,
  models: IgnoredSettingSchema,
  tools: z.array(z.unknown()).default([]),
  situations: z.array(z.unknown()).default([]),
  mcp_servers: z.array(z.unknown()).default([]),
});

export type ToolFileSpec = z.infer<typeof ToolFileSchema>;
export type ToolSpec = z.infer<typeof ToolSpecSchema>;
export type DependencySpec = z.infer<typeof DependencySchema>;
export type SelectionSpec = z.infer<typeof SelectionSchema>;
