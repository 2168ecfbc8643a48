import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  createTestDatabase,
  isPostgresServer,
  runSql,
  type TestDatabase,
} from "@/tests/support/database";

// The embedded database has one session for all connections, which must not be observable.

let database: TestDatabase;
beforeAll(async () => {
  database = await createTestDatabase({ migrated: false });
  await runSql(database.url, "CREATE TABLE marks (id int PRIMARY KEY)");
});
afterAll(() => database.close());

test("parallel queries, errors and transactions each get their own result", async () => {
  const { db } = database;
  const insertAndRun = (id: number, end: () => Promise<unknown>) =>
    db.$transaction(async (tx) => {
      await tx.$executeRaw`INSERT INTO marks VALUES (${id})`;
      await sleep(2);
      return end();
    });
  const operations = [
    async (id: number) =>
      expect(await db.$queryRawUnsafe(`SELECT ${id} AS a, $1::int AS b`, id)).toEqual([
        { a: id, b: id },
      ]),
    (id: number) =>
      expect(db.$queryRaw`SELECT ${`bad-${id}`}::text::int`).rejects.toThrow(`"bad-${id}"`),
    (id: number) => db.$executeRaw`INSERT INTO marks VALUES (${id})`,
    (id: number) => insertAndRun(id, async () => undefined),
    (id: number) =>
      expect(insertAndRun(id, () => Promise.reject(new Error("undo")))).rejects.toThrow("undo"),
  ];
  const ids = Array.from({ length: 500 }, (_, id) => id);
  await Promise.all(ids.map((id) => operations[id % operations.length]!(id)));

  expect(await db.$queryRaw`SELECT id FROM marks WHERE id >= 0 ORDER BY id`).toEqual(
    ids.filter((id) => [2, 3].includes(id % operations.length)).map((id) => ({ id })),
  );
});

test.each([
  ["in a transaction", "SELECT 1"],
  ["in a failed transaction", "SELECT 1 / 0"],
])(
  "a client that disconnects %s is rolled back, and blocks no other client",
  async (_, lastStatement) => {
    const client = new pg.Client(database.url).on("error", () => undefined);
    await client.connect();
    await client.query("BEGIN; INSERT INTO marks VALUES (-1)");
    await client.query(lastStatement).catch(() => undefined);
    client.connection.stream.destroy();

    expect(await runSql(database.url, "SELECT id FROM marks WHERE id = -1")).toEqual([]);
  },
);

test("a value larger than any socket buffer arrives whole", async () => {
  const text = "é0123456789".repeat(400_000);
  const [row] = await database.db.$queryRaw<{ text: string }[]>`SELECT ${text}::text AS text`;
  expect(row?.text === text).toBe(true);
});

// On a server the pool replaces a connection after each error, so errors never accumulate in a
// session.
test.skipIf(isPostgresServer)(
  "thousands of failed statements leave the session usable",
  async () => {
    for (let round = 0; round < 3_000; round++) {
      await expect(database.db.$queryRaw`SELECT 1 / ${0}::int`).rejects.toThrow("division by zero");
    }
    expect(await database.db.$queryRaw`SELECT 1 AS one`).toEqual([{ one: 1 }]);
  },
);
