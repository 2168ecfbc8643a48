import type { CommandContext } from "@/lib/platform/context/app-context";
import type { PaymentPlan } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { DAY_MS } from "@/lib/shared/time/units";
import { planReopenedEvent } from "../events";
import { getProcessorChargeId } from "../ledger/source-keys";
import {
  getAccountRecords,
  PLAN_RECORD_INCLUDE,
  type AccountRecords,
  type EntryRecord,
} from "../state/account-records";
import { allocateLedger } from "../state/allocate-ledger";
import type { LedgerAllocation } from "../state/allocation";
import { saveAllocations } from "../state/allocation-cache";
import { endPaymentPlan } from "./plan-repository";
import { stopAutopay } from "./stop-autopay";

function isPlanPaidOff({ summary: { plan } }: LedgerAllocation): boolean {
  return plan !== null && plan.remainingMinor + plan.disputedMinor === 0;
}

/** The payments and credits that `reversal` can take back. A refund by staff names none. */
function listReversedEntries(reversal: EntryRecord, entries: EntryRecord[]): EntryRecord[] {
  const credits = entries.filter(({ amountMinor }) => amountMinor < 0);
  if (reversal.correctsId !== null) return credits.filter(({ id }) => id === reversal.correctsId);
  if (reversal.type !== "refund") return [];
  const chargeId = getProcessorChargeId(reversal);
  return credits.filter((entry) => !chargeId || getProcessorChargeId(entry) === chargeId);
}

/** The first of `postedEntries` that can undo the completion of `plan`. */
function findReopeningEntry(
  { createdAt, endedAt }: PaymentPlan,
  postedEntries: EntryRecord[],
  entries: EntryRecord[],
): EntryRecord | undefined {
  if (endedAt === null) return undefined;
  return postedEntries.find(
    (entry) =>
      // Recorded in another order, one day's entries might never have completed the plan.
      entry.recordedAt.getTime() - endedAt.getTime() < DAY_MS ||
      listReversedEntries(entry, entries).some(
        ({ recordedAt }) => recordedAt > createdAt && recordedAt <= endedAt,
      ),
  );
}

/** Reopens the latest plan if an entry undoes its completion, and then returns the allocation. */
async function reopenCompletedPlan(
  context: CommandContext,
  accountId: string,
  records: AccountRecords,
  postedIds: string[],
): Promise<LedgerAllocation | null> {
  const plan = await context.db.paymentPlan.findFirst({
    where: { accountId },
    orderBy: { createdAt: "desc" },
    include: PLAN_RECORD_INCLUDE,
  });
  if (plan?.status !== "completed") return null;
  const postedEntries = records.entries.filter(({ id }) => postedIds.includes(id));
  const entry = findReopeningEntry(plan, postedEntries, records.entries);
  if (!entry) return null;
  const allocation = allocateLedger({ ...records, plan });
  if (isPlanPaidOff(allocation)) return null;

  const data = { status: "live", endedAt: null, endReason: null } as const;
  await context.db.paymentPlan.update({ where: { id: plan.id }, data });
  const payload = { reason: entry.description };
  await emitEvent(context, planReopenedEvent, { subject: plan.reference, payload });
  // Autopay was displayed as stopped once the plan completed, so a restart needs new consent.
  await stopAutopay(context, accountId, "plan_reopened");
  return allocation;
}

/** Completes the live plan if it is paid off. Otherwise returns the allocation. */
async function completeLivePlan(
  context: CommandContext,
  accountId: string,
  records: AccountRecords,
): Promise<LedgerAllocation | null> {
  const allocation = allocateLedger(records);
  if (!isPlanPaidOff(allocation)) return allocation;
  await endPaymentPlan(context, accountId, { status: "completed" });
  return null;
}

/**
 * Completes or reopens the account's plan after a change, and refreshes its allocation cache.
 * `postedIds` are the entries that the change posted. Requires the account's lock.
 */
export async function syncPlanStatus(
  context: CommandContext,
  accountId: string,
  postedIds: string[] = [],
): Promise<void> {
  const records = await getAccountRecords(context.db, accountId);
  const allocationWithPlan = records.plan
    ? await completeLivePlan(context, accountId, records)
    : await reopenCompletedPlan(context, accountId, records, postedIds);
  const allocation = allocationWithPlan ?? allocateLedger({ ...records, plan: null });
  await saveAllocations(context.db, new Map([[accountId, allocation]]));
}
