import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database, DbClient } from "@/lib/platform/db/client";
import { isImportPublishing } from "@/lib/platform/db/import-visibility";
import { runTransaction } from "@/lib/platform/db/transaction";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { enqueueOutreach, outreachJobs } from "./delivery/authorize-outreach";
import { DEBTOR_BATCH_SIZE, listDebtors } from "./list-debtors";
import { isOutreachChannelEnabled, listDueOutreach, type DueOutreach } from "./list-due-outreach";
import { findDefaultedInstallmentDate, markPlanBroken } from "./mark-plan-broken";
import { findNextContactTime } from "./policy/contact-hours";
import { evaluateOutreachPolicy, type OutreachChannel } from "./policy/outreach-policy";

interface OutreachServices {
  db: Database;
  clock: () => number;
  /** The channels that this server is configured for. */
  channels: OutreachChannel[];
}

/** Skips a step that has a queued job, or whose current skip reason is already recorded. */
async function enqueueDueOutreach(db: DbClient, due: DueOutreach[], now: number): Promise<void> {
  if (due.length === 0) return;
  const queuedJobs = await db.job.findMany({
    where: { subject: { in: due.map(({ debtor }) => debtor.id) }, state: "queued" },
    select: { type: true, subject: true },
  });
  const queuedKeys = new Set(queuedJobs.map(({ type, subject }) => `${type} ${subject}`));
  for (const outreach of due) {
    if (queuedKeys.has(`${outreachJobs[outreach.channel].name} ${outreach.debtor.id}`)) continue;
    const earliestAt = findNextContactTime(outreach.policyInput.zones, now) ?? now;
    const decision = evaluateOutreachPolicy(outreach.channel, outreach.policyInput, earliestAt);
    if (decision.ok || decision.error.code !== outreach.lastSkipReason)
      await enqueueOutreach(db, outreach, earliestAt);
  }
}

/** Returns false if today's run is complete, or another process advanced the cursor first. */
async function processDebtorBatch({ db, clock, channels }: OutreachServices): Promise<boolean> {
  const now = clock();
  const context = { db, now, actor: SYSTEM_ACTOR };
  const cursor =
    (await db.outreachCursor.findFirst()) ??
    (await db.outreachCursor.createManyAndReturn({ data: {}, skipDuplicates: true }))[0];
  if (!cursor) return false;
  const business = await readSettings(db);
  // A restored ledger may lack payments, so no plan is broken and no contact is queued.
  if (business.unreviewedBackupAt) return false;
  const today = getLocalDate(now, business.timeZone);
  if (cursor.afterId === null && cursor.date >= today) return false;
  // The run continues from the cursor once every account has its imported balance and holds.
  if (await isImportPublishing(db)) return false;

  const debtors = await listDebtors(db, { gt: cursor.afterId ?? "" });
  const options = { now, today, timeZone: business.timeZone, graceDays: business.graceDays };
  for (const debtor of debtors)
    if (findDefaultedInstallmentDate(debtor, options))
      await markPlanBroken(context, debtor.id, options);
  const due: DueOutreach[] = [];
  for (const channel of channels.filter((name) => isOutreachChannelEnabled(business, name)))
    due.push(...(await listDueOutreach(context, business, debtors, channel)));

  // The cursor update and the jobs share a transaction, so only one process enqueues a batch.
  return runTransaction(db, async (tx) => {
    const { count } = await tx.outreachCursor.updateMany({
      where: { version: cursor.version },
      data: {
        version: cursor.version + 1,
        date: cursor.afterId === null ? today : cursor.date,
        afterId: debtors[DEBTOR_BATCH_SIZE - 1]?.id ?? null,
      },
    });
    if (count === 1) await enqueueDueOutreach(tx, due, now);
    return count === 1;
  });
}

/** Once per day, for each account with a balance: marks late plans broken and enqueues due steps. */
export async function runDailyOutreach(services: OutreachServices): Promise<void> {
  while (await processDebtorBatch(services));
}

/** Restarts today's run, so that changed settings apply immediately. */
export async function resetOutreachCursor(db: DbClient): Promise<void> {
  await db.outreachCursor.updateMany({
    data: { version: { increment: 1 }, date: "", afterId: null },
  });
}
