import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { APPOINTMENT_INCLUDE } from "../appointments/appointment-repository";
import type { AvailabilityConflict } from "../availability/find-availability-conflict";
import { createFrontDeskContext } from "../booking-context";
import { findSubstitutes, type Substitute } from "./find-substitutes";
import type { ConflictSummary } from "./list-conflicts";

/** The most appointments that a page lists, and that one request changes. */
export const MAX_CONFLICT_ROWS = 100;

const CONTACT_INCLUDE = {
  ...APPOINTMENT_INCLUDE,
  person: {
    select: {
      ...APPOINTMENT_INCLUDE.person.select,
      phone: true,
      otherPhones: true,
      account: { select: { phone: true } },
    },
  },
} satisfies Prisma.AppointmentInclude;

/** An appointment with the phone numbers of its person and their guarantor. */
export type ContactAppointment = Prisma.AppointmentGetPayload<{ include: typeof CONTACT_INCLUDE }>;

/** For staff. Ordered by `startsAt`. An unknown reference is omitted. */
export function listContactAppointments(
  context: AppContext<UserActor>,
  references: string[],
): Promise<ContactAppointment[]> {
  return createFrontDeskContext(context).db.appointment.findMany({
    where: { reference: { in: references.slice(0, MAX_CONFLICT_ROWS) }, ...PUBLISHED_FILTER },
    include: CONTACT_INCLUDE,
    orderBy: [{ startsAt: "asc" }, { reference: "asc" }],
  });
}

export interface ConflictDetails {
  appointment: ContactAppointment;
  conflict: AvailabilityConflict;
  substitute: Substitute | undefined;
}

/** For staff. Loads the first `MAX_CONFLICT_ROWS` of `conflicts`. */
export async function loadConflictDetails(
  context: AppContext<UserActor>,
  conflicts: ConflictSummary[],
): Promise<ConflictDetails[]> {
  const conflictsByReference = new Map(
    conflicts.map(({ reference, conflict }) => [reference, conflict]),
  );
  const appointments = await listContactAppointments(context, [...conflictsByReference.keys()]);
  const substitutes = await findSubstitutes(createFrontDeskContext(context), appointments);
  return appointments.flatMap((appointment) => {
    const conflict = conflictsByReference.get(appointment.reference);
    return conflict ? { appointment, conflict, substitute: substitutes.get(appointment.id) } : [];
  });
}
