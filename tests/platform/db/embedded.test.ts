import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { VACUUM_INTERVAL_MS } from "@/lib/platform/db/embedded/schedule-vacuum";
import { startEmbeddedDatabase } from "@/lib/platform/db/embedded/start-embedded-database";
import { copyDatabaseTemplate, runSql } from "@/tests/support/database";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { waitUntil } from "@/tests/support/wait-until";

let temporaryDirectory: Awaited<ReturnType<typeof createTemporaryDirectory>>;
let runningDatabases: { stop: () => Promise<void> }[];
beforeEach(async () => {
  temporaryDirectory = await createTemporaryDirectory();
  await copyDatabaseTemplate(temporaryDirectory.path, { migrated: false });
  runningDatabases = [];
});
afterEach(async () => {
  for (const database of runningDatabases) await database.stop();
  await temporaryDirectory.remove();
});

async function startDatabase(directory = temporaryDirectory.path) {
  const database = await startEmbeddedDatabase(directory);
  runningDatabases.push(database);
  return database;
}

test("every commit is synced to disk", async () => {
  const { url } = await startDatabase();
  await runSql(url, "CREATE TABLE marks (id int)");
  const fsync = vi.spyOn(fs, "fsyncSync");
  onTestFinished(() => fsync.mockRestore());

  for (let id = 0; id < 50; id++) await runSql(url, `INSERT INTO marks VALUES (${id})`);
  expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(50);
});

test("a directory in use is rejected until its database stops", async () => {
  const first = await startDatabase();
  await expect(startDatabase()).rejects.toThrow(/another Duebook is already using/);
  await expect(startDatabase()).rejects.toThrow(/another Duebook is already using/);
  await runSql(first.url, "CREATE TABLE kept AS SELECT 1 AS id");
  await first.stop();

  expect(await runSql((await startDatabase()).url, "SELECT id FROM kept")).toEqual([{ id: 1 }]);
});

test("of several that start at once, at most one gets the directory", async () => {
  await Promise.allSettled([startDatabase(), startDatabase(), startDatabase()]);
  expect(runningDatabases.length).toBeLessThanOrEqual(1);
});

test("a long path with spaces works, even after a first start was interrupted", async () => {
  const longPath = path.join(
    temporaryDirectory.path,
    "a directory with spaces & 100% more ".repeat(5),
    "données",
  );
  fs.mkdirSync(path.join(longPath, "postgres.new"), { recursive: true });
  fs.writeFileSync(path.join(longPath, "postgres.new/PG_VERSION"), "");

  const { url } = await startDatabase(longPath);
  expect(await runSql(url, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  await expect(startDatabase(longPath)).rejects.toThrow(/already using/);
});

test("its socket is in a private directory, which is removed on stop", async () => {
  const { url, stop } = await startDatabase();
  const socketDirectory = new URL(url).searchParams.get("host")!;
  expect(fs.statSync(socketDirectory).mode & 0o777).toBe(0o700);
  await stop();
  expect(fs.existsSync(socketDirectory)).toBe(false);
});

test("it vacuums itself on a schedule", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await startDatabase();
  await runSql(url, "CREATE TABLE churn AS SELECT generate_series(1, 5000); DELETE FROM churn");
  const getTableSize = async () =>
    (await runSql(url, "SELECT pg_relation_size('churn')::int AS n"))[0].n;
  expect(await getTableSize()).toBeGreaterThan(0);

  vi.advanceTimersByTime(VACUUM_INTERVAL_MS);
  await waitUntil("the dead rows to go", async () => (await getTableSize()) === 0);
});
