import Link from "next/link";
import type { ReactNode } from "react";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  findNextOpenDate,
  groupColumnsByRoom,
  listRooms,
  loadProviderColumns,
  loadProviderDays,
  type ProviderDay,
} from "@/lib/features/booking";
import type { AppContext } from "@/lib/platform/context/app-context";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { addDays, getLocalDate, getWeekday } from "@/lib/shared/time/calendar-date";
import { formatDate, formatDateWithoutYear, formatTimeZone } from "@/lib/shared/time/format-time";
import { DateInput } from "../_front-desk/date-schemas";
import { ProvidersEmptyState } from "../_front-desk/providers-empty-state";
import { Agenda } from "./_agenda";
import { buildGridModel } from "./_grid/build-grid-model";
import { ScheduleGrid } from "./_grid/schedule-grid";
import { renderSchedulePanel } from "./_panel/render-panel";
import { ScheduleFooter } from "./_schedule-footer";
import { buildSchedulePath, parseProposedSlot, type ScheduleParams } from "./_schedule-params";
import { ScheduleToolbar } from "./_schedule-toolbar";
import { formatAppointmentCount, WeekTable } from "./_week-table";

/** Null if anyone works on `days`, which all have the date of `params`. */
async function renderClosedNotice(
  context: AppContext,
  days: ProviderDay[],
  params: ScheduleParams,
): Promise<ReactNode> {
  const [day] = days;
  if (!day || days.some(({ workingSpans }) => workingSpans.length > 0)) return null;
  const providers = days.map(({ provider }) => provider);
  const date = await findNextOpenDate(context, params.date, providers);
  const reason = params.provider
    ? `${wrapBidiIsolate(day.provider.name)} is not working on this day.`
    : `Closed ${day.holiday ? `for ${wrapBidiIsolate(day.holiday)}` : "on this day"}.`;
  return (
    <p className="border-b border-line bg-caution-soft px-4 py-2 text-sm">
      <strong className="font-semibold">{reason}</strong>{" "}
      {date && (
        <Link
          href={buildSchedulePath(params, { date })}
          prefetch={false}
          className="link print:hidden"
        >
          Next open day: {formatDateWithoutYear(date)}
        </Link>
      )}
    </p>
  );
}

export default defineStaffPage({ access: "staff" }, async (page) => {
  const { context, query } = page;
  const { now } = context;
  const { timeZone } = page.business;
  const today = getLocalDate(now, timeZone);
  const proposedSlot = parseProposedSlot(query, timeZone);
  const date = DateInput.catch(today).parse(
    query.date ?? (proposedSlot && getLocalDate(proposedSlot.startsAt, timeZone)),
  );
  const isWeek = query.view === "week";
  const monday = addDays(date, 1 - getWeekday(date));
  const dates = isWeek ? [0, 1, 2, 3, 4, 5, 6].map((days) => addDays(monday, days)) : [date];
  const [daysByProvider, rooms, panel] = await Promise.all([
    loadProviderDays(context, dates),
    listRooms(context),
    renderSchedulePanel(page),
  ]);
  const hasRooms = rooms.some(({ archivedAt }) => !archivedAt);
  const isByRoom = query.by === "room" && hasRooms && !isWeek;
  const providers = daysByProvider.flatMap(([first]) => first?.provider ?? []);
  const selectedProvider = providers.find(({ id }) => id === query.provider && !isByRoom);
  const days = daysByProvider
    .flat()
    .filter(({ provider }) => !selectedProvider || provider === selectedProvider);
  const params: ScheduleParams = {
    date,
    view: isWeek ? "week" : undefined,
    by: isByRoom ? "room" : undefined,
    provider: selectedProvider?.id,
  };
  const isPanelOpen = panel !== null;

  const renderSchedule = async (): Promise<ReactNode> => {
    if (providers.length === 0 || (isWeek && !selectedProvider && providers.length > 1)) {
      return (
        <div className="overflow-y-auto p-4 print:p-0">
          {providers.length === 0 ? (
            <ProvidersEmptyState role={context.actor.role} />
          ) : (
            <WeekTable weeks={daysByProvider} />
          )}
        </div>
      );
    }
    const providerColumns = await loadProviderColumns(context, days);
    const columns = isByRoom ? groupColumnsByRoom(providerColumns, rooms) : providerColumns;
    const model = buildGridModel(columns, { timeZone, now, isWeek, proposedSlot });
    const schedulePath = buildSchedulePath(params);
    return (
      <>
        {!isWeek && (await renderClosedNotice(context, days, params))}
        <div className="flex min-h-0 flex-1 flex-col not-print:max-md:hidden">
          <ScheduleGrid
            {...{ model, schedulePath, now, isPanelOpen }}
            selectedReference={query.appointment}
          />
        </div>
        <Agenda {...{ model, isWeek, schedulePath }} />
        <ScheduleFooter
          csvFilter={{ from: dates[0], to: dates.at(-1), provider: selectedProvider?.id }}
        />
      </>
    );
  };

  const title = isWeek ? `Week of ${formatDate(monday)}` : formatDate(date);
  const summary = [
    !isWeek && days[0]?.holiday,
    wrapBidiIsolate(selectedProvider?.name),
    formatAppointmentCount(days),
    formatTimeZone(timeZone, now),
  ]
    .filter(Boolean)
    .join(" · ");
  return {
    title,
    isFullBleed: true,
    isLive: true,
    content: (
      <>
        <ScheduleToolbar
          {...{ title, summary, params, today, hasRooms, isPanelOpen }}
          providers={providers.map(({ id, name }) => ({ id, name }))}
        />
        <div className="flex min-h-0 flex-1">
          <div
            className={`flex min-w-0 flex-1 flex-col ${isPanelOpen ? "not-print:max-lg:hidden" : ""}`}
          >
            {await renderSchedule()}
          </div>
          {isPanelOpen && (
            <div
              data-panel
              className="relative flex w-full shrink-0 flex-col overflow-y-auto border-line bg-white lg:w-96 lg:border-l print:hidden"
            >
              {panel}
            </div>
          )}
        </div>
      </>
    ),
  };
});
