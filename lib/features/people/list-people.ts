import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { cachePerContext } from "@/lib/platform/db/cache-per-context";
import type { Person } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";

export type { Person };

export const APPOINTMENTS_GRANT = "visits";

/** Grants a caller one person's appointments, or one appointment, besides those booked on the call. */
const AppointmentAccess = z.object({
  personId: z.string().optional(),
  appointmentId: z.string().optional(),
});
export type AppointmentAccess = z.infer<typeof AppointmentAccess>;

export function getAppointmentAccess({ grants }: AppContext): AppointmentAccess {
  return AppointmentAccess.parse(grants?.[APPOINTMENTS_GRANT] ?? {});
}

/** The people whom the actor books for, the actor first. Empty for an unverified caller. */
export const listActorPeople = cachePerContext(async (context: AppContext): Promise<Person[]> => {
  const { db, actor } = context;
  if (actor.kind === "user") {
    return db.person.findMany({
      where: { userId: actor.id, ...PUBLISHED_FILTER },
      orderBy: [{ isSelf: "desc" }, { id: "asc" }],
    });
  }
  const { personId } = getAppointmentAccess(context);
  return personId === undefined ? [] : db.person.findMany({ where: { id: personId } });
});
