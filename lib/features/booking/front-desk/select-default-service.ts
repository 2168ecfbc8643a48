import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { findOfferedSlot } from "../appointments/book-appointment";
import { createFrontDeskContext } from "../booking-context";
import { listBookableServices, type BookableService } from "../resources/bookable-services";

/** Each candidate costs one slot search. */
const MAX_CANDIDATES = 5;

/** Includes staff-only services. */
export function listFrontDeskServices(context: AppContext<UserActor>): Promise<BookableService[]> {
  return listBookableServices(createFrontDeskContext(context));
}

/**
 * Of the services that have `providerId` and `roomId`, returns the first that fits at `startsAt`, or
 * else the first. Undefined if no service is bookable.
 */
export async function selectDefaultService(
  staffContext: AppContext<UserActor>,
  {
    providerId,
    roomId,
    startsAt,
  }: { providerId: string | null; roomId?: string; startsAt?: number },
): Promise<BookableService | undefined> {
  const context = createFrontDeskContext(staffContext);
  const services = await listBookableServices(context);
  const candidates = services.filter(
    ({ providers, rooms }) =>
      (providerId === null || providers.some(({ id }) => id === providerId)) &&
      (roomId === undefined || rooms.some(({ id }) => id === roomId)),
  );
  if (startsAt !== undefined) {
    for (const service of candidates.slice(0, MAX_CANDIDATES)) {
      const { id: serviceId, durationMinutes } = service;
      const slot = { serviceId, providerId, roomId, durationMinutes, startsAt };
      if (await findOfferedSlot(context, slot, null)) return service;
    }
  }
  return candidates[0] ?? services[0];
}
