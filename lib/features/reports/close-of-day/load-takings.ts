import {
  formatHolderName,
  getProcessorChargeId,
  getProcessorPaymentId,
  getReplacedEntryId,
  IMPORT_SOURCE_PREFIX,
  type LedgerEntry,
} from "@/lib/features/billing";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { PaymentKind } from "@/lib/platform/db/generated/enums";
import { getDayInterval } from "@/lib/shared/time/calendar-date";
import { toDateRange, type DateRange } from "@/lib/shared/time/intervals";
import type { Takings, TakingsEntry, TakingsMethod } from "./takings";

type EntryRow = Pick<
  LedgerEntry,
  | "id"
  | "accountId"
  | "type"
  | "amountMinor"
  | "description"
  | "effectiveDate"
  | "recordedAt"
  | "recordedBy"
  | "sourceKey"
  | "correctsId"
  | "method"
> & { voidedDate: string | null; firstName: string; lastName: string };

/** The entries dated or recorded on the day, and their voids. Literal `type`s match the partial indexes. */
function queryEntryRows(db: DbClient, date: string, day: DateRange): Promise<EntryRow[]> {
  return db.$queryRaw`
    WITH dated AS (
      SELECT id FROM "LedgerEntry"
      WHERE type IN ('payment', 'refund', 'insurance') AND "effectiveDate" = ${date}),
    selected AS (
      SELECT id FROM dated
      UNION SELECT id FROM "LedgerEntry" WHERE "correctsId" = ANY (ARRAY(SELECT id FROM dated))
      UNION SELECT id FROM "LedgerEntry"
      WHERE type IN ('payment', 'refund', 'insurance')
        AND "recordedAt" >= ${day.startsAt} AND "recordedAt" < ${day.endsAt})
    SELECT e.id, e."accountId", e.type::text, e."amountMinor", e.description, e."effectiveDate",
      e."recordedAt", e."recordedBy", e."sourceKey", e."correctsId", e.method::text,
      voided."effectiveDate" AS "voidedDate", a."firstName", a."lastName"
    FROM "LedgerEntry" e
    JOIN "Account" a ON a.id = e."accountId"
    LEFT JOIN "LedgerEntry" voided ON voided.id = e."correctsId"
    WHERE e.id = ANY (ARRAY(SELECT id FROM selected)) AND e."amountMinor" <> 0
      AND NOT starts_with(coalesce(voided."sourceKey", e."sourceKey"), ${IMPORT_SOURCE_PREFIX})
    ORDER BY e."recordedAt", e.id`;
}

async function loadPaymentKinds(db: DbClient, rows: EntryRow[]): Promise<Map<string, PaymentKind>> {
  const ids = rows.flatMap((row) =>
    [getProcessorChargeId(row) ?? [], getProcessorPaymentId(row) ?? []].flat(),
  );
  const payments = await db.payment.findMany({
    where: { id: { in: [...new Set(ids)] } },
    select: { id: true, kind: true },
  });
  return new Map(payments.map(({ id, kind }) => [id, kind]));
}

/** By actor key. */
async function loadStaff(
  db: DbClient,
  rows: EntryRow[],
): Promise<Map<string | null, { id: string; name: string }>> {
  const ids = new Set(rows.flatMap(({ recordedBy }) => recordedBy?.split(":")[1] ?? []));
  const users = await db.user.findMany({ where: { id: { in: [...ids] } } });
  return new Map(
    users.map((user) => [
      getActorKey({ kind: "user", id: user.id }),
      { id: user.id, name: getStaffDisplayName(user) },
    ]),
  );
}

function getTakingsMethod(row: EntryRow, paymentKinds: Map<string, PaymentKind>): TakingsMethod {
  if (row.type === "insurance") return "insurance";
  const chargeId = getProcessorChargeId(row);
  if (chargeId !== undefined)
    return paymentKinds.get(chargeId) === "autopay" ? "autopay" : "online";
  return row.method === null || row.method === "online" ? "other" : row.method;
}

/** Follows voids and replacements back to the entry that was first posted. */
function findOriginalRow(row: EntryRow, rowsById: Map<string, EntryRow>): EntryRow {
  const previous = rowsById.get(row.correctsId ?? getReplacedEntryId(row) ?? "");
  return previous ? findOriginalRow(previous, rowsById) : row;
}

/**
 * A staff void says that money never moved, so it belongs to the day of the voided entry. A reversal
 * at Stripe moves money, so it belongs to its own day.
 */
export async function loadTakings(
  { db }: Pick<AppContext, "db">,
  date: string,
  timeZone: string,
): Promise<Takings> {
  const day = toDateRange(getDayInterval(date, timeZone));
  const rows = await queryEntryRows(db, date, day);
  const [paymentKinds, staff] = await Promise.all([
    loadPaymentKinds(db, rows),
    loadStaff(db, rows),
  ]);
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const entries = rows.map((row): TakingsEntry => {
    const paymentId = getProcessorPaymentId(row) ?? null;
    const isChargeback = paymentKinds.get(paymentId ?? "") === "dispute";
    const kind = isChargeback ? "chargeback" : row.type === "refund" ? "refund" : "payment";
    return {
      id: row.id,
      account: { id: row.accountId, name: formatHolderName(row) },
      description: row.description,
      date: (paymentId === null ? row.voidedDate : null) ?? row.effectiveDate,
      recordedAt: row.recordedAt.getTime(),
      isLate: row.recordedAt >= day.endsAt,
      kind: row.correctsId === null ? kind : "void",
      method: getTakingsMethod(row, paymentKinds),
      amountMinor: -row.amountMinor,
      paymentId,
      recordedBy: staff.get(row.recordedBy) ?? null,
      takenBy: staff.get(findOriginalRow(row, rowsById).recordedBy) ?? null,
    };
  });
  return {
    entries: entries.filter((entry) => entry.date === date),
    otherDayEntries: entries.filter((entry) => entry.date !== date && !entry.isLate),
  };
}
