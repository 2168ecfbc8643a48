import type { AuthSpec } from "@/lib/connectors/http/external-tool";
import { readApiKey } from "@/lib/connectors/http/resolve-credential";
import { Config } from "@/lib/platform/config/config";
import { getVariablePrefix } from "@/lib/platform/config/vercel";
import type { DiagnosticReporter } from "../parse/diagnostic";

const AUTH_ENV_PATH = ["auth", "env"];

/** An unset key goes to `reportUnset`, because a file can be validated without its secrets. */
export function validateApiKey(
  auth: AuthSpec,
  env: NodeJS.Dict<string>,
  report: DiagnosticReporter,
  reportUnset: DiagnosticReporter,
): void {
  if (auth.type !== "api-key") return;
  if (Object.hasOwn(Config.shape, auth.env)) {
    report(
      AUTH_ENV_PATH,
      `${auth.env} is one of Duebook's own settings, and is never sent anywhere.`,
    );
  } else if (readApiKey(env, auth.env) === undefined) {
    reportUnset(
      AUTH_ENV_PATH,
      `${getVariablePrefix(env)}${auth.env} must be set to the key, as one line of ASCII, for Duebook to start.`,
    );
  }
}
