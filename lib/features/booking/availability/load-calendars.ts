import type { DbClient } from "@/lib/platform/db/client";
import type { Holiday, Provider } from "@/lib/platform/db/generated/client";
import { addDays, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { DailyHours, WeeklyHours } from "@/lib/shared/time/hours";
import { toTimeInterval, type TimeInterval } from "@/lib/shared/time/intervals";
import type { ProviderSchedule, RoomSchedule } from "./find-slots";

/** Covers a provider in another zone, a window that runs overnight, and a buffer past midnight. */
const MARGIN_DAYS = 3;

interface WorkingHoursQuery {
  providers: Pick<Provider, "id">[];
  from: string;
  to: string;
  timeZone: string;
}

interface CalendarQuery extends WorkingHoursQuery {
  roomIds: string[];
  personId: string | null;
  /** The appointment being rescheduled, whose reservations are ignored. */
  exceptAppointmentId: string | null;
  ignoresResourceReservations?: boolean;
}

export interface ResourceCalendars {
  schedules: ProviderSchedule[];
  rooms: RoomSchedule[];
  holidays: string[];
  /** The reservations of `personId`. */
  personReservations: TimeInterval[];
}

type OverlapFilter = { endsAt: { gt: Date }; startsAt: { lt: Date } };

export function buildOverlapFilter({ startsAt, endsAt }: TimeInterval): OverlapFilter {
  return { endsAt: { gt: new Date(startsAt) }, startsAt: { lt: new Date(endsAt) } };
}

function buildPaddedRangeFilters({ from, to, timeZone }: WorkingHoursQuery): {
  dates: { gte: string; lte: string };
  times: OverlapFilter;
} {
  const dates = { gte: addDays(from, -MARGIN_DAYS), lte: addDays(to, MARGIN_DAYS) };
  const span = {
    startsAt: getStartOfDay(dates.gte, timeZone),
    endsAt: getStartOfDay(dates.lte, timeZone),
  };
  return { dates, times: buildOverlapFilter(span) };
}

/** Loads the schedules of `query.providers`, with `reserved` empty. */
export async function loadWorkingHours(
  db: DbClient,
  query: WorkingHoursQuery,
): Promise<{ schedules: ProviderSchedule[]; holidays: Holiday[] }> {
  const { dates, times } = buildPaddedRangeFilters(query);
  const providers = await db.provider.findMany({
    where: { id: { in: query.providers.map(({ id }) => id) } },
    include: { overrides: { where: { date: dates } }, timeOff: { where: times } },
    orderBy: { name: "asc" },
  });
  const schedules = providers.map((provider) => ({
    providerId: provider.id,
    timeZone: provider.timeZone ?? query.timeZone,
    weeklyHours: WeeklyHours.parse(provider.weeklyHours),
    overrides: provider.overrides.map(({ date, hours }) => ({
      date,
      hours: DailyHours.parse(hours),
    })),
    timeOff: provider.timeOff.map(toTimeInterval),
    reserved: [],
  }));
  return { schedules, holidays: await db.holiday.findMany({ where: { date: dates } }) };
}

/** Loads the input of `findSlots` in three SQL statements. */
export async function loadCalendars(
  db: DbClient,
  query: CalendarQuery,
): Promise<ResourceCalendars> {
  const { personId, exceptAppointmentId, roomIds } = query;
  const hours = await loadWorkingHours(db, query);
  const resourceIds = query.ignoresResourceReservations
    ? []
    : [...query.providers.map(({ id }) => id), ...roomIds];
  const reservations = await db.reservation.findMany({
    where: {
      resourceId: { in: personId === null ? resourceIds : [...resourceIds, personId] },
      ...(exceptAppointmentId !== null && { appointmentId: { not: exceptAppointmentId } }),
      ...buildPaddedRangeFilters(query).times,
    },
    select: { resourceId: true, startsAt: true, endsAt: true },
  });

  const spansByResourceId = new Map<string | null, TimeInterval[]>();
  for (const reservation of reservations)
    spansByResourceId.getOrInsert(reservation.resourceId, []).push(toTimeInterval(reservation));
  const schedules = hours.schedules.map((schedule) => ({
    ...schedule,
    reserved: spansByResourceId.get(schedule.providerId) ?? [],
  }));
  // With a null `providerId` the first available provider is assigned, so sort by reservation
  // count.
  schedules.sort((a, b) => a.reserved.length - b.reserved.length);
  return {
    schedules,
    rooms: [...new Set(roomIds)].map((roomId) => ({
      roomId,
      reserved: spansByResourceId.get(roomId) ?? [],
    })),
    holidays: hours.holidays.map(({ date }) => date),
    personReservations: spansByResourceId.get(personId) ?? [],
  };
}
