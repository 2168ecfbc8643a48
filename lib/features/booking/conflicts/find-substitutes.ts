import { getSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  mergeIntervals,
  toDateRange,
  toTimeInterval,
  type TimeInterval,
} from "@/lib/shared/time/intervals";
import { DAY_MS } from "@/lib/shared/time/units";
import { getDurationMinutes, type Appointment } from "../appointments/appointment-repository";
import { findSlots, getBufferedSpan } from "../availability/find-slots";
import { loadWorkingHours } from "../availability/load-calendars";
import type { FrontDeskContext } from "../booking-context";
import { listBookableServices, listServiceProviders } from "../resources/bookable-services";
import { MAX_APPOINTMENT_MS } from "./list-conflicts";

/** The provider and room with which an appointment can keep its time. */
export interface Substitute {
  provider: { id: string; name: string };
  room: { id: string; name: string } | undefined;
}

type ResourceReservation = TimeInterval & { appointmentId: string; resourceId: string };

/** The reservations of `resourceIds`, and of each appointment's person, near any of `appointments`. */
async function listNearbyReservations(
  { db }: FrontDeskContext,
  appointments: Appointment[],
  resourceIds: string[],
): Promise<ResourceReservation[]> {
  const ranges = mergeIntervals(
    appointments.map(toTimeInterval).map(({ startsAt, endsAt }) => ({
      startsAt: startsAt - DAY_MS,
      endsAt: endsAt + MAX_APPOINTMENT_MS,
    })),
  ).map(toDateRange);
  const rows = await db.reservation.findMany({
    where: {
      resourceId: { in: [...resourceIds, ...appointments.map(({ personId }) => personId)] },
      OR: ranges.map(({ startsAt, endsAt }) => ({ endsAt: { gt: startsAt, lt: endsAt } })),
    },
  });
  return rows.map((row) => ({ ...row, ...toTimeInterval(row) }));
}

function findPreferredId(ids: string[], preferredId: string | null): string | undefined {
  return ids.find((id) => id === preferredId) ?? ids[0];
}

/**
 * Maps appointment ids to substitutes. `appointments` must be ordered by `startsAt`. Each
 * substitute is reserved in memory, so that all of them can be applied in that order.
 */
export async function findSubstitutes(
  context: FrontDeskContext,
  appointments: Appointment[],
): Promise<Map<string, Substitute>> {
  const substitutes = new Map<string, Substitute>();
  const { timeZone } = await getSettings(context);
  const dates = appointments.map(({ startsAt }) => getLocalDate(startsAt.getTime(), timeZone));
  const [from, to] = [dates[0], dates.at(-1)];
  if (from === undefined || to === undefined) return substitutes;
  const services = await listBookableServices(context);
  const providers = listServiceProviders(services);
  const hours = await loadWorkingHours(context.db, { providers, from, to, timeZone });
  const resources = [...providers, ...services.flatMap(({ rooms }) => rooms)];
  let reservations = await listNearbyReservations(
    context,
    appointments,
    resources.map(({ id }) => id),
  );

  for (const appointment of appointments) {
    const service = services.find(({ id }) => id === appointment.serviceId);
    if (!service) continue;
    const startsAt = appointment.startsAt.getTime();
    const date = getLocalDate(startsAt, timeZone);
    const durationMinutes = getDurationMinutes(appointment);
    const rules = { ...service, durationMinutes, stepMinutes: 1, noticeMinutes: 0 };
    const otherReservations = reservations.filter(
      ({ appointmentId }) => appointmentId !== appointment.id,
    );
    const listReserved = (id: string): TimeInterval[] =>
      otherReservations.filter(({ resourceId }) => resourceId === id);
    const [slot] = findSlots({
      ...{ rules, from: date, to: date, timeZone, now: startsAt },
      holidays: hours.holidays.map((holiday) => holiday.date),
      schedules: hours.schedules
        .filter(({ providerId }) => service.providers.some(({ id }) => id === providerId))
        .map((schedule) => ({ ...schedule, reserved: listReserved(schedule.providerId) })),
      rooms: service.rooms.map(({ id }) => ({ roomId: id, reserved: listReserved(id) })),
      personReservations: listReserved(appointment.personId),
    });
    if (slot?.startsAt !== startsAt) continue;
    const providerId = findPreferredId(slot.providerIds, appointment.providerId);
    const roomId = findPreferredId(slot.roomIds ?? [], appointment.roomId);
    const provider = service.providers.find(({ id }) => id === providerId);
    if (!provider) continue;
    const room = service.rooms.find(({ id }) => id === roomId);
    substitutes.set(appointment.id, { provider, room });
    const span = { ...getBufferedSpan(startsAt, rules), appointmentId: appointment.id };
    reservations = [
      ...otherReservations,
      ...(room ? [provider, room] : [provider]).map(({ id }) => ({ ...span, resourceId: id })),
      { ...span, ...toTimeInterval(appointment), resourceId: appointment.personId },
    ];
  }
  return substitutes;
}
