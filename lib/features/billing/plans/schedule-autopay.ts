import { z } from "zod";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { enqueueJob } from "@/lib/platform/jobs/job";

export const autopayRunJob = {
  name: "autopay_run",
  queue: "payments",
  payload: z.object({ accountId: z.string(), dueAt: z.number() }),
} as const;

/** Replaces the account's next run: a job whose `dueAt` differs from `nextRunAt` does nothing. */
export async function scheduleAutopayRun(
  db: DbTransaction,
  accountId: string,
  dueAt: number,
): Promise<void> {
  await db.autopay.updateMany({ where: { accountId }, data: { nextRunAt: new Date(dueAt) } });
  await enqueueJob(db, autopayRunJob, {
    subject: accountId,
    payload: { accountId, dueAt },
    runAt: dueAt,
  });
}

/** Makes autopay evaluate its next step now, for each of `accountIds` on which it is on. */
export async function scheduleImmediateAutopayRuns(
  { db, now }: CommandContext,
  accountIds: string[],
): Promise<void> {
  // A null `nextRunAt` marks an autopay that a restore is about to stop.
  const rows = await db.$queryRaw<{ accountId: string }[]>`
    SELECT "accountId" FROM "Autopay"
    WHERE state = 'on' AND "nextRunAt" IS NOT NULL AND "accountId" = ANY(${accountIds})`;
  for (const { accountId } of rows) await scheduleAutopayRun(db, accountId, now);
}

export async function hasActiveAutopay(
  { db }: AppContext<unknown>,
  accountId: string,
): Promise<boolean> {
  return (await db.autopay.count({ where: { accountId, state: "on" } })) > 0;
}
