import { expect, onTestFinished } from "vitest";
import { connectDatabase } from "@/lib/platform/db/client";
import { createStatementNamer } from "@/lib/platform/db/prepared-statement-namer";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "@/tests/support/fixtures";

const createFakeConnection = (announced: number, actual: number): any => ({
  processID: announced,
  query: async () => ({ rows: [{ pid: actual }] }),
});

test("statements are prepared on PostgreSQL, and never in the embedded database's shared session", async ({
  database,
}) => {
  const db = connectDatabase(database.url, 1);
  await db.person.count();
  await db.person.count();
  const { rows } = await db.pool.query("SELECT statement FROM pg_prepared_statements");
  await db.$disconnect();
  expect(rows.filter(({ statement }) => statement.includes('"Person"'))).toHaveLength(
    isPostgresServer ? 1 : 0,
  );
});

test("one pooled connection disables statement names", async () => {
  const { inspectConnection, getStatementName } = createStatementNamer();
  expect(getStatementName("SELECT 1")).toBeUndefined();
  await inspectConnection(createFakeConnection(7, 7));
  expect(getStatementName("SELECT 1")).toBeDefined();
  await inspectConnection(createFakeConnection(123_456, 7));
  await inspectConnection(createFakeConnection(8, 8));
  expect(getStatementName("SELECT 1")).toBeUndefined();
});

test("the number of names is bounded, and existing names are kept", async () => {
  const { inspectConnection, getStatementName } = createStatementNamer();
  await inspectConnection(createFakeConnection(7, 7));
  const names = Array.from({ length: 1_000 }, (_, count) => getStatementName(`SELECT ${count}`));
  expect(new Set(names.filter(Boolean)).size).toBe(400);
  expect(getStatementName("SELECT 0")).toBe(names[0]);
});

test("a query for every column still works after a migration adds one", async ({ database }) => {
  const db = connectDatabase(database.url, 1);
  onTestFinished(() => db.$disconnect());
  await db.$executeRaw`CREATE TEMP TABLE grown AS SELECT 1 AS first`;
  const read = () =>
    Promise.all([db.$queryRaw`SELECT * FROM grown`, db.$queryRaw`SELECT g.* FROM grown g`]);
  await read();
  await db.$executeRaw`ALTER TABLE grown ADD second int DEFAULT 2`;
  expect((await read()).flat()).toEqual([
    { first: 1, second: 2 },
    { first: 1, second: 2 },
  ]);
});
