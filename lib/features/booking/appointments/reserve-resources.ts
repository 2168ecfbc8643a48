import type { DbTransaction } from "@/lib/platform/db/client";
import { toDateRange, type TimeInterval } from "@/lib/shared/time/intervals";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type { SlotAllocation } from "../availability/find-slot-allocation";
import { getBufferedSpan } from "../availability/find-slots";
import type { AvailableSlot } from "../availability/list-available-slots";

export function getSlotSpan({ startsAt, service }: AvailableSlot): TimeInterval {
  return { startsAt, endsAt: startsAt + service.durationMinutes * MINUTE_MS };
}

/**
 * Reserves the person, then the first available of `providerIds`, then of `roomIds`; the fixed
 * order prevents deadlock. Returns null if the exclusion constraint rejects every candidate, which
 * happens when a concurrent transaction reserved them after `findSlots` ran.
 */
export async function reserveResources(
  db: DbTransaction,
  appointment: { id: string; personId: string },
  { availableSlot, overbookedIds }: SlotAllocation,
): Promise<{ providerId: string; roomId: string | null } | null> {
  const reserveFirstAvailable = async (
    resourceIds: string[],
    span: TimeInterval,
  ): Promise<string | null> => {
    for (const resourceId of resourceIds) {
      const overbooked = overbookedIds.includes(resourceId);
      const { count } = await db.reservation.createMany({
        data: { appointmentId: appointment.id, resourceId, overbooked, ...toDateRange(span) },
        // ON CONFLICT DO NOTHING: a violation would abort the transaction.
        skipDuplicates: true,
      });
      if (count === 1) return resourceId;
    }
    return null;
  };
  if (!(await reserveFirstAvailable([appointment.personId], getSlotSpan(availableSlot))))
    return null;
  const bufferedSpan = getBufferedSpan(availableSlot.startsAt, availableSlot.service);
  const providerId = await reserveFirstAvailable(availableSlot.providerIds, bufferedSpan);
  if (!providerId) return null;
  if (!availableSlot.roomIds) return { providerId, roomId: null };
  const roomId = await reserveFirstAvailable(availableSlot.roomIds, bufferedSpan);
  return roomId ? { providerId, roomId } : null;
}
