import { getVariablePrefix } from "@/lib/platform/config/vercel";

export const WEBHOOK_SECRET_VARIABLE = "STUDIO_WEBHOOK_SECRET";

/** The environment variable for a tool's secret. Tool ids vary, so `Environment` omits these. */
export function getSigningSecretVariable(toolId: string): string {
  return `STUDIO_SIGNING_SECRET_${toolId.toUpperCase().replace(/\W/g, "_")}`;
}

/** Empty if `variableName` is unset, and two during a rotation. The demo has a fallback secret. */
export function listStudioSecrets(env: NodeJS.Dict<string>, variableName: string): string[] {
  const fallback = env.DUEBOOK_DEMO === "true" ? env.DUEBOOK_DEMO_STUDIO_SECRET : undefined;
  return (env[getVariablePrefix(env) + variableName]?.trim() || (fallback ?? ""))
    .split(",")
    .map((secret) => secret.trim())
    .filter(Boolean);
}
