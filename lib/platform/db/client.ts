import { PrismaPg } from "@prisma/adapter-pg";
import type { Pool } from "pg";
import { getConfig } from "@/lib/platform/config/config";
import { DEFAULT_QUERY_TIMEOUT_MS } from "@/lib/platform/config/environment";
import { createSingleton } from "@/lib/shared/singleton";
import { getConnectionTarget, toClientConfig, type ConnectionTarget } from "./connection-target";
import { PrismaClient, type Prisma } from "./generated/client";
import { createStatementNamer, type StatementNamer } from "./prepared-statement-namer";
import { TimeoutPool } from "./timeout-pool";

export type Database = PrismaClient & { pool: Pool } & Pick<StatementNamer, "getStatementName">;

/** The client or one of its transactions. Inside a transaction, never use the outer client. */
export type DbClient = Prisma.TransactionClient;

declare const inTransaction: unique symbol;

/** A client inside a transaction. Only `runTransaction` creates one. */
export type DbTransaction = DbClient & { [inTransaction]: true };

/** After this, a connection attempt fails as `DATABASE_UNAVAILABLE`. */
const CONNECT_TIMEOUT_MS = 5_000;

export function connectDatabase(
  target: ConnectionTarget,
  poolSize: number,
  queryTimeoutMs = DEFAULT_QUERY_TIMEOUT_MS,
): Database {
  const { inspectConnection, getStatementName } = createStatementNamer();
  const pool = new TimeoutPool({
    ...toClientConfig(target),
    queryTimeoutMs,
    max: poolSize,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    // Detects a lost host during a long transaction, whose statements have a long timeout.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool does await it.
    onConnect: inspectConnection,
  });
  // The pool replaces a failed idle connection. An unhandled "error" event would crash the process.
  pool.on("error", () => undefined);
  const client = new PrismaClient({
    adapter: new PrismaPg(pool, {
      statementNameGenerator: ({ sql }) => getStatementName(sql) ?? "",
    }),
    // Prisma's defaults (2 s and 5 s) fail a burst of bookings that queue for one slot.
    transactionOptions: { maxWait: 10_000, timeout: 15_000 },
  });
  const disconnect = client.$disconnect.bind(client);
  return Object.assign(client, {
    pool,
    getStatementName,
    async $disconnect() {
      await disconnect();
      if (!pool.ending) await pool.end();
    },
  });
}

export const getDatabase = createSingleton("database", (): Database =>
  connectDatabase(
    getConnectionTarget(getConfig()),
    getConfig().DATABASE_POOL_SIZE,
    getConfig().DATABASE_QUERY_TIMEOUT_MS,
  ),
);
