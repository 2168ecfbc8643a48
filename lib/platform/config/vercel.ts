import { Environment, SetupError } from "./environment";

type EnvironmentVariables = NodeJS.Dict<string>;

/**
 * On Vercel, processes are suspended between requests, run concurrently and have no persistent
 * disk.
 */
export function isOnVercel(env: EnvironmentVariables = process.env): boolean {
  return Boolean(env.VERCEL);
}

export function isVercelProduction(env: EnvironmentVariables): boolean {
  return env.VERCEL_ENV === "production";
}

/**
 * Vercel variables often apply to every environment, which would give any branch the production
 * database and Stripe key. Non-production deployments therefore read prefixed names.
 */
export function getVariablePrefix(env: EnvironmentVariables): string {
  return isOnVercel(env) && !isVercelProduction(env) ? "PREVIEW_" : "";
}

/** Applies the prefix and the defaults that the launcher supplies on other hosts. */
export function resolveVercelVariables(env: EnvironmentVariables): EnvironmentVariables {
  const prefix = getVariablePrefix(env);
  const settings: EnvironmentVariables = Object.fromEntries(
    Object.keys(Environment.shape).map((name) => [name, env[prefix + name]?.trim()]),
  );
  if (!settings.DATABASE_URL) {
    const reason = prefix
      ? "a preview never uses production's settings. Give it a database of its own"
      : "Vercel has no disk for the embedded database. Give it a PostgreSQL database";
    throw new SetupError(
      `${prefix}DATABASE_URL: must be set, because ${reason} in the project's environment variables, and deploy again.`,
    );
  }
  const host = isVercelProduction(env)
    ? env.VERCEL_PROJECT_PRODUCTION_URL
    : (env.VERCEL_BRANCH_URL ?? env.VERCEL_URL);
  if (!settings.AUTH_URL && host) {
    // A preview's database may be a copy, whose saved public origin is production's.
    return { ...settings, AUTH_URL: `https://${host}`, DUEBOOK_URL_IS_DEFAULT: String(!prefix) };
  }
  return { ...settings, DUEBOOK_URL_IS_DEFAULT: env.DUEBOOK_URL_IS_DEFAULT };
}
