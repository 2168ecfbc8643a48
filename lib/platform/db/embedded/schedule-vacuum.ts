import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { MINUTE_MS } from "@/lib/shared/time/units";

/** Keeps the session and job tables small, so that each VACUUM blocks only briefly. */
export const VACUUM_INTERVAL_MS = 15 * MINUTE_MS;

/** Replaces autovacuum and the checkpointer, which PGlite lacks. Returns a stop function. */
export function scheduleVacuum(url: string): () => Promise<void> {
  let running = Promise.resolve();
  const timer = setInterval(() => {
    running = runVacuum(url).catch((error: unknown) => {
      process.emitWarning(`The embedded database was not vacuumed: ${String(error)}`);
    });
  }, VACUUM_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return running;
  };
}

/** Uses its own connection, so that it cannot run inside another client's transaction. */
async function runVacuum(url: string): Promise<void> {
  const client = new pg.Client(url);
  // A connection error also rejects the pending query, which reports it.
  client.on("error", () => undefined);
  await client.connect();
  try {
    const { rows } = await client.query<{ name: string }>(
      "SELECT oid::regclass::text AS name FROM pg_class WHERE relkind = 'r' AND relpersistence = 'p'",
    );
    // One table at a time, with an equal pause, because each statement blocks every request.
    for (const sql of rows.flatMap(({ name }) => [`VACUUM ${name}`, `ANALYZE ${name}`])) {
      const startedAt = performance.now();
      await client.query(sql);
      await sleep(performance.now() - startedAt);
    }
    // Allows WAL segments to be recycled, and shortens crash recovery.
    await client.query("CHECKPOINT");
  } finally {
    await client.end();
  }
}
