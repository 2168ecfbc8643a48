import { randomUUID } from "node:crypto";
import path from "node:path";
import { openBackup, restoreBackup } from "@/lib/platform/db/backup/restore-backup";
import { writeBackup } from "@/lib/platform/db/backup/write-backup";
import {
  createEmbeddedDatabase,
  createTestDatabase,
  isPostgresServer,
  runSql,
} from "@/tests/support/database";
import { test as base } from "@/tests/support/fixtures";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";

export const isEmbeddedUrl = (url: string) => url.includes("host=");

export async function restoreBackupFile(file: string, url: string, migrations?) {
  return restoreBackup(url, await openBackup(file, { migrations }));
}

/** An empty database whose owner is not a superuser, as on a managed host. */
async function createManagedDatabase(cleanup: AsyncDisposableStack) {
  const server = process.env.TEST_DATABASE_URL!;
  const name = `duebook_test_${randomUUID().replaceAll("-", "")}`;
  await runSql(server, `CREATE ROLE ${name} LOGIN PASSWORD '${name}'`);
  cleanup.defer(() => runSql(server, `DROP ROLE ${name}`));
  await runSql(server, `CREATE DATABASE ${name} OWNER ${name}`);
  cleanup.defer(() => runSql(server, `DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(server), { username: name, password: name, pathname: name }).href;
}

export const test = base
  .extend("cleanup", ({}, { onCleanup }) => {
    const cleanup = new AsyncDisposableStack();
    onCleanup(() => cleanup.disposeAsync());
    return cleanup;
  })
  .extend("directory", async ({ cleanup }) => {
    const directory = await createTemporaryDirectory();
    cleanup.defer(directory.remove);
    return directory.path;
  })
  /** Each method creates a database and returns its URL. */
  .extend("databases", ({ cleanup }) => {
    async function createEmbedded(migrated = false) {
      const { url, drop } = await createEmbeddedDatabase(migrated);
      cleanup.defer(drop);
      return url;
    }
    return {
      createEmbedded,
      /** On the PostgreSQL server if there is one, and otherwise embedded. */
      createEmpty: () => (isPostgresServer ? createManagedDatabase(cleanup) : createEmbedded()),
      async createMigrated() {
        const { url, close } = await createTestDatabase();
        cleanup.defer(close);
        return url;
      },
    };
  })
  .extend("createBackup", ({ directory, clock }) => async (url: string, overrides = {}) => {
    const file = path.join(directory, randomUUID());
    const request = {
      target: url,
      file,
      isEmbedded: isEmbeddedUrl(url),
      secret: null,
      now: clock.now(),
    };
    await writeBackup({ ...request, ...overrides });
    return file;
  });
