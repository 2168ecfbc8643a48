import { ERROR_BODY_SCHEMA } from "@/app/_server/http-errors";
import type { RouteMetadata } from "@/app/_server/route-metadata";
import type { AgentTool } from "@/lib/channels/agent/agent-tools";
import { getStudioToolPath } from "@/lib/channels/studio/studio-paths";
import { getSessionCookieName } from "@/lib/platform/auth/session-cookie";
import { STUDIO_SIGNATURE_HEADER } from "@/lib/platform/auth/studio/authenticate-studio";
import type { JsonObject } from "@/lib/shared/json";
import manifest from "@/package.json";
import { describeOperation, describeRequestBody, toJsonSchema } from "./_describe-operation";

/** Each route file's exports, by its path from the project's root. */
export type RouteModules = Record<string, Record<string, unknown>>;

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

function toOpenApiPath(file: string): string {
  return file
    .replace(/^\/app|\/\([^/]+\)|\/route\.ts$/g, "")
    .replace(/\[+(?:\.{3})?(\w+)\]+/g, "{$1}");
}

function buildSecuritySchemes(): JsonObject {
  const header = { type: "apiKey", in: "header" };
  return {
    session: { type: "apiKey", in: "cookie", name: getSessionCookieName() },
    bearerToken: {
      type: "http",
      scheme: "bearer",
      description: "Each route has a setting of its own, such as MCP_TOKEN or METRICS_TOKEN.",
    },
    studioSignature: {
      ...header,
      name: STUDIO_SIGNATURE_HEADER,
      description: "Agent Studio's HMAC.",
    },
    stripeSignature: { ...header, name: "stripe-signature", description: "Stripe's HMAC." },
  };
}

export function describeApi(files: RouteModules): JsonObject & { paths: JsonObject } {
  const paths: Record<string, JsonObject> = {};
  const namedSchemas = new Set([ERROR_BODY_SCHEMA]);
  for (const [file, exported] of Object.entries(files)) {
    const path = toOpenApiPath(file);
    for (const name of METHODS.filter((candidate) => candidate in exported)) {
      const [method, handler] = [name.toLowerCase(), exported[name] as RouteMetadata];
      (paths[path] ??= {})[method] = describeOperation(method, path, handler);
      for (const { json } of Object.values(handler.about.responses ?? {}))
        if (json) namedSchemas.add(json);
    }
  }
  const schemas = [...namedSchemas].map(
    ({ name, schema }) => [name, toJsonSchema(schema, "output")] as const,
  );
  return {
    openapi: "3.1.0",
    info: { title: "Duebook", version: manifest.version, description: manifest.description },
    paths,
    components: { schemas: Object.fromEntries(schemas), securitySchemes: buildSecuritySchemes() },
  };
}

/** One route serves all `tools`, but candidate gets its own path so that it has its own input schema. */
export function describeStudioTools(tools: AgentTool[]): JsonObject {
  return Object.fromEntries(
    tools.map(({ name, title, description, parameters }) => {
      const path = getStudioToolPath(name);
      const post = {
        ...describeOperation("post", path, { access: "credential", about: { summary: title } }),
        description,
        requestBody: describeRequestBody("post", path, parameters),
      };
      return [path, { post }];
    }),
  );
}
