import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { Notice } from "@/app/_components/notice";
import { PrintButton } from "@/app/_components/print-button";
import type { Screen } from "@/app/_components/screen";
import { Pagination } from "@/app/_components/staff/list-controls";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  filterByMethod,
  loadCloseOfDay,
  loadTakings,
  sliceDayPage,
  STRIPE_METHODS,
  type Takings,
} from "@/lib/features/reports";
import { PageNumber } from "@/lib/platform/db/pagination";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate, formatDateTime } from "@/lib/shared/time/format-time";
import { DateInput } from "../_front-desk/date-schemas";
import { AppointmentsSection } from "./_appointments-section";
import { ApprovalSections } from "./_approval-sections";
import { EntryTable } from "./_entry-table";
import { CLOSE_PATH, getClosePath, type ReportView } from "./_report-parts";
import { StripeComparisonSection } from "./_stripe-section";
import { findTakingsGroup } from "./_takings-groups";
import {
  CorrectionSections,
  DeskSections,
  StripeTakingsSection,
  TakingsSummary,
} from "./_takings-sections";

function DateControls({ date }: { date: string }): ReactNode {
  return (
    <form action={CLOSE_PATH} className="flex items-center gap-2">
      <a
        href={getClosePath(addDays(date, -1))}
        aria-label="Previous day"
        className="button-plain px-2.5"
      >
        <Icon name="left" className="size-4" />
      </a>
      <a
        href={getClosePath(addDays(date, 1))}
        aria-label="Next day"
        className="button-plain px-2.5"
      >
        <Icon name="left" className="size-4 rotate-180" />
      </a>
      <input
        type="date"
        name="date"
        aria-label="Date"
        defaultValue={date}
        required
        className="input w-40"
      />
      <button className="button-plain">Go</button>
    </form>
  );
}

function renderRowsScreen(
  { entries }: Takings,
  key: string,
  pageNumber: number,
  view: ReportView,
): Screen {
  const group = findTakingsGroup(entries, key) ?? { label: "Takings", entries: [] };
  const page = sliceDayPage(group.entries, pageNumber);
  return {
    title: group.label,
    lead: formatDate(view.date),
    back: { href: getClosePath(view.date), label: "Close of day" },
    width: "full",
    actions: <PrintButton />,
    content:
      group.entries.length === 0 ? (
        <p className="text-muted">Nothing was taken this way on this day.</p>
      ) : (
        <>
          <EntryTable
            label="Entries"
            entries={page.rows}
            view={view}
            totalMinor={sumAmounts(group.entries)}
          />
          <Pagination path={CLOSE_PATH} query={{ date: view.date, rows: key }} page={page} />
        </>
      ),
  };
}

// Not `isLive`: each render lists the day at Stripe.
export default defineStaffPage({ access: "staff" }, async ({ app, context, business, query }) => {
  const { timeZone, currency } = business;
  const parsedDate = DateInput.optional().safeParse(query.date);
  const date = parsedDate.data ?? getLocalDate(context.now, timeZone);
  const pageNumber = PageNumber.catch(1).parse(query.page);
  const view = { date, timeZone, currency, customerLabel: formatKeyAsLabel(business.customerNoun) };
  if (query.rows && parsedDate.success)
    return renderRowsScreen(
      await loadTakings(context, date, timeZone),
      query.rows,
      pageNumber,
      view,
    );

  const report = await loadCloseOfDay(context, app, {
    date,
    timeZone,
    currency,
    approvalsPage: pageNumber,
  });
  const { takings } = report;
  return {
    title: "Close of day",
    lead: formatDate(date),
    width: "full",
    notice: !parsedDate.success && (
      <Notice tone="caution">That is not a real date, so this is today’s report.</Notice>
    ),
    actions: (
      <>
        <DateControls date={date} />
        <PrintButton />
      </>
    ),
    content: (
      <>
        <TakingsSummary takings={takings} view={view} />
        <div className="grid gap-6 xl:grid-cols-2 print:gap-3">
          <DeskSections takings={takings} view={view} />
          <StripeTakingsSection takings={takings} view={view} />
          <StripeComparisonSection
            comparison={report.stripe}
            ledgerMinor={sumAmounts(filterByMethod(takings.entries, STRIPE_METHODS))}
            currency={currency}
          />
        </div>
        <CorrectionSections takings={takings} view={view} />
        <ApprovalSections approvals={report.approvals} view={view} />
        <AppointmentsSection appointments={report.unfinishedAppointments} view={view} />
        <p className="text-xs text-muted">
          {business.name}. As of {formatDateTime(context.now, timeZone)}.
        </p>
      </>
    ),
  };
});
