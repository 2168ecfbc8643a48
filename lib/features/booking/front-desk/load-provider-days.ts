import type { AppContext } from "@/lib/platform/context/app-context";
import type { Prisma, Provider } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { toTimeInterval, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MS } from "@/lib/shared/time/units";
import { APPOINTMENT_INCLUDE } from "../appointments/appointment-repository";
import { findAvailabilityConflict } from "../availability/find-availability-conflict";
import { listWorkingSpans } from "../availability/find-slots";
import { loadWorkingHours } from "../availability/load-calendars";

const SCHEDULE_INCLUDE = {
  ...APPOINTMENT_INCLUDE,
  provider: { select: { ...APPOINTMENT_INCLUDE.provider.select, archivedAt: true } },
  room: { select: { ...APPOINTMENT_INCLUDE.room.select, archivedAt: true } },
  person: { select: { ...APPOINTMENT_INCLUDE.person.select, staffAlert: true } },
  service: { select: { ...APPOINTMENT_INCLUDE.service.select, color: true } },
} satisfies Prisma.AppointmentInclude;

type ScheduledAppointment = Prisma.AppointmentGetPayload<{ include: typeof SCHEDULE_INCLUDE }> & {
  /** `findAvailabilityConflict` reports a conflict. */
  needsRescheduling: boolean;
};

/** One provider on one date. */
export interface ProviderDay {
  provider: Provider;
  date: string;
  holiday?: string;
  workingSpans: TimeInterval[];
  timeOff: TimeInterval[];
  /** Ordered by `startsAt`, excluding canceled appointments. */
  appointments: ScheduledAppointment[];
}

/**
 * Returns one array for each provider. An archived provider is included only if they have
 * appointments on `dates`.
 */
export async function loadProviderDays(
  context: AppContext,
  dates: string[],
): Promise<ProviderDay[][]> {
  const { db } = context;
  const { timeZone } = await getSettings(context);
  const [from = "", to = from] = [dates[0], dates.at(-1)];
  const toDateSpan = (firstDate: string, lastDate = firstDate): TimeInterval => ({
    startsAt: getStartOfDay(firstDate, timeZone),
    endsAt: getStartOfDay(addDays(lastDate, 1), timeZone),
  });
  const { startsAt, endsAt } = toDateSpan(from, to);
  const appointments = await db.appointment.findMany({
    where: {
      // An appointment fits in one working window, so the lower bound can limit the index scan.
      startsAt: { gt: new Date(startsAt - 2 * DAY_MS), lt: new Date(endsAt) },
      endsAt: { gt: new Date(startsAt) },
      status: { not: "cancelled" },
      ...PUBLISHED_FILTER,
    },
    include: SCHEDULE_INCLUDE,
    orderBy: [{ startsAt: "asc" }, { id: "asc" }],
  });
  const providers = await db.provider.findMany({
    where: {
      OR: [
        { archivedAt: null },
        { id: { in: [...new Set(appointments.map((appointment) => appointment.providerId))] } },
      ],
    },
    orderBy: { name: "asc" },
  });
  const { schedules, holidays } = await loadWorkingHours(db, { providers, from, to, timeZone });
  const holidayDates = holidays.map(({ date }) => date);
  const days = dates.map((date) => ({ date, day: toDateSpan(date) }));

  return providers.map((provider) => {
    const schedule = schedules.find(({ providerId }) => providerId === provider.id);
    const availability = schedule && { schedule, holidays: holidayDates, now: context.now };
    const providerAppointments = appointments
      .filter(({ providerId }) => providerId === provider.id)
      .map((appointment) => ({
        ...appointment,
        needsRescheduling: Boolean(
          availability && findAvailabilityConflict(appointment, availability),
        ),
      }));
    return days.map(({ date, day }) => {
      const isOnDate = (span: TimeInterval): boolean =>
        span.startsAt < day.endsAt && span.endsAt > day.startsAt;
      return {
        provider,
        date,
        holiday: holidays.find((holiday) => holiday.date === date)?.name,
        workingSpans:
          schedule && !provider.archivedAt ? listWorkingSpans(schedule, day, holidayDates) : [],
        timeOff: schedule?.timeOff.filter(isOnDate) ?? [],
        appointments: providerAppointments.filter((appointment) =>
          isOnDate(toTimeInterval(appointment)),
        ),
      };
    });
  });
}
