// The lists that the dashboard's figures open, each in the order of an index.
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { buildFromSql, type RowSelection } from "./report-filters";

const NAME_ONLY = { select: { name: true } } as const;
const HOLDER = { select: { firstName: true, lastName: true, number: true } } as const;

export const APPOINTMENT_ROW_INCLUDE = {
  person: NAME_ONLY,
  service: NAME_ONLY,
  provider: NAME_ONLY,
};
const ACCOUNT_INCLUDE = { account: HOLDER };
const CASE_INCLUDE = { execution: { select: { channel: true } } } as const;

export type AppointmentReportRow = Prisma.AppointmentGetPayload<{
  include: typeof APPOINTMENT_ROW_INCLUDE;
}>;
export type LedgerReportRow = Prisma.LedgerEntryGetPayload<{ include: typeof ACCOUNT_INCLUDE }>;
export type PaymentPlanReportRow = Prisma.PaymentPlanGetPayload<{
  include: typeof ACCOUNT_INCLUDE;
}>;
export type CaseReportRow = Prisma.CaseGetPayload<{ include: typeof CASE_INCLUDE }>;

type RowLister<Row> = (
  context: Pick<AppContext, "db">,
  selection: RowSelection,
  page: number,
) => Promise<Page<Row>>;

function defineRowLister<Row extends { id: string }>(
  orderBy: Prisma.Sql,
  findRows: (db: DbClient, where: { id: { in: string[] } }) => Promise<Row[]>,
): RowLister<Row> {
  return async ({ db }, selection, page) => {
    const { skip, take } = getPageWindow(page);
    const idRows = await db.$queryRaw<{ id: string }[]>`
      SELECT a.id ${buildFromSql(selection)} ORDER BY ${orderBy} LIMIT ${take} OFFSET ${skip}`;
    const ids = idRows.map(({ id }) => id);
    const rows = await findRows(db, { id: { in: ids } });
    return toPage(
      rows.toSorted((left, right) => ids.indexOf(left.id) - ids.indexOf(right.id)),
      page,
    );
  };
}

export const listAppointmentRows: RowLister<AppointmentReportRow> = defineRowLister(
  Prisma.sql`a."startsAt" DESC, a.id DESC`,
  (db, where) => db.appointment.findMany({ where, include: APPOINTMENT_ROW_INCLUDE }),
);

export const listLedgerRows: RowLister<LedgerReportRow> = defineRowLister(
  Prisma.sql`a."effectiveDate" DESC, a.id DESC`,
  (db, where) => db.ledgerEntry.findMany({ where, include: ACCOUNT_INCLUDE }),
);

export const listPaymentPlanRows: RowLister<PaymentPlanReportRow> = defineRowLister(
  Prisma.sql`a."createdAt" DESC, a.id DESC`,
  (db, where) => db.paymentPlan.findMany({ where, include: ACCOUNT_INCLUDE }),
);

export const listCaseRows: RowLister<CaseReportRow> = defineRowLister(
  Prisma.sql`a.state, a.urgency, a."openedAt", a.id`,
  (db, where) => db.case.findMany({ where, include: CASE_INCLUDE }),
);

/** Includes archived providers, who can have past appointments. */
export function listReportProviders({
  db,
}: Pick<AppContext, "db">): Promise<{ id: string; name: string }[]> {
  return db.provider.findMany({ select: { id: true, name: true }, orderBy: { name: "asc" } });
}
