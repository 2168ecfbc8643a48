import { afterEach, beforeEach, expect, test } from "vitest";
import { SetupError } from "@/lib/platform/config/environment";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import {
  createTestDatabase,
  isPostgresServer,
  runSql,
  type TestDatabase,
} from "@/tests/support/database";
import { diffSchema } from "@/tests/support/diff-schema";

let database: TestDatabase;
let url: string;
beforeEach(async () => ({ url } = database = await createTestDatabase({ migrated: false })));
afterEach(() => database.close());

const firstMigration = { name: "1_first", sql: "CREATE TABLE first (id int)", checksum: "a" };
const secondMigration = { name: "2_second", sql: "CREATE TABLE second (id int)", checksum: "b" };
const listTables = async () =>
  (await runSql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"))
    .map((row) => row.tablename)
    .filter((name) => name !== "_prisma_migrations");

test("the migrations build exactly the schema, and drift would show", async () => {
  await applyMigrations(url);
  expect(await diffSchema(url), "Put the output of `npm run db:diff` in a migration").toBe("");

  await runSql(url, `ALTER TABLE "User" DROP COLUMN "name"`);
  expect(await diffSchema(url)).toMatch(/ALTER TABLE "User" ADD COLUMN\s+"name"/);
});

test.runIf(isPostgresServer)("servers that start together apply each migration once", async () => {
  const applied = await Promise.all([
    applyMigrations(url),
    applyMigrations(url),
    applyMigrations(url),
  ]);
  expect(applied.flat().sort()).toEqual((await readMigrations()).map(({ name }) => name));
});

test("an upgrade applies only what is new, and a failed migration leaves nothing", async () => {
  const broken = { ...secondMigration, sql: `${secondMigration.sql}; SELECT 1 / 0` };
  await expect(applyMigrations(url, [firstMigration, broken])).rejects.toThrow(
    /2_second failed and was undone/,
  );
  expect(await listTables()).toEqual(["first"]);

  expect(await applyMigrations(url, [firstMigration, secondMigration])).toEqual(["2_second"]);
  expect(await applyMigrations(url, [firstMigration, secondMigration])).toEqual([]);
});

test("a history that this release cannot continue is rejected, and unchanged", async () => {
  await applyMigrations(url, [firstMigration]);
  const changed = applyMigrations(url, [
    { ...firstMigration, checksum: "edited" },
    secondMigration,
  ]);
  await expect(changed).rejects.toThrow(/1_first has changed since it was applied/);
  await expect(changed).rejects.toBeInstanceOf(SetupError);
  await expect(applyMigrations(url, [secondMigration])).rejects.toThrow(
    /from a newer release.*1_first/,
  );

  await runSql(url, "UPDATE _prisma_migrations SET finished_at = NULL");
  await expect(applyMigrations(url, [firstMigration, secondMigration])).rejects.toThrow(
    /1_first .* never finished/,
  );
  expect(await listTables()).toEqual(["first"]);
});
