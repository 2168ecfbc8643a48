import { once } from "node:events";
import { connect as connectSocket, createServer, type AddressInfo, type Socket } from "node:net";
import pg from "pg";
import { expect } from "vitest";
import { isDatabaseUnavailable } from "@/lib/platform/db/classify-database-error";
import { connectDatabase, type Database } from "@/lib/platform/db/client";
import { withQueryTimeout } from "@/lib/platform/db/timeout-pool";
import { runTransaction } from "@/lib/platform/db/transaction";
import { createPooledDatabase } from "@/tests/cluster/pooled-database";
import { isPostgresServer, runSql } from "@/tests/support/database";
import { waitUntil } from "@/tests/support/wait-until";
import { test } from "./backup-fixtures";

const TIMEOUT_MS = 700;

function createClient(cleanup: AsyncDisposableStack, url: string, poolSize = 3) {
  const db = connectDatabase(url, poolSize, TIMEOUT_MS);
  cleanup.defer(() => db.$disconnect());
  return db;
}

async function lockSettings(cleanup: AsyncDisposableStack, url: string) {
  const client = new pg.Client(url).on("error", () => undefined);
  await client.connect();
  cleanup.defer(() => client.end());
  await client.query(`BEGIN; LOCK TABLE "Settings"`);
  return () => client.query("COMMIT");
}

/** Writes by each path to the pool: Prisma, a Prisma transaction and pg itself. */
async function expectWritesToTimeOut(db: Database) {
  const results = await Promise.allSettled([
    db.settings.create({ data: { value: {} } }),
    db.$transaction(async (tx) => {
      await tx.holiday.create({ data: { date: "2027-12-25", name: "Christmas" } });
      await tx.settings.create({ data: { value: {} } });
    }),
    db.pool.query(`INSERT INTO "Settings" VALUES (1, '{}')`),
  ]);
  for (const result of results) {
    expect(result).toMatchObject({ status: "rejected", reason: { code: "QUERY_TIMEOUT" } });
    expect(isDatabaseUnavailable((result as PromiseRejectedResult).reason)).toBe(true);
  }
  expect(db.pool.totalCount).toBe(0);
}

async function fillPool(db: Database) {
  const clients = await Promise.all([1, 2, 3].map(() => db.pool.connect()));
  for (const client of clients) client.release();
}

const countRows = async (db: Database) => (await db.settings.count()) + (await db.holiday.count());

test("writes that wait for a table lock time out, and do not run after its release", async ({
  db: observer,
  database,
  cleanup,
}) => {
  const db = createClient(cleanup, database.url);
  await fillPool(db);
  const unlock = await lockSettings(cleanup, database.url);
  await expectWritesToTimeOut(db);
  await unlock();
  expect(await countRows(db)).toBe(0);
  expect(await countRows(observer)).toBe(0);
});

test.runIf(isPostgresServer)(
  "behind PgBouncer, a timed-out statement frees its backend while the lock is held",
  async ({ cleanup }) => {
    const database = await createPooledDatabase();
    cleanup.defer(database.close);
    const db = createClient(cleanup, database.siteUrl);
    const unlock = await lockSettings(cleanup, database.url);
    await expectWritesToTimeOut(db);
    const waiting = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    await waitUntil("no waiters", async () => (await runSql(database.url, waiting)).length === 0);
    expect(await db.holiday.count()).toBe(0);
    await unlock();
    expect(await countRows(db)).toBe(0);
  },
);

test("statements to a frozen server time out, and the pool recovers", async ({
  db: observer,
  database,
  cleanup,
}) => {
  const { host, port } = new pg.Client(database.url);
  const target = host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port };
  const sockets: Socket[] = [];
  let isFrozen = false;
  const proxy = createServer((client) => {
    const upstream = connectSocket(target);
    sockets.push(client, upstream);
    for (const socket of [client, upstream]) socket.on("error", () => undefined);
    client.on("data", (chunk) => isFrozen || upstream.write(chunk));
    upstream.pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  cleanup.defer(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  const address = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const url = Object.assign(new URL(database.url), { host: address, search: "sslmode=disable" });
  const db = createClient(cleanup, url.href);
  await fillPool(db);

  isFrozen = true;
  await expectWritesToTimeOut(db);
  isFrozen = false;
  expect(await countRows(db)).toBe(0);
  expect(await countRows(observer)).toBe(0);
});

test.runIf(isPostgresServer)(
  "a longer timeout applies to its own statements, and not to the connection's next user",
  async ({ database, cleanup }) => {
    const db = createClient(cleanup, database.url, 1);
    const sql = `SELECT pg_sleep(${(TIMEOUT_MS * 1.5) / 1000})`;
    await runTransaction(db, (tx) => tx.$executeRawUnsafe(sql), 30_000);
    await withQueryTimeout(30_000, () => db.$executeRawUnsafe(sql));
    await expect(db.$executeRaw`SELECT pg_sleep(30)`).rejects.toSatisfy(isDatabaseUnavailable);
  },
);

test.runIf(isPostgresServer)(
  "a transaction that expires during a blocked statement returns its connection",
  async ({ db: observer, database, cleanup }) => {
    const db = createClient(cleanup, database.url, 1);
    const unlock = await lockSettings(cleanup, database.url);
    const write = db.$transaction((tx) => tx.settings.create({ data: { value: {} } }), {
      timeout: TIMEOUT_MS / 2,
    });
    await expect(write).rejects.toSatisfy(isDatabaseUnavailable);
    expect(await db.holiday.count()).toBe(0);
    await unlock();
    expect(await countRows(observer)).toBe(0);
  },
);
