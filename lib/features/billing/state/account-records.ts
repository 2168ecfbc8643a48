import type { DbClient } from "@/lib/platform/db/client";
import type {
  Charge,
  Hold,
  Installment,
  LedgerEntry,
  PaymentPlan,
} from "@/lib/platform/db/generated/client";

export type EntryRecord = Omit<LedgerEntry, "accountId" | "method" | "recordedBy"> & {
  charge: (Omit<Charge, "id" | "accountId" | "minShortfallDueDate"> & Partial<Charge>) | null;
};

export type PlanRecord = Pick<
  PaymentPlan,
  "id" | "reference" | "chargeIds" | "agreedOn" | "createdAt" | "creditedMinor"
> & {
  /** Ordered by `number`. */
  installments: (Pick<Installment, "number" | "dueDate" | "amountMinor"> & Partial<Installment>)[];
};

/** Everything that determines what an account owes. */
export interface AccountRecords {
  /** In any order. */
  entries: EntryRecord[];
  /** The live plan. */
  plan: PlanRecord | null;
  /** Active holds only. */
  holds: Pick<Hold, "kind" | "amountMinor">[];
}

export const PLAN_RECORD_INCLUDE = { installments: { orderBy: { number: "asc" } } } as const;

/** One statement, so the records of each account are consistent without a lock. */
export async function listAccountRecords(
  db: DbClient,
  accountIds: string[],
): Promise<Map<string, AccountRecords>> {
  const accounts = await db.account.findMany({
    relationLoadStrategy: "join",
    where: { id: { in: accountIds } },
    select: {
      id: true,
      entries: { include: { charge: true } },
      paymentPlans: { where: { status: "live" }, include: PLAN_RECORD_INCLUDE },
      holds: { where: { liftedAt: null }, select: { kind: true, amountMinor: true } },
    },
  });
  return new Map(
    accounts.map(({ id, entries, holds, paymentPlans: [plan = null] }) => [
      id,
      { entries, holds, plan },
    ]),
  );
}

/** Throws if no account has `accountId`. */
export async function getAccountRecords(db: DbClient, accountId: string): Promise<AccountRecords> {
  const records = (await listAccountRecords(db, [accountId])).get(accountId);
  if (!records) throw new Error(`No account has the id ${accountId}`);
  return records;
}
