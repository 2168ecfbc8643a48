import { getAccountState, listAccountsWithAllocation } from "@/lib/features/billing";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { getSettings, type BusinessSettings } from "@/lib/platform/settings/business-settings";
import { toMajorUnits } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";
import { listExportedEvent, recordExport } from "./events";
import { exportCsv, type CsvCell, type CsvSource } from "./export-csv";
import { APPOINTMENT_ROW_INCLUDE } from "./list-report-rows";

export const EXPORT_LIST_NAMES = [
  "appointments",
  "people",
  "accounts",
  "ledger",
  "agreements",
  "requests",
  "cases",
  "calls",
] as const;
export type ExportListName = (typeof EXPORT_LIST_NAMES)[number];

interface KeysetPageQuery {
  where: { id: { gt: string } | { in: string[] } };
  orderBy: { id: "asc" };
  take: number;
}

/** Returns the next `take` ids that match an export's filters, in ascending order. */
export type IdLister = (db: DbClient, afterId: string, take: number) => Promise<string[]>;

/** Keyset pagination on `id`, whose cost is independent of the offset. */
function createKeysetExporter<Row extends { id: string }>(
  find: (batch: KeysetPageQuery) => Promise<Row[]>,
  columns: CsvSource<Row>["columns"],
): (db: DbClient, listIds?: IdLister) => ReadableStream<Uint8Array> {
  return (db, listIds) =>
    exportCsv<Row>({
      columns,
      async listRowsAfter(last, take) {
        const afterId = last?.id ?? "";
        const id = listIds ? { in: await listIds(db, afterId, take) } : { gt: afterId };
        return find({ where: { id }, orderBy: { id: "asc" }, take });
      },
    });
}

/** Records the export in the audit log, and streams the list `name` as CSV. Without `listIds`, it is whole. */
export async function exportList(
  context: RootContext,
  name: ExportListName,
  listIds?: IdLister,
): Promise<{ fileName: string; stream: ReadableStream<Uint8Array> }> {
  const business = await getSettings(context);
  await recordExport(context, listExportedEvent, { subject: name, payload: {} });
  const today = getLocalDate(context.now, business.timeZone);
  return {
    fileName: `${name}-${today}.csv`,
    stream: streamList(context.db, business, name, today, listIds),
  };
}

