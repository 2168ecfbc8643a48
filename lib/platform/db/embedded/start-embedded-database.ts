import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { lockDirectory } from "./lock-directory";
import { openPglite } from "./open-pglite";
import { scheduleVacuum } from "./schedule-vacuum";
import { servePglite } from "./serve-pglite";
import { publishDatabaseUrl } from "./url-file";

interface EmbeddedDatabase {
  /** A PostgreSQL URL for a Unix socket that only this OS user can open. */
  url: string;
  stop: () => Promise<void>;
}

/** macOS limits a socket path to 103 bytes, and up to 33 are appended to `tmpdir()`. */
const MAX_TMPDIR_BYTES = 70;

const getPostgresDirectory = (directory: string): string => path.resolve(directory, "postgres");

export function hasEmbeddedDatabase(directory: string): boolean {
  return existsSync(getPostgresDirectory(directory));
}

/** Runs PGlite in this process, with its files under `directory`. */
export async function startEmbeddedDatabase(directory: string): Promise<EmbeddedDatabase> {
  await using cleanup = new AsyncDisposableStack();
  await mkdir(directory, { recursive: true, mode: 0o700 });

  // PGlite has no authentication, so access control is this directory's mode, 0700.
  const parent = Buffer.byteLength(tmpdir()) <= MAX_TMPDIR_BYTES ? tmpdir() : "/tmp";
  const socketDirectory = await mkdtemp(path.join(parent, "duebook-"));
  cleanup.defer(() => rm(socketDirectory, { recursive: true, force: true }));
  cleanup.defer(await lockDirectory(directory, socketDirectory));

  const pglite = await openPglite(getPostgresDirectory(directory));
  cleanup.defer(() => pglite.close());
  cleanup.defer(await servePglite(pglite, path.join(socketDirectory, ".s.PGSQL.5432")));

  // Port and sslmode are explicit, because pg would default to PGPORT and PGSSLMODE.
  const options = new URLSearchParams({ host: socketDirectory, sslmode: "disable" });
  const url = `postgresql://postgres@localhost:5432/postgres?${options.toString()}`;
  cleanup.defer(scheduleVacuum(url));
  cleanup.defer(await publishDatabaseUrl(directory, url));
  const running = cleanup.move();
  return { url, stop: () => running.disposeAsync() };
}
