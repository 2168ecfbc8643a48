import { z } from "zod";
import { ERROR_BODY_SCHEMA } from "@/app/_server/http-errors";
import type { ResponseDoc, RouteMetadata } from "@/app/_server/route-metadata";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";

const ACCESS_DESCRIPTIONS = {
  public: "Anyone may call it.",
  demo: "It exists in the demo only.",
  signed_in: "For anyone who is signed in.",
  customer: "For anyone who is signed in and has finished their profile.",
  billing: "For a customer, or for the session that a bill link opens.",
  provider: "A provider, support or an owner.",
  staff: "For support staff and owners.",
  owner: "For owners.",
  credential: "For another server.",
} satisfies Record<RouteMetadata["access"], string>;

export function toJsonSchema(schema: z.ZodType, io: "input" | "output"): JsonObject {
  const converted = z.toJSONSchema(schema, {
    io,
    // Constraints that JSON Schema cannot express are omitted. The route still enforces them.
    unrepresentable: "any",
    // zod marks a field with `.catch` as required, although it may be omitted.
    override({ zodSchema, jsonSchema }) {
      if (io === "output" || !(zodSchema instanceof z.ZodObject)) return;
      const shape = zodSchema.shape as Record<string, z.ZodType>;
      jsonSchema.required &&= jsonSchema.required.filter(
        (name) => !z.object({ field: shape[name] }).safeParse({}).success,
      );
    },
  }) as JsonObject;
  return { ...converted, $schema: undefined };
}

function toJsonContent(schema: JsonObject): JsonObject {
  return { "application/json": { schema } };
}

/** Rebases response `$ref` in `schema`, because "#" would resolve to the OpenAPI document's root. */
export function describeRequestBody(method: string, path: string, schema: JsonObject): JsonObject {
  const segments = ["paths", path, method, "requestBody", "content", "application/json", "schema"];
  const root = `#/${segments.map((segment) => encodeURIComponent(segment.replaceAll("/", "~1"))).join("/")}`;
  const rebased = JSON.stringify(schema, (key, value: unknown) =>
    key === "$ref" && typeof value === "string" ? value.replace(/^#(?=\/|$)/, root) : value,
  );
  return { required: true, content: toJsonContent(JSON.parse(rebased) as JsonObject) };
}

function getSecurityRequirements(path: string, access: RouteMetadata["access"]): JsonObject[] {
  if (access === "public" || access === "demo") return [];
  if (access !== "credential") return [{ session: [] }];
  if (path.startsWith("/api/studio/")) return [{ studioSignature: [] }];
  return [path.startsWith("/api/stripe/") ? { stripeSignature: [] } : { bearerToken: [] }];
}

function describePathParameters(path: string): JsonObject[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
}

function describeQueryParameters({ properties, required }: JsonObject): JsonObject[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: Array.isArray(required) && required.includes(name),
    schema,
  }));
}

function describeResponse({ description, json, mediaType }: ResponseDoc): JsonObject {
  if (!json) return { description, content: mediaType ? { [mediaType]: {} } : undefined };
  return { description, content: toJsonContent({ $ref: `#/components/schemas/${json.name}` }) };
}

const DEFAULT_RESPONSES = {
  "2XX": { description: "Done." },
  "3XX": { description: "Go on to a page." },
};
const ERROR_RESPONSE = { description: "Refused, or failed.", json: ERROR_BODY_SCHEMA };

export function describeOperation(
  method: string,
  path: string,
  { access, about }: RouteMetadata,
): JsonObject {
  const input = about.input && toJsonSchema(about.input, "input");
  const [query, body] = method === "get" ? [input] : [undefined, input];
  const responses = Object.entries<ResponseDoc>({
    ...(about.responses ?? DEFAULT_RESPONSES),
    default: ERROR_RESPONSE,
  });
  const pathWords = path.replace(/^\/api/, "").match(/\w+/g) ?? [];
  return {
    operationId: [method, ...pathWords].join("_"),
    tags: [pathWords.slice(0, pathWords[0] === "staff" ? 2 : 1).join(" ")],
    summary: about.summary,
    description: ACCESS_DESCRIPTIONS[access],
    "x-access": access,
    security: getSecurityRequirements(path, access),
    parameters: [...describePathParameters(path), ...describeQueryParameters(query ?? {})],
    requestBody: body && describeRequestBody(method, path, body),
    responses: Object.fromEntries(
      responses.map(([status, response]) => [status, describeResponse(response)]),
    ),
  };
}
