import type { Environment } from "@/lib/platform/config/environment";
import { connectDatabase, type Database } from "@/lib/platform/db/client";
import { getConnectionTarget, type ConnectionTarget } from "@/lib/platform/db/connection-target";
import { startEmbeddedDatabase } from "@/lib/platform/db/embedded/start-embedded-database";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { ensureDataDirectory, getDataDirectory, type InstallationKind } from "./data-directory";

interface OpenedDatabase {
  url: string;
  db: Database;
  /** The names of the migrations that were applied. */
  applied: string[];
}

/** The database's location for messages, without credentials. */
export function describeDatabase({ DATABASE_URL, DATA_DIR }: Environment): string {
  if (!DATABASE_URL) return getDataDirectory(DATA_DIR, "live");
  const { host, pathname } = new URL(DATABASE_URL);
  return host + pathname;
}

/** Returns DATABASE_URL if set. Otherwise starts the embedded database and returns its URL. */
export async function acquireConnectionTarget(
  cleanup: AsyncDisposableStack,
  { DATABASE_URL, DATABASE_CA_CERT, DATA_DIR }: Environment,
  installation: InstallationKind,
): Promise<ConnectionTarget> {
  if (DATABASE_URL) return getConnectionTarget({ DATABASE_URL, DATABASE_CA_CERT });
  const embedded = await startEmbeddedDatabase(await ensureDataDirectory(DATA_DIR, installation));
  cleanup.defer(embedded.stop);
  return embedded.url;
}

/** Connects to the database and applies pending migrations. */
export async function openDatabase(
  cleanup: AsyncDisposableStack,
  environment: Environment,
  installation: InstallationKind,
): Promise<OpenedDatabase> {
  const target = await acquireConnectionTarget(cleanup, environment, installation);
  const applied = await applyMigrations(target);
  const db = connectDatabase(target, 1, environment.DATABASE_QUERY_TIMEOUT_MS);
  cleanup.defer(() => db.$disconnect());
  return { url: typeof target === "string" ? target : target.url, db, applied };
}
