import path from "node:path";
import { Config } from "@/lib/platform/config/config";
import { parseEnvironment, type Environment } from "@/lib/platform/config/environment";
import type { Database } from "@/lib/platform/db/client";
import { assertPortAvailable } from "./assert-port-available";
import type { InstallationKind } from "./data-directory";
import { loadAuthSecret } from "./load-auth-secret";
import { openDatabase } from "./open-database";
import { toEnvironmentVariables } from "./to-environment-variables";

/** Supplies defaults for unset variables, then opens and migrates the database. */
export async function prepareInstallation(
  cleanup: AsyncDisposableStack,
  environment: Environment,
  installation: InstallationKind,
): Promise<{ config: Config; db: Database }> {
  const { PORT, HOST, DATA_DIR, TOOLS_FILE } = environment;
  if (TOOLS_FILE) {
    // Imported lazily, or the launcher would keep every tool's dependencies in memory.
    const { validateToolFileAtPath } = await import("./preflight-tool-file");
    for (const note of validateToolFileAtPath(TOOLS_FILE, process.env)) console.log(note);
  }
  await assertPortAvailable(PORT, HOST);
  const { url, db } = await openDatabase(cleanup, environment, installation);
  const variables = toEnvironmentVariables({
    ...environment,
    DATA_DIR: path.resolve(DATA_DIR),
    // The web server has a different working directory.
    TOOLS_FILE: TOOLS_FILE && path.resolve(TOOLS_FILE),
    DATABASE_URL: url,
    AUTH_URL: environment.AUTH_URL ?? `http://localhost:${PORT}`,
    DUEBOOK_URL_IS_DEFAULT: environment.AUTH_URL === undefined,
    AUTH_SECRET: environment.AUTH_SECRET ?? (await loadAuthSecret(db, DATA_DIR, installation)),
    DUEBOOK_DEMO: installation === "demo",
  });
  return { config: parseEnvironment(Config, variables), db };
}
