import {
  AllocationSummary,
  parsePaymentPlan,
  resolveAllocations,
  type StoredPaymentPlan,
} from "@/lib/features/billing";
import { getPaymentLockKey } from "@/lib/features/payments";
import type { DbClient } from "@/lib/platform/db/client";
import type { Account, Autopay, Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import type { OutreachPolicyInput } from "./policy/outreach-policy";

/** An account with a positive balance, and the data for evaluating its plan and reminders. */
export interface Debtor extends Account, Pick<OutreachPolicyInput, "holds" | "payment"> {
  allocation: AllocationSummary;
  /** The live payment plan, or else the latest. */
  paymentPlan: StoredPaymentPlan | null;
  /** When a dispute, or a plan that was not completed, last ended. */
  remindersRestartedAt: Date | null;
  /** Null unless autopay is on for `paymentPlan`. */
  autopay: Autopay | null;
  /** The latest `settledAt` of the account's payment cases. */
  paymentCaseSettledAt: Date | null;
}

export const DEBTOR_BATCH_SIZE = 200;

function findLatestTime(times: (Date | null | undefined)[]): Date | null {
  const timestamps = times.flatMap((time) => time?.getTime() ?? []);
  return timestamps.length > 0 ? new Date(Math.max(...timestamps)) : null;
}

/** Returns up to `DEBTOR_BATCH_SIZE` debtors ordered by id, in a constant number of queries. */
export async function listDebtors(db: DbClient, id: Prisma.StringFilter): Promise<Debtor[]> {
  const accounts = await db.account.findMany({
    where: { id, balanceMinor: { gt: 0 }, ...PUBLISHED_FILTER },
    orderBy: { id: "asc" },
    take: DEBTOR_BATCH_SIZE,
    include: {
      allocationCache: { select: { summary: true } },
      paymentPlans: { orderBy: { endedAt: { sort: "desc", nulls: "first" } }, take: 1 },
      holds: {
        where: { OR: [{ liftedAt: null }, { kind: "dispute", restartsReminders: true }] },
        select: { kind: true, liftedAt: true },
      },
      payments: {
        where: { state: { in: ["started", "processing"] }, kind: { in: ["checkout", "autopay"] } },
        select: { id: true },
      },
      autopay: true,
    },
  });
  if (accounts.length === 0) return [];
  const cases = await db.case.findMany({
    where: { lockKey: { in: accounts.map((each) => getPaymentLockKey(each.id)) } },
    select: { lockKey: true, state: true, settledAt: true },
    orderBy: { settledAt: { sort: "asc", nulls: "first" } },
  });
  const openCaseLockKeys = new Set(
    cases.filter(({ state }) => state === "open").map(({ lockKey }) => lockKey),
  );
  const settledAtByLockKey = new Map(cases.map(({ lockKey, settledAt }) => [lockKey, settledAt]));
  const allocated = await resolveAllocations(
    db,
    accounts.map(({ allocationCache: cache, ...account }) => ({
      ...account,
      allocation: cache && !account.isCacheStale ? AllocationSummary.parse(cache.summary) : null,
    })),
  );
  return allocated.map(({ paymentPlans: [paymentPlan], holds, payments, autopay, ...account }) => ({
    ...account,
    paymentPlan: paymentPlan ? parsePaymentPlan(paymentPlan) : null,
    holds: holds.filter(({ liftedAt }) => liftedAt === null).map(({ kind }) => kind),
    remindersRestartedAt: findLatestTime([
      ...holds.map(({ liftedAt }) => liftedAt),
      paymentPlan?.status === "completed" ? null : paymentPlan?.endedAt,
    ]),
    payment: openCaseLockKeys.has(getPaymentLockKey(account.id))
      ? "unknown"
      : payments.length > 0
        ? "processing"
        : null,
    paymentCaseSettledAt: settledAtByLockKey.get(getPaymentLockKey(account.id)) ?? null,
    autopay: autopay?.state === "on" && autopay.paymentPlanId === paymentPlan?.id ? autopay : null,
  }));
}
