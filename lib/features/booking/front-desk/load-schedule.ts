import { listPeopleWithBalanceDue } from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Provider, Room } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { mergeIntervals, type TimeInterval } from "@/lib/shared/time/intervals";
import { listWorkingSpans } from "../availability/find-slots";
import { loadWorkingHours } from "../availability/load-calendars";
import type { ProviderDay } from "./load-provider-days";

const OPEN_DATE_SEARCH_DAYS = 366;

export type ScheduleEntry = ProviderDay["appointments"][number] & { hasBalanceDue: boolean };

/** One date of a provider, of a room, or with neither, of the appointments that have no room. */
export interface ScheduleColumn extends Omit<ProviderDay, "provider"> {
  provider?: Provider;
  room?: Room;
  appointments: ScheduleEntry[];
}

function isCovered(span: TimeInterval, intervals: TimeInterval[]): boolean {
  return mergeIntervals(intervals).some(
    ({ startsAt, endsAt }) => startsAt <= span.startsAt && span.endsAt <= endsAt,
  );
}

/** One column for each of `days`. Its statement count does not depend on the appointment count. */
export async function loadProviderColumns(
  context: AppContext,
  days: ProviderDay[],
): Promise<ScheduleColumn[]> {
  const personIds = days.flatMap((day) => day.appointments.map(({ personId }) => personId));
  const debtorIds = await listPeopleWithBalanceDue(context.db, [...new Set(personIds)]);
  return days.map((day) => ({
    ...day,
    appointments: day.appointments.map((appointment) => ({
      ...appointment,
      hasBalanceDue: debtorIds.has(appointment.personId),
    })),
  }));
}

/** Regroups `providerColumns` of one date by room. A room is open while any provider works. */
export function groupColumnsByRoom(
  providerColumns: ScheduleColumn[],
  rooms: Room[],
): ScheduleColumn[] {
  const [first] = providerColumns;
  if (!first) return [];
  const workingSpans = mergeIntervals(providerColumns.flatMap((column) => column.workingSpans));
  const appointments = providerColumns.flatMap((column) => column.appointments);
  return [...rooms, undefined]
    .map((room) => ({
      ...{ room, date: first.date, holiday: first.holiday, workingSpans, timeOff: [] },
      appointments: appointments.filter(({ roomId }) => roomId === (room?.id ?? null)),
    }))
    .filter((column) => column.room?.archivedAt === null || column.appointments.length > 0);
}

/** The first date after `date` on which any of `providers` works, or null if none is within a year. */
export async function findNextOpenDate(
  context: AppContext,
  date: string,
  providers: Provider[],
): Promise<string | null> {
  const { timeZone } = await getSettings(context);
  const [from, to] = [addDays(date, 1), addDays(date, OPEN_DATE_SEARCH_DAYS)];
  const { schedules, holidays } = await loadWorkingHours(context.db, {
    ...{ from, to, timeZone },
    providers: providers.filter(({ archivedAt }) => !archivedAt),
  });
  const holidayDates = holidays.map((holiday) => holiday.date);
  const range = { startsAt: getStartOfDay(from, timeZone), endsAt: getStartOfDay(to, timeZone) };
  const startTimes = schedules.flatMap(
    (schedule) =>
      listWorkingSpans(schedule, range, holidayDates).find(
        (span) => !isCovered(span, schedule.timeOff),
      )?.startsAt ?? [],
  );
  if (startTimes.length === 0) return null;
  return getLocalDate(Math.max(Math.min(...startTimes), range.startsAt), timeZone);
}
