// A backup lacks the payments and autopay stops that came after it, so a restore stops autopay.
import type pg from "pg";
import { stopAutopay } from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";
import { SUCCESS } from "@/lib/shared/result";

/** Runs in the restore's transaction on `client`, so that no server can start a restored run. */
export async function cancelRestoredAutopayRuns(client: pg.Client): Promise<void> {
  await client.query(`UPDATE "Autopay" SET "nextRunAt" = NULL WHERE state = 'on'`);
}

/** Stops each autopay with no `nextRunAt`, which notifies its customer. Returns the account numbers. */
export async function stopRestoredAutopay(database: Database, now: number): Promise<string[]> {
  const accounts = await database.account.findMany({
    where: { autopay: { state: "on", nextRunAt: null } },
    select: { id: true, number: true },
    orderBy: { number: "asc" },
  });
  for (const { id } of accounts) {
    await executeCommand({ db: database, now, actor: SYSTEM_ACTOR }, async (context) => {
      await stopAutopay(context, id, "restore");
      return SUCCESS;
    });
  }
  return accounts.map(({ number }) => number);
}
