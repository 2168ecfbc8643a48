import { spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import pg from "pg";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { createTestDatabase, runSql } from "../support/database";
import { findFreePort } from "../support/find-free-port";
import { createTemporaryDirectory } from "../support/temporary-directory";
import { waitUntil } from "../support/wait-until";

/** A new database, which `siteUrl` reaches through PgBouncer in transaction mode. */
export async function createPooledDatabase({ migrated = true } = {}) {
  await using cleanup = new AsyncDisposableStack();
  const database = await createTestDatabase({ migrated: false });
  cleanup.defer(database.close);
  const siteUrl = await startPgBouncer(cleanup, database.url);
  if (migrated) await applyMigrations(siteUrl);
  const running = cleanup.move();
  return { ...database, siteUrl, close: () => running.disposeAsync() };
}

async function startPgBouncer(cleanup: AsyncDisposableStack, url: string) {
  const { host, port, user, password, database } = new pg.Client(url);
  const login = `user=${user}` + (password ? ` password='${password.replaceAll("'", "''")}'` : "");
  const poolerPort = await findFreePort();
  const directory = await createTemporaryDirectory();
  cleanup.defer(directory.remove);
  const settings = [
    "[databases]",
    `${database} = host=${host} port=${port} ${login}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${poolerPort}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    // Rotate server connections, so that any reliance on session state fails.
    "server_round_robin = 1",
    "min_pool_size = 3",
    "default_pool_size = 6",
  ];
  const file = `${directory.path}/pgbouncer.ini`;
  await writeFile(file, settings.join("\n") + "\n");

  // PgBouncer exits if run as root, and Debian installs it in /usr/sbin.
  const asUser = process.getuid?.() === 0 ? ["--user", "nobody"] : [];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("pgbouncer", [...asUser, file], { env, stdio: ["ignore", "ignore", "pipe"] });
  let output = "";
  let hasEnded = false;
  child.stderr.on("data", (chunk) => (output += chunk));
  child.on("error", ({ message }) => (output += `${message}. On Debian: apt install pgbouncer`));
  const ended = new Promise((resolve) => child.on("close", () => resolve((hasEnded = true))));
  cleanup.defer(() => (child.kill("SIGKILL"), ended));

  const siteUrl = `postgresql://${user}@127.0.0.1:${poolerPort}/${database}`;
  await waitUntil("PgBouncer", () => {
    if (hasEnded) throw new Error(`PgBouncer did not start:\n${output}`);
    return runSql(siteUrl, "SELECT 1").catch(() => undefined);
  });
  return siteUrl;
}
