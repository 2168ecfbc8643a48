import { getAppointmentAccess } from "@/lib/features/people";
import { cachePerContext } from "@/lib/platform/db/cache-per-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { normalizeReference } from "@/lib/shared/text/reference";
import { formatDuration } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type { BookingContext } from "../booking-context";
import { APPOINTMENT_NOT_FOUND } from "../booking-errors";

export const APPOINTMENT_REFERENCE_PREFIX = "APT";

/** The maximum row count of an appointment list. */
const LIST_LIMIT = 200;

export const APPOINTMENT_INCLUDE = {
  person: { select: { name: true, email: true, isUnlinked: true } },
  room: { select: { name: true } },
  provider: { select: { name: true } },
  service: {
    select: { name: true, changeCutoffMinutes: true, audience: true, isPriceHidden: true },
  },
} satisfies Prisma.AppointmentInclude;

export type Appointment = Prisma.AppointmentGetPayload<{ include: typeof APPOINTMENT_INCLUDE }>;

function buildOwnershipFilter(context: BookingContext): Prisma.AppointmentWhereInput {
  const { actor } = context;
  if (context.isFrontDesk) return PUBLISHED_FILTER;
  if (actor.kind === "user") return { person: { userId: actor.id }, ...PUBLISHED_FILTER };
  // Prisma ignores an undefined condition, which would match every row.
  const { personId = "", appointmentId = "" } = getAppointmentAccess(context);
  return {
    OR: [{ unverifiedCallId: actor.sessionId }, { personId }, { id: appointmentId }],
    ...PUBLISHED_FILTER,
  };
}

const findOwnedAppointment = cachePerContext((context: BookingContext, reference: string) =>
  context.db.appointment.findFirst({
    where: { reference, ...buildOwnershipFilter(context) },
    include: APPOINTMENT_INCLUDE,
  }),
);

/** Returns null if `reference` is unknown or the actor cannot access the appointment. */
export function findAppointment(
  context: BookingContext,
  reference: string,
): Promise<Appointment | null> {
  return findOwnedAppointment(context, normalizeReference(APPOINTMENT_REFERENCE_PREFIX, reference));
}

function buildUpcomingFilter({ now }: BookingContext): Prisma.AppointmentWhereInput {
  return { status: { in: ["booked", "arrived"] }, endsAt: { gt: new Date(now) } };
}

/** Ordered by `startsAt`, ascending. */
export function listUpcomingAppointments(context: BookingContext): Promise<Appointment[]> {
  return context.db.appointment.findMany({
    where: { ...buildOwnershipFilter(context), ...buildUpcomingFilter(context) },
    include: APPOINTMENT_INCLUDE,
    orderBy: { startsAt: "asc" },
    take: LIST_LIMIT,
  });
}

/** Returns the person's next appointment of the service that the actor may access. */
export async function findNextAppointment(
  context: BookingContext,
  filter: Pick<Appointment, "personId" | "serviceId">,
): Promise<{ startsAt: Date; service: { name: string } } | null> {
  return context.db.appointment.findFirst({
    where: { AND: [filter, buildOwnershipFilter(context), buildUpcomingFilter(context)] },
    select: { startsAt: true, service: { select: { name: true } } },
    orderBy: { startsAt: "asc" },
  });
}

/** Includes canceled appointments. Ordered by `startsAt`, descending. */
export function listPastAppointments(context: BookingContext): Promise<Appointment[]> {
  return context.db.appointment.findMany({
    where: { ...buildOwnershipFilter(context), NOT: buildUpcomingFilter(context) },
    include: APPOINTMENT_INCLUDE,
    orderBy: { startsAt: "desc" },
    take: LIST_LIMIT,
  });
}

/** The appointment's own length, which can differ from its service's `durationMinutes`. */
export function getDurationMinutes({
  startsAt,
  endsAt,
}: Pick<Appointment, "startsAt" | "endsAt">): number {
  return Math.ceil((endsAt.getTime() - startsAt.getTime()) / MINUTE_MS);
}

/** The last time, in epoch milliseconds, at which a customer can reschedule or cancel. */
export function getChangeDeadline({ startsAt, service }: Appointment): number {
  return startsAt.getTime() - service.changeCutoffMinutes * MINUTE_MS;
}

const CHANGE_ERRORS_BY_STATUS = {
  booked: null,
  cancelled: toFailure("CANCELLED", "That appointment has been canceled."),
  arrived: toFailure("TOO_LATE", "That appointment is checked in, so it can't be changed."),
  done: toFailure("TOO_LATE", "That appointment has taken place, so it can't be changed."),
  no_show: toFailure("TOO_LATE", "That appointment was missed, so it can't be changed."),
} satisfies Record<Appointment["status"], Failure | null>;

export function validateAppointmentChangeable(
  appointment: Appointment,
  now: number,
): Failure | null {
  if (appointment.status !== "booked") return CHANGE_ERRORS_BY_STATUS[appointment.status];
  if (now <= getChangeDeadline(appointment)) return null;
  const cutoff = formatDuration(appointment.service.changeCutoffMinutes);
  const message =
    now >= appointment.startsAt.getTime()
      ? "That appointment has already started, so it can't be changed."
      : `Appointments can be changed online until ${cutoff} before they start. Please call us.`;
  return toFailure("TOO_LATE", message);
}

export async function findChangeableAppointment(
  context: BookingContext,
  reference: string,
): Promise<Result<Appointment>> {
  const appointment = await findAppointment(context, reference);
  if (!appointment) return APPOINTMENT_NOT_FOUND;
  // `changeCutoffMinutes` does not apply to the front desk.
  const failure = context.isFrontDesk
    ? CHANGE_ERRORS_BY_STATUS[appointment.status]
    : validateAppointmentChangeable(appointment, context.now);
  return failure ?? toSuccess(appointment);
}
