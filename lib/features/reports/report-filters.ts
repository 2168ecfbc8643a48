// The filters of the lists behind the dashboard. A figure, its list and its CSV file share one condition.
import { z } from "zod";
import { AppointmentStatus } from "@/lib/platform/db/generated/enums";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql, NO_IMPORT_PUBLISHING_SQL } from "@/lib/platform/db/import-visibility";
import { addDays, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";

/** The bounds keep the result of `addDays` within four-digit years. */
const ReportDate = z.iso
  .date()
  .refine((date) => date >= "1971" && date < "3000", "Enter a date from 1971 to 2999.");

const TextFilter = z.string().max(100).optional();

/** Both dates are inclusive, in the business's time zone. */
export const DateRangeFilter = z
  .object({ from: ReportDate.optional(), to: ReportDate.optional() })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ["from"],
    error: "The first date is after the last date.",
  });
type DateRangeFilter = z.infer<typeof DateRangeFilter>;

export const DashboardFilter = DateRangeFilter.safeExtend({ provider: TextFilter });
export type DashboardFilter = z.infer<typeof DashboardFilter>;

const AppointmentStatusFilter = z.enum([
  ...Object.values(AppointmentStatus),
  "kept",
  "not_cancelled",
]);
export type AppointmentStatusFilter = z.infer<typeof AppointmentStatusFilter>;

export const AppointmentFilter = DashboardFilter.safeExtend({
  status: AppointmentStatusFilter.optional(),
  channel: TextFilter,
});
export type AppointmentFilter = z.infer<typeof AppointmentFilter>;

/** `payer` limits the ledger to money collected: payments less refunds and voids. */
export const LedgerFilter = DateRangeFilter.safeExtend({
  payer: z.enum(["any", "customer", "insurer"]).optional(),
});
export type LedgerFilter = z.infer<typeof LedgerFilter>;

export const PaymentPlanFilter = DateRangeFilter.safeExtend({ channel: TextFilter });
export type PaymentPlanFilter = z.infer<typeof PaymentPlanFilter>;

export const CASE_AGES = ["hour", "day", "week", "older"] as const;
export type CaseAge = (typeof CASE_AGES)[number];

export const CaseReportFilter = z.object({
  age: z.enum(CASE_AGES).optional(),
  channel: TextFilter,
});
export type CaseReportFilter = z.infer<typeof CaseReportFilter>;

/** The rows of `table`, with the alias `a`, that meet `where`. */
export interface RowSelection {
  table:
    | "Account"
    | "Person"
    | "Appointment"
    | "LedgerEntry"
    | "PaymentPlan"
    | "Case"
    | "CustomerRequest";
  where: Prisma.Sql;
}

function joinConditions(conditions: (Prisma.Sql | "" | false | undefined)[]): Prisma.Sql {
  const present = conditions.filter((condition) => typeof condition === "object");
  return present.length > 0 ? Prisma.join(present, " AND ") : Prisma.sql`true`;
}

export function toStartOfDayIso(date: string, timeZone: string): string {
  return new Date(getStartOfDay(date, timeZone)).toISOString();
}

function buildInstantRangeSql(
  column: Prisma.Sql,
  { from, to }: DateRangeFilter,
  timeZone: string,
): Prisma.Sql {
  return joinConditions([
    from && Prisma.sql`${column} >= ${toStartOfDayIso(from, timeZone)}::timestamp`,
    to && Prisma.sql`${column} < ${toStartOfDayIso(addDays(to, 1), timeZone)}::timestamp`,
  ]);
}

/** `kept` includes the appointments that are still to come. */
export function listFilterStatuses(filter: AppointmentStatusFilter): AppointmentStatus[] {
  const excluded: Partial<Record<string, string[]>> = {
    kept: ["cancelled", "no_show"],
    not_cancelled: ["cancelled"],
  };
  return Object.values(AppointmentStatus).filter((status) =>
    excluded[filter] ? !excluded[filter].includes(status) : status === filter,
  );
}

export function selectAppointments(filter: AppointmentFilter, timeZone: string): RowSelection {
  const { provider, status, channel } = filter;
  const where = joinConditions([
    buildPublishedSql("a"),
    buildInstantRangeSql(Prisma.sql`a."startsAt"`, filter, timeZone),
    provider && Prisma.sql`a."providerId" = ${provider}`,
    status && Prisma.sql`a.status = ANY(${listFilterStatuses(status)}::"AppointmentStatus"[])`,
    channel && Prisma.sql`a.channel = ${channel}`,
  ]);
  return { table: "Appointment", where };
}

export const PAYER_SQL = Prisma.sql`CASE a.type WHEN 'insurance' THEN 'insurer' ELSE 'customer' END`;

export function selectLedgerEntries({ from, to, payer }: LedgerFilter): RowSelection {
  const where = joinConditions([
    Prisma.sql`(${NO_IMPORT_PUBLISHING_SQL}
      OR (SELECT ${buildPublishedSql("Account")} FROM "Account" WHERE id = a."accountId"))`,
    from && Prisma.sql`a."effectiveDate" >= ${from}`,
    to && Prisma.sql`a."effectiveDate" <= ${to}`,
    // The predicate of the index "LedgerEntry_collected".
    payer && Prisma.sql`a.type IN ('payment', 'refund', 'insurance')`,
    payer && payer !== "any" && Prisma.sql`${PAYER_SQL} = ${payer}`,
  ]);
  return { table: "LedgerEntry", where };
}

export function selectPaymentPlans(filter: PaymentPlanFilter, timeZone: string): RowSelection {
  const where = joinConditions([
    buildInstantRangeSql(Prisma.sql`a."createdAt"`, filter, timeZone),
    filter.channel && Prisma.sql`a.channel = ${filter.channel}`,
  ]);
  return { table: "PaymentPlan", where };
}

/** The channel of a case that has no execution. */
export const NO_EXECUTION_CHANNEL = "desk";

export const CASE_CHANNEL_SQL = Prisma.sql`
  coalesce((SELECT channel FROM "Execution" WHERE id = a."executionId"), ${NO_EXECUTION_CHANNEL})`;

/** The index in `CASE_AGES` of the case's age at `now`. */
export function buildCaseAgeSql(now: number): Prisma.Sql {
  const thresholds = [7 * DAY_MS, DAY_MS, HOUR_MS].map((ageMs) =>
    new Date(now - ageMs).toISOString(),
  );
  return Prisma.sql`${thresholds.length}::int - width_bucket(a."openedAt", ${thresholds}::timestamp[])`;
}

/** Selects among the cases that meet `scope`, which defaults to the open ones. */
export function selectCases(
  { age, channel }: CaseReportFilter,
  now: number,
  scope = Prisma.sql`a.state = 'open'`,
): RowSelection {
  const where = joinConditions([
    scope,
    age && Prisma.sql`${buildCaseAgeSql(now)} = ${CASE_AGES.indexOf(age)}::int`,
    channel && Prisma.sql`${CASE_CHANNEL_SQL} = ${channel}`,
  ]);
  return { table: "Case", where };
}

export function buildFromSql({ table, where }: RowSelection): Prisma.Sql {
  return Prisma.sql`FROM ${Prisma.raw(`"${table}"`)} a WHERE ${where}`;
}
