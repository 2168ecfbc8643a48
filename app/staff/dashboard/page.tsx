import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { Tabs, withFilters, type Tab } from "@/app/_components/staff/list-controls";
import { parseListQuery } from "@/app/_components/staff/list-query";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  DashboardFilter,
  EXPORT_LIST_NAMES,
  getWeekStart,
  listReportProviders,
  loadCachedDashboard,
  type DateRange,
  type PeriodUnit,
} from "@/lib/features/reports";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { addDays, addMonths, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatShortDate, formatTime } from "@/lib/shared/time/format-time";
import { formatChannel } from "../accounts/_format-channel";
import { StaleAccountsNotice } from "../accounts/_stale-accounts-notice";
import { BarChart, ColumnChart, FigureTable, formatFigure } from "./_charts";
import { buildDashboardFigures, type Figure } from "./_figures";
import { buildProviderSelect, FilterForm } from "./_filter-form";
import { DASHBOARD_PATH, formatDateRange } from "./_labels";

const PERIOD_HEADINGS = {
  day: "Day",
  week: "Week from",
  month: "Month from",
  year: "Year from",
} satisfies Record<PeriodUnit, string>;

function MetricCard({
  label,
  figure,
  currency,
}: {
  label: string;
  figure: Figure;
  currency: string;
}): ReactNode {
  return (
    <div className="card relative p-4 hover:border-accent sm:p-5">
      <dt className="text-sm text-muted">{label}</dt>
      <dd className="font-semibold tracking-tight tabular-nums sm:text-2xl">
        <a
          href={figure.href}
          aria-label={`${label}: ${formatFigure(figure, currency)}`}
          className="text-accent after:absolute after:inset-0"
        >
          {formatFigure(figure, currency)}
        </a>
      </dd>
    </div>
  );
}

function buildRangeTabs(filter: DashboardFilter, today: string): Tab[] {
  const monthStart = `${today.slice(0, 7)}-01`;
  const ranges: Record<string, Partial<DateRange>> = {
    Today: { from: today, to: today },
    "This week": { from: getWeekStart(today), to: addDays(getWeekStart(today), 6) },
    "This month": { from: monthStart, to: addDays(addMonths(monthStart, 1), -1) },
    "Last month": { from: addMonths(monthStart, -1), to: addDays(monthStart, -1) },
    "Last 12 weeks": {},
    "This year": { from: `${today.slice(0, 4)}-01-01`, to: `${today.slice(0, 4)}-12-31` },
  };
  return Object.entries(ranges).map(([label, { from, to }]) => ({
    label,
    href: withFilters(DASHBOARD_PATH, filter, { from, to }),
    isCurrent: filter.from === from && filter.to === to,
  }));
}

export default defineStaffPage({ access: "staff" }, async ({ actor, context, business, query }) => {
  const { timeZone, currency } = business;
  const { filter, notice } = parseListQuery(DashboardFilter, query);
  const [report, providers] = await Promise.all([
    loadCachedDashboard(context, timeZone, filter),
    listReportProviders(context),
  ]);
  const { totals, receivables, aging, cases, byPeriod, channels, byChannel } =
    buildDashboardFigures(report);
  const renderColumnChart = (
    title: string,
    name: keyof typeof byPeriod,
    fills: string[],
  ): ReactNode => (
    <Section title={title}>
      <ColumnChart
        {...{ title, fills, currency }}
        heading={PERIOD_HEADINGS[report.unit]}
        labels={report.periods.map(({ from }) => formatShortDate(from))}
        series={byPeriod[name]}
      />
    </Section>
  );
  const providerNote = filter.provider ? " Only appointments are limited to this provider." : "";

  return {
    title: "Dashboard",
    lead: `${formatDateRange(report.range)}, as of ${formatTime(report.at, timeZone)}.${providerNote}`,
    width: "full",
    notice,
    content: (
      <div className="space-y-4">
        <div className="flex-wrap items-end justify-between gap-3 max-lg:space-y-3 lg:flex">
          <FilterForm
            path={DASHBOARD_PATH}
            values={{ ...filter, ...report.range }}
            selects={[buildProviderSelect(providers)]}
          />
          <Tabs label="Dates" tabs={buildRangeTabs(filter, getLocalDate(context.now, timeZone))} />
        </div>
        <StaleAccountsNotice
          count={report.receivables.staleAccountCount}
          effect="the amounts owed are incomplete"
        />
        <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
          <MetricCard label="Appointments" figure={totals.appointments} currency={currency} />
          <MetricCard label="No-shows" figure={totals.noShows} currency={currency} />
          <MetricCard label="Collected" figure={totals.collected} currency={currency} />
          <MetricCard label="Owed now" figure={totals.owed} currency={currency} />
        </dl>
        <div className="grid grid-cols-1 gap-4 md:grid-cols-2 xl:grid-cols-3">
          {renderColumnChart(`Appointments by ${report.unit}`, "appointments", [
            "fill-accent",
            "fill-danger",
            "fill-line",
          ])}
          {renderColumnChart("Money collected", "collected", ["fill-accent", "fill-muted"])}
          {renderColumnChart("Plans agreed", "plans", ["fill-accent"])}
          <Section title="What is owed now">
            <BarChart figures={receivables} currency={currency} />
          </Section>
          <Section title="Aging of overdue amounts">
            <BarChart figures={aging} currency={currency} />
          </Section>
          <Section title="Open cases, by age">
            <BarChart figures={cases} currency={currency} />
          </Section>
        </div>
        <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
          <Section title="By channel">
            {channels.length === 0 ? (
              <p className="text-muted">Nothing on these dates.</p>
            ) : (
              <FigureTable
                title="channels"
                heading="Channel"
                labels={channels.map(formatChannel)}
                series={byChannel}
                currency={currency}
              />
            )}
          </Section>
          <Section title="Download as CSV">
            <p className="text-sm text-muted">
              These are whole lists. For fewer rows, open a figure and download from its list.
            </p>
            <p className="flex flex-wrap gap-x-6 gap-y-1">
              {EXPORT_LIST_NAMES.map((list) => (
                <CsvLink key={list} list={list} label={formatKeyAsLabel(list)} />
              ))}
              {actor.role === "owner" && <CsvLink list="audit" label="Audit" />}
            </p>
          </Section>
        </div>
      </div>
    ),
  };
});
