import { TEAM_ROLES, type UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getStartOfDay } from "@/lib/shared/time/calendar-date";
import type { TimeInterval } from "@/lib/shared/time/intervals";
import {
  findAvailabilityConflict,
  type AvailabilityConflict,
} from "../availability/find-availability-conflict";
import { loadWorkingHours } from "../availability/load-calendars";

export interface OwnProvider {
  id: string;
  name: string;
  archivedAt: Date | null;
}

/** The provider that the actor's login is linked to. */
export function findOwnProvider({ db, actor }: AppContext<UserActor>): Promise<OwnProvider | null> {
  return db.provider.findFirst({
    where: { login: { id: actor.id, role: { in: TEAM_ROLES } } },
    select: { id: true, name: true, archivedAt: true },
  });
}

/** Matches the appointments of `providerId` that start in the interval and are not canceled. */
export function buildOwnAppointmentFilter(
  providerId: string,
  { startsAt, endsAt }: TimeInterval,
): Prisma.AppointmentWhereInput {
  return {
    providerId,
    status: { not: "cancelled" },
    startsAt: { gte: new Date(startsAt), lt: new Date(endsAt) },
    ...PUBLISHED_FILTER,
  };
}

/** An allow-list: it has no money, contact details or staff notes, which can concern a bill. */
const OWN_APPOINTMENT_SELECT = {
  id: true,
  status: true,
  startsAt: true,
  endsAt: true,
  notes: true,
  confirmedAt: true,
  acceptedConflictKey: true,
  person: { select: { name: true } },
  service: { select: { name: true, color: true } },
  room: { select: { name: true, archivedAt: true } },
} satisfies Prisma.AppointmentSelect;

export type OwnAppointment = Prisma.AppointmentGetPayload<{
  select: typeof OWN_APPOINTMENT_SELECT;
}> & { conflict: AvailabilityConflict | null };

export interface OwnSchedule {
  provider: OwnProvider;
  /** Ordered by `startsAt`. */
  appointments: OwnAppointment[];
  timeOff: TimeInterval[];
  holidays: { date: string; name: string }[];
}

/** Loads the dates `from` to `to`, inclusive. Null if the actor's login has no provider. */
export async function loadOwnSchedule(
  context: AppContext<UserActor>,
  { from, to }: { from: string; to: string },
): Promise<OwnSchedule | null> {
  const { db, now } = context;
  const provider = await findOwnProvider(context);
  if (!provider) return null;
  const { timeZone } = await getSettings(context);
  const rows = await db.appointment.findMany({
    where: buildOwnAppointmentFilter(provider.id, {
      startsAt: getStartOfDay(from, timeZone),
      endsAt: getStartOfDay(addDays(to, 1), timeZone),
    }),
    select: OWN_APPOINTMENT_SELECT,
    orderBy: { startsAt: "asc" },
  });
  const query = { providers: [provider], from, to, timeZone };
  const {
    schedules: [schedule],
    holidays,
  } = await loadWorkingHours(db, query);
  if (!schedule) return null;
  const availability = { schedule, holidays: holidays.map(({ date }) => date), now };
  const appointments = rows.map((row) => ({
    ...row,
    conflict: findAvailabilityConflict({ ...row, provider }, availability),
  }));
  return { provider, appointments, timeOff: schedule.timeOff, holidays };
}
