import path from "node:path";
import { hasOwner } from "@/lib/platform/auth/sign-in/first-owner";
import { parseConfig, type Config } from "@/lib/platform/config/config";
import { SetupError } from "@/lib/platform/config/environment";
import { getVariablePrefix, isOnVercel, isVercelProduction } from "@/lib/platform/config/vercel";
import { connectDatabase } from "@/lib/platform/db/client";
import { getConnectionTarget } from "@/lib/platform/db/connection-target";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { validateToolFileAtPath } from "./preflight-tool-file";

/**
 * Validates the configuration while the previous deployment is still serving, and migrates the
 * production database. Returns messages for the build log.
 */
export async function prepareDeployment(env: NodeJS.Dict<string>): Promise<string[]> {
  if (!isOnVercel(env)) {
    throw new SetupError(
      "VERCEL is not set. In the project's settings, enable access to system environment variables.",
    );
  }
  const config = parseConfig(env);
  const notes = config.TOOLS_FILE ? validateBundledToolFile(config.TOOLS_FILE, env) : [];
  if (!isVercelProduction(env))
    return [...notes, "This is not production, so nothing was migrated."];

  if (!config.CRON_SECRET) {
    throw new SetupError(
      "CRON_SECRET: must be set, or the cron cannot send reminders or take payments: try `openssl rand -hex 32`",
    );
  }
  const applied = await applyMigrations(getConnectionTarget(config));
  await assertOwnerCanSignIn(config);
  return [...notes, ...applied.map((name) => `Applied ${name}`), "The database is up to date."];
}

function validateBundledToolFile(file: string, env: NodeJS.Dict<string>): string[] {
  // next.config.js uses the path as a glob.
  if (path.isAbsolute(file) || file.split("/").includes("..") || /[*?[\]{}()!\\]/.test(file)) {
    throw new SetupError(
      `${getVariablePrefix(env)}TOOLS_FILE: must be a plain path within the repository, such as tools.yml`,
    );
  }
  return validateToolFileAtPath(file, env);
}

/** Vercel has no terminal in which to print the first owner's link. */
async function assertOwnerCanSignIn(config: Config): Promise<void> {
  const missing = (["OWNER_EMAIL", "SMTP_URL"] as const).filter((name) => !config[name]);
  if (missing.length === 0) return;
  const db = connectDatabase(getConnectionTarget(config), 1);
  if (await hasOwner(db).finally(() => db.$disconnect())) return;
  throw new SetupError(
    `${missing.join(" and ")}: must be set, or nobody could sign in. There is no owner yet, and the first is sent a code by mail.`,
  );
}
