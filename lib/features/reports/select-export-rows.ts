// Translates the query of an export's URL with the filter code of the list that it comes from.
import { z } from "zod";
import { AccountFilter, buildAccountFilterSql } from "@/lib/features/billing";
import { buildInboxTableCondition, InboxFilter } from "@/lib/features/inbox";
import { buildPeopleSearchSql } from "@/lib/features/people";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import type { ExportListName, IdLister } from "./export-list";
import {
  AppointmentFilter,
  buildFromSql,
  CaseReportFilter,
  LedgerFilter,
  PaymentPlanFilter,
  selectAppointments,
  selectCases,
  selectLedgerEntries,
  selectPaymentPlans,
  type RowSelection,
} from "./report-filters";

/** The inbox ignores an invalid value, but an export that did so would hold unexpected rows. */
const InboxQuery = z.object({
  kind: InboxFilter.shape.kind.unwrap(),
  state: InboxFilter.shape.state.unwrap().optional(),
  assignee: InboxFilter.shape.assignee.unwrap(),
  q: InboxFilter.shape.q.unwrap(),
});

const PeopleQuery = z.object({
  q: z
    .string()
    .trim()
    .max(200, "Use at most 200 characters.")
    .regex(/^[^\0]*$/, "Remove the null characters.")
    .optional(),
});

function toIdLister(selection: RowSelection): IdLister {
  return async (db, afterId, take) => {
    const rows = await db.$queryRaw<{ id: string }[]>`
      SELECT a.id ${buildFromSql(selection)} AND a.id > ${afterId} ORDER BY a.id LIMIT ${take}`;
    return rows.map(({ id }) => id);
  };
}

/** The schema of the query of the list `name`. Its output is undefined if that list has no filters. */
export function createExportQuerySchema(
  name: ExportListName,
  { now, actor }: AppContext,
  { timeZone, country }: Pick<BusinessSettings, "timeZone" | "country">,
): z.ZodType<IdLister | undefined> {
  const today = getLocalDate(now, timeZone);
  const schemas: Partial<Record<ExportListName, z.ZodType<RowSelection>>> = {
    accounts: AccountFilter.transform((filter): RowSelection => ({
      table: "Account",
      where: buildAccountFilterSql(filter, today),
    })),
    people: PeopleQuery.transform(({ q }): RowSelection => ({
      table: "Person",
      where: q
        ? Prisma.sql`${buildPublishedSql("a")} AND a.id IN (${buildPeopleSearchSql(q, country)})`
        : buildPublishedSql("a"),
    })),
    appointments: AppointmentFilter.transform((filter) => selectAppointments(filter, timeZone)),
    ledger: LedgerFilter.transform(selectLedgerEntries),
    agreements: PaymentPlanFilter.transform((filter) => selectPaymentPlans(filter, timeZone)),
    cases: InboxQuery.extend(CaseReportFilter.shape).transform((query) =>
      selectCases(query, now, buildInboxTableCondition("Case", query, actor.id)),
    ),
    requests: InboxQuery.transform((query): RowSelection => ({
      table: "CustomerRequest",
      where: buildInboxTableCondition("CustomerRequest", query, actor.id),
    })),
  };
  return schemas[name]?.transform(toIdLister) ?? z.unknown().transform(() => undefined);
}
