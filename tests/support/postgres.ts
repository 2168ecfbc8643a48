import { spawnSync } from "node:child_process";
import { connectDatabase } from "@/lib/platform/db/client";
import { createServerDatabase, runSql } from "./database";

// Distinguishes pg_virtualenv's PG* variables from a developer's, which may name a live server.
const TEMPORARY_CLUSTER_ENV_VAR = "DUEBOOK_IN_THROWAWAY_CLUSTER";

const POSTGRES_REQUIRED_MESSAGE =
  "This needs a real PostgreSQL. Set TEST_DATABASE_URL to a server on which databases may be " +
  "created, or install PostgreSQL with pg_virtualenv (Debian and Ubuntu: apt install postgresql).";

export function hasPostgres(): boolean {
  return getPostgresUrl() !== undefined;
}

/** Runs this same command again inside a throwaway cluster, and returns its exit code. */
export function rerunWithPostgres(): number {
  // -t uses a temporary directory even for root. The default, fsync=off, would understate write
  // times.
  const options = ["-t", "-o", "fsync=on"];
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync("pg_virtualenv", [...options, ...command], {
    stdio: "inherit",
    env: { ...process.env, [TEMPORARY_CLUSTER_ENV_VAR]: "1" },
  });
  if (error) console.error(`${error.message}\n${POSTGRES_REQUIRED_MESSAGE}`);
  return status ?? 1;
}

/** Creates a migrated database on the PostgreSQL server, which `cleanup` drops. */
export async function createTemporaryDatabase(cleanup: AsyncDisposableStack) {
  const server = getPostgresUrl();
  if (!server) throw new Error(POSTGRES_REQUIRED_MESSAGE);
  const { url, drop } = await createServerDatabase(server, true);
  cleanup.defer(drop);
  const db = connectDatabase(url, 4);
  cleanup.defer(() => db.$disconnect());
  // Disable the daily outreach scan, which would compete for CPU with the benchmark.
  await db.outreachCursor.create({ data: { date: "9999-12-31" } });
  return { url, db };
}

export async function describePostgres(): Promise<string> {
  const [{ version, fsync }] = await runSql(
    getPostgresUrl()!,
    "SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync",
  );
  return `PostgreSQL ${version}, fsync ${fsync}`;
}

export function getPostgresUrl(): string | undefined {
  const { env } = process;
  if (env.TEST_DATABASE_URL) return env.TEST_DATABASE_URL;
  if (!env[TEMPORARY_CLUSTER_ENV_VAR]) return undefined;
  return `postgresql://${env.PGUSER}:${env.PGPASSWORD}@${env.PGHOST}:${env.PGPORT}/${env.PGDATABASE}`;
}
