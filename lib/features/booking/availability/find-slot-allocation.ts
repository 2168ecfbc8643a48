import { APPOINTMENT_INCLUDE, type Appointment } from "../appointments/appointment-repository";
import type { BookingContext } from "../booking-context";
import { getBufferedSpan } from "./find-slots";
import {
  CLOSURES,
  findAvailableSlot,
  type AvailableSlot,
  type Closure,
  type SlotSearch,
} from "./list-available-slots";
import { buildOverlapFilter } from "./load-calendars";

/** A slot, with the appointments that booking it would overlap. */
export interface SlotAllocation {
  availableSlot: AvailableSlot;
  overlaps: Appointment[];
  /** Ids of the selected provider and room, if they are already reserved. */
  overbookedIds: string[];
  /** Set if the provider is not working for the whole slot. */
  closure?: Closure;
}

/** With `isFrontDesk`, a slot at which no provider is working is returned with its `closure`. */
export async function findSlotAllocation(
  context: BookingContext,
  search: SlotSearch,
  startsAt: number,
): Promise<SlotAllocation | undefined> {
  for (const closure of context.isFrontDesk ? [undefined, ...CLOSURES] : [undefined]) {
    const allocation = await allocateResources(
      context,
      { ...search, ignoredClosure: closure },
      startsAt,
    );
    if (allocation) return { ...allocation, closure };
  }
  return undefined;
}

/**
 * Returns the free slot at `startsAt`. If there is none and `isFrontDesk` is set, it selects the
 * provider and room with the fewest overlapping reservations.
 */
async function allocateResources(
  context: BookingContext,
  search: SlotSearch,
  startsAt: number,
): Promise<SlotAllocation | undefined> {
  const freeSlot = await findAvailableSlot(context, search, startsAt);
  if (freeSlot) return { availableSlot: freeSlot, overlaps: [], overbookedIds: [] };
  if (!context.isFrontDesk) return undefined;
  const availableSlot = await findAvailableSlot(
    context,
    { ...search, ignoresResourceReservations: true },
    startsAt,
  );
  if (!availableSlot) return undefined;

  const reservations = await context.db.reservation.findMany({
    where: {
      resourceId: { in: [...availableSlot.providerIds, ...(availableSlot.roomIds ?? [])] },
      appointmentId: { not: search.exceptAppointmentId ?? "" },
      ...buildOverlapFilter(getBufferedSpan(startsAt, availableSlot.service)),
    },
    include: { appointment: { include: APPOINTMENT_INCLUDE } },
    orderBy: { startsAt: "asc" },
  });
  const countReservations = (id: string): number =>
    reservations.filter(({ resourceId }) => resourceId === id).length;
  const selectLeastReserved = (ids: string[]): string[] =>
    ids.toSorted((a, b) => countReservations(a) - countReservations(b)).slice(0, 1);
  const providerIds = selectLeastReserved(availableSlot.providerIds);
  const roomIds = availableSlot.roomIds && selectLeastReserved(availableSlot.roomIds);
  const overbookedIds = [...providerIds, ...(roomIds ?? [])].filter(
    (id) => countReservations(id) > 0,
  );
  const overlappingReservations = reservations.filter(({ resourceId }) =>
    overbookedIds.includes(resourceId),
  );
  const overlaps = [
    ...new Map(
      overlappingReservations.map(({ appointment }) => [appointment.id, appointment]),
    ).values(),
  ];
  return { availableSlot: { ...availableSlot, providerIds, roomIds }, overlaps, overbookedIds };
}
