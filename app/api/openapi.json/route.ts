// For import.meta.glob, in a checkout that has not been built yet.
/// <reference types="next" />
import { defineRoute, type DefinedRoute } from "@/app/_server/define-route";
import { listAgentTools } from "@/lib/channels/agent/agent-tools";
import { getAccessDenialReason } from "@/lib/platform/auth/access";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { describeApi, describeStudioTools, type RouteModules } from "./_describe-api";

// The bundler discovers the routes, so a new one is documented automatically.
const routeModules = import.meta.glob<RouteModules[string]>(
  ["/app/**/route.ts", "/app/.well-known/**/route.ts", "!**/openapi.json/route.ts"],
  { eager: true },
);

let cachedDocument: ReturnType<typeof describeApi> | undefined;

export const GET: DefinedRoute = defineRoute(
  { access: "public", about: { summary: "Read this description" } },
  async ({ app, actor, context }) => {
    cachedDocument ??= describeApi({ ...routeModules, "/app/api/openapi.json/route.ts": { GET } });
    // The tools are specific to the installation, so only staff see them.
    if (getAccessDenialReason("staff", actor, false)) return { json: cachedDocument };
    const tools = describeStudioTools(listAgentTools(app.catalog, await getSettings(context)));
    return { json: { ...cachedDocument, paths: { ...cachedDocument.paths, ...tools } } };
  },
);
