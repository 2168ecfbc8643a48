import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { hashFiles, root } from "@/bin/prepare.mjs";
import { registerEventHandlers } from "@/lib/bootstrap/event-handlers";
import { connectDatabase, type Database } from "@/lib/platform/db/client";
import { startEmbeddedDatabase } from "@/lib/platform/db/embedded/start-embedded-database";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { createTemporaryDirectory } from "./temporary-directory";

// Any test with a database may run a command.
registerEventHandlers();

export interface TestDatabase {
  url: string;
  db: Database;
  close: () => Promise<void>;
}

const serverUrl = process.env.TEST_DATABASE_URL;

/** The embedded database runs one transaction at a time, so a race shows only when this is true. */
export const isPostgresServer = Boolean(serverUrl);

/**
 * A new, migrated database: on the PostgreSQL server at TEST_DATABASE_URL if that is set, and
 * otherwise embedded in this process, which must then not block (no `spawnSync`) while it is used.
 */
export async function createTestDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  const { url, drop } = serverUrl
    ? await createServerDatabase(serverUrl, migrated)
    : await createEmbeddedDatabase(migrated);
  const db = connectDatabase(url, 10);
  return { url, db, close: () => db.$disconnect().finally(drop) };
}

/** Copies a cached embedded database into `directory`, which is faster than initializing one. */
export async function copyDatabaseTemplate(directory: string, { migrated = true } = {}) {
  await cp(await ensureDatabaseTemplate(migrated), directory, { recursive: true });
}

export async function createEmbeddedDatabase(migrated: boolean) {
  const directory = await createTemporaryDirectory();
  await copyDatabaseTemplate(directory.path, { migrated });
  const { url, stop } = await startEmbeddedDatabase(directory.path);
  return { url, drop: () => stop().finally(directory.remove) };
}

/** Returns the template's directory, which is cached until a migration or a package changes. */
async function ensureDatabaseTemplate(migrated: boolean): Promise<string> {
  const cache = path.join(root, "node_modules/.cache/duebook");
  const sources = ["package-lock.json", ...(migrated ? ["prisma/migrations"] : [])];
  const directory = path.join(cache, hashFiles(sources));
  if (existsSync(directory)) return directory;

  await mkdir(cache, { recursive: true });
  const stagingDirectory = await mkdtemp(path.join(cache, "draft-"));
  try {
    if (migrated) await copyDatabaseTemplate(stagingDirectory, { migrated: false });
    const { url, stop } = await startEmbeddedDatabase(stagingDirectory);
    await (migrated ? applyMigrations(url) : Promise.resolve()).finally(stop);
    await rename(stagingDirectory, directory).catch((error) => {
      // Another test file may have finished the same template first.
      if (!existsSync(directory)) throw error;
    });
  } finally {
    await rm(stagingDirectory, { recursive: true, force: true });
  }
  return directory;
}

export async function createServerDatabase(server: string, migrated: boolean) {
  const name = `duebook_test_${randomUUID().replaceAll("-", "")}`;
  const url = Object.assign(new URL(server), { pathname: name }).href;
  await runSql(server, `CREATE DATABASE ${name}`);
  if (migrated) await applyMigrations(url);
  return { url, drop: () => runSql(server, `DROP DATABASE ${name} WITH (FORCE)`) };
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function runSql(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
