import type { DbClient } from "@/lib/platform/db/client";
import { toTimeInterval, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MS } from "@/lib/shared/time/units";

/** A reservation of a person, provider or room. `line` is set if it comes from the imported file. */
export interface IndexedReservation extends TimeInterval {
  resourceId: string;
  line?: number;
}

export interface ReservationIndex {
  findOverlap(requested: IndexedReservation): IndexedReservation | undefined;
  add(reservation: IndexedReservation): void;
}

/** Loads current and future reservations, indexed by resource and day. */
export async function loadReservationIndex(db: DbClient, now: number): Promise<ReservationIndex> {
  const reservationsByDay = new Map<string, IndexedReservation[]>();
  const listDayKeys = ({ resourceId, startsAt, endsAt }: IndexedReservation): string[] => {
    const firstDay = Math.floor(startsAt / DAY_MS);
    const length = Math.floor(endsAt / DAY_MS) - firstDay + 1;
    return Array.from({ length }, (_, day) => `${resourceId} ${firstDay + day}`);
  };
  const index: ReservationIndex = {
    findOverlap: (requested) =>
      listDayKeys(requested)
        .flatMap((key) => reservationsByDay.get(key) ?? [])
        .find(({ startsAt, endsAt }) => startsAt < requested.endsAt && requested.startsAt < endsAt),
    add(reservation) {
      for (const key of listDayKeys(reservation))
        reservationsByDay.getOrInsert(key, []).push(reservation);
    },
  };

  // Starts a day early, because a new appointment's buffer can begin before `now`.
  const reservations = await db.reservation.findMany({
    where: { endsAt: { gt: new Date(now - DAY_MS) } },
    select: { resourceId: true, startsAt: true, endsAt: true },
  });
  for (const row of reservations) index.add({ resourceId: row.resourceId, ...toTimeInterval(row) });
  return index;
}
