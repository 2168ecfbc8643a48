import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database, DbTransaction } from "@/lib/platform/db/client";
import { SUCCESS } from "@/lib/shared/result";
import { MINUTE_MS } from "@/lib/shared/time/units";

/** A seed inserts thousands of rows, which exceeds the default timeout on a busy machine. */
const SEED_TIMEOUT_MS = 5 * MINUTE_MS;

/** Runs `seed` as one system command. Seeds emit no events, so they enqueue no notifications. */
export async function runSeed(
  db: Database,
  seed: (tx: DbTransaction) => Promise<void>,
): Promise<void> {
  await executeCommand(
    { db, actor: SYSTEM_ACTOR, now: Date.now() },
    async (command) => {
      await seed(command.db);
      return SUCCESS;
    },
    { timeoutMs: SEED_TIMEOUT_MS },
  );
}