/** Times are in `timeZone`, and amounts are numbers in major units. */
function streamList(
  db: DbClient,
  { timeZone, currency }: BusinessSettings,
  name: ExportListName,
  today: string,
  listIds: IdLister | undefined,
): ReadableStream<Uint8Array> {
  const formatLocalTime = (at: Date | null): CsvCell =>
    at && `${getLocalDate(at.getTime(), timeZone)} ${formatTime24Hour(at.getTime(), timeZone)}`;
  const toAmountCell = (amountMinor: number | null): CsvCell =>
    amountMinor === null ? null : toMajorUnits(amountMinor, currency);
  const account = { select: { number: true } };
  const lists = {
    appointments: createKeysetExporter(
      (batch) =>
        db.appointment.findMany({
          ...batch,
          where: { ...batch.where, ...PUBLISHED_FILTER },
          include: APPOINTMENT_ROW_INCLUDE,
        }),
      {
        reference: (row) => row.reference,
        starts: (row) => formatLocalTime(row.startsAt),
        ends: (row) => formatLocalTime(row.endsAt),
        person: (row) => row.person.name,
        service: (row) => row.service.name,
        provider: (row) => row.provider.name,
        status: (row) => row.status,
        price: (row) => toAmountCell(row.priceMinor),
        channel: (row) => row.channel,
        notes: (row) => row.notes,
        staff_notes: (row) => row.staffNotes,
      },
    ),
    people: createKeysetExporter(
      (batch) => db.person.findMany({ ...batch, where: { ...batch.where, ...PUBLISHED_FILTER } }),
      {
        name: (row) => row.name,
        email: (row) => row.email,
        phone: (row) => row.phone,
        date_of_birth: (row) => row.dateOfBirth,
        chart_number: (row) => row.chartNumber,
        street: (row) => row.street,
        city: (row) => row.city,
        state: (row) => row.state,
        zip: (row) => row.zip,
      },
    ),
    accounts: createKeysetExporter((batch) => listAccountsWithAllocation(db, batch), {
      account_number: (row) => row.number,
      first_name: (row) => row.firstName,
      last_name: (row) => row.lastName,
      email: (row) => row.email,
      phone: (row) => row.phone,
      zip: (row) => row.zip,
      balance: (row) => toAmountCell(row.balanceMinor),
      minimum_monthly_payment: (row) => toAmountCell(row.minimumMonthlyMinor),
      due_date: (row) => row.allocation.amountsDue[0]?.dueDate ?? null,
      overdue: ({ allocation }) =>
        toAmountCell(getAccountState({ allocation, holds: [] }, today).overdueMinor),
      on_plan: (row) => toAmountCell(row.allocation.plan?.remainingMinor ?? 0),
      disputed: (row) => toAmountCell(row.allocation.disputedMinor),
      insurance_pending: (row) => toAmountCell(row.allocation.insurancePendingMinor),
    }),
    ledger: createKeysetExporter(
      (batch) =>
        db.ledgerEntry.findMany({
          ...batch,
          where: { ...batch.where, account: PUBLISHED_FILTER },
          include: { account, charge: true },
        }),
      {
        account_number: (row) => row.account.number,
        date: (row) => row.effectiveDate,
        type: (row) => row.type,
        amount: (row) => toAmountCell(row.amountMinor),
        description: (row) => row.description,
        recorded: (row) => formatLocalTime(row.recordedAt),
        due_date: (row) => row.charge?.dueDate ?? row.shortfallDueDate,
        insurance_expected: (row) => toAmountCell(row.charge?.insuranceMinor ?? null),
        method: (row) => row.method,
      },
    ),
    agreements: createKeysetExporter(
      (batch) => db.paymentPlan.findMany({ ...batch, include: { account } }),
      {
        reference: (row) => row.reference,
        account_number: (row) => row.account.number,
        status: (row) => row.status,
        total: (row) => toAmountCell(row.totalMinor),
        channel: (row) => row.channel,
        agreed: (row) => formatLocalTime(row.createdAt),
        ended: (row) => formatLocalTime(row.endedAt),
      },
    ),
    requests: createKeysetExporter((batch) => db.customerRequest.findMany(batch), {
      reference: (row) => row.reference,
      kind: (row) => row.kind,
      name: (row) => row.name,
      phone: (row) => row.phone,
      details: (row) => row.details,
      channel: (row) => row.channel,
      asked: (row) => formatLocalTime(row.createdAt),
      closed: (row) => formatLocalTime(row.closedAt),
      outcome: (row) => row.outcome,
    }),
    cases: createKeysetExporter((batch) => db.case.findMany(batch), {
      reference: (row) => row.reference,
      request: (row) => row.title,
      customer: (row) => row.customerName,
      state: (row) => row.state,
      cause: (row) => row.cause,
      opened: (row) => formatLocalTime(row.openedAt),
      settled: (row) => formatLocalTime(row.settledAt),
      settled_by: (row) => row.settledBy,
    }),
    calls: createKeysetExporter((batch) => db.call.findMany({ ...batch, omit: { result: true } }), {
      call: (row) => row.id,
      channel: (row) => row.channel,
      direction: (row) => row.direction,
      number: (row) => row.number,
      started: (row) => formatLocalTime(row.startedAt),
      ended: (row) => formatLocalTime(row.endedAt),
      status: (row) => row.status,
    }),
  } satisfies Record<ExportListName, unknown>;
  return lists[name](db, listIds);
}
