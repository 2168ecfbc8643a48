import { getActorKey } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Charge, LedgerEntry } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { isChargeType, LEDGER_ENTRY_TYPES } from "./entry-types";

export type { LedgerEntry };

type OptionalEntryFields =
  "id" | "chargeIds" | "paymentPlanId" | "method" | "shortfallMinor" | "shortfallDueDate";

export interface NewLedgerEntry
  extends
    Pick<LedgerEntry, "accountId" | "type" | "description" | "effectiveDate" | "sourceKey">,
    Partial<Pick<LedgerEntry, OptionalEntryFields>> {
  /** Never negative: `type` determines the stored sign. */
  amountMinor: number;
  /** The id of the entry to void. It inverts the sign of `type`. */
  correctsId?: string;
  /** The terms of a charge, a fee or interest. `dueDate` defaults to `getDefaultDueDate`. */
  charge?: Partial<Omit<Charge, "id" | "accountId">>;
}

/** Counted from today, so that a charge posted late is never overdue before its first bill. */
export function getDefaultDueDate(
  { dueDays, timeZone }: { dueDays: number; timeZone: string },
  now: number,
): string {
  return addDays(getLocalDate(now, timeZone), dueDays);
}

/** Returns the entry's id, or null if another entry has the same `sourceKey` or `correctsId`. */
export async function insertLedgerEntry(
  { db, now, actor }: CommandContext,
  { charge, ...entry }: NewLedgerEntry,
): Promise<string | null> {
  const isCorrection = entry.correctsId !== undefined;
  const sign = LEDGER_ENTRY_TYPES[entry.type].sign * (isCorrection ? -1 : 1);
  const [inserted] = await db.ledgerEntry.createManyAndReturn({
    data: {
      ...entry,
      amountMinor: sign * entry.amountMinor,
      recordedAt: new Date(now),
      recordedBy: getActorKey(actor),
    },
    select: { id: true, accountId: true },
    skipDuplicates: true,
  });
  if (!inserted) return null;
  if (isChargeType(entry.type) && !isCorrection) {
    const { dueDate = getDefaultDueDate(await readSettings(db), now) } = charge ?? {};
    await db.charge.createMany({ data: { ...inserted, ...charge, dueDate } });
  }
  return inserted.id;
}

/** One page of the ledger, newest first. */
export async function listLedgerPage(
  db: DbClient,
  accountId: string,
  page: number,
): Promise<Page<LedgerEntry & { isVoided: boolean }>> {
  const entries = await db.ledgerEntry.findMany({
    where: { accountId },
    orderBy: [{ effectiveDate: "desc" }, { id: "desc" }],
    ...getPageWindow(page),
  });
  const corrections = await db.ledgerEntry.findMany({
    where: { correctsId: { in: entries.map(({ id }) => id) } },
    select: { correctsId: true },
  });
  const voidedIds = new Set(corrections.map(({ correctsId }) => correctsId));
  return toPage(
    entries.map((entry) => ({ ...entry, isVoided: voidedIds.has(entry.id) })),
    page,
  );
}
