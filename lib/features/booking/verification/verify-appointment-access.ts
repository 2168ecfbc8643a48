import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { buildPhoneFilter, getCallerNumber, type AppointmentAccess } from "@/lib/features/people";
import { listActorFailureLimits } from "@/lib/platform/auth/verification-limits";
import type { Actor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { VerificationMethod } from "@/lib/platform/context/identification";
import {
  lockAttemptCounters,
  recordFailedAttempt,
} from "@/lib/platform/rate-limit/failed-attempts";
import { filterByNameOrId } from "@/lib/shared/text/match-name";
import { normalizeReference } from "@/lib/shared/text/reference";
import { APPOINTMENT_REFERENCE_PREFIX } from "../appointments/appointment-repository";

export type AppointmentVerificationInput = {
  reference?: string;
  dateOfBirth?: string;
  name?: string;
};

async function findAccessByReference(
  { db }: AppContext,
  reference: string,
): Promise<AppointmentAccess | null> {
  const appointment = await db.appointment.findUnique({
    where: { reference: normalizeReference(APPOINTMENT_REFERENCE_PREFIX, reference) },
  });
  if (!appointment) return null;
  // An unverified caller can book with only a name and a phone number, so that reference grants
  // access to one appointment.
  return appointment.unverifiedCallId === null
    ? { personId: appointment.personId }
    : { appointmentId: appointment.id };
}

async function findAccessByBirthDate(
  { db }: AppContext,
  phone: string,
  dateOfBirth: string,
  name = "",
): Promise<AppointmentAccess | null> {
  const candidates = await db.person.findMany({
    where: { ...(await buildPhoneFilter(db, phone)), dateOfBirth, ...PUBLISHED_FILTER },
  });
  const [person, ...otherMatches] =
    candidates.length > 1 ? filterByNameOrId(candidates, name) : candidates;
  return person && otherMatches.length === 0 ? { personId: person.id } : null;
}

/**
 * Verifies a caller by `reference`, or by `dateOfBirth` and a calling number on file. The attempt
 * limits are shared with account verification. Commit after a null result, so that the attempt counts.
 */
export async function verifyAppointmentAccess(
  context: CommandContext<Actor>,
  { reference, dateOfBirth, name }: AppointmentVerificationInput,
): Promise<{ access: AppointmentAccess; method: VerificationMethod } | null> {
  const { db, actor, now } = context;
  const callerNumber = await getCallerNumber(context);
  const limits = listActorFailureLimits(actor, callerNumber);
  const counters = await lockAttemptCounters(db, limits, now);
  if (limits.some((limit) => counters.isExhausted(limit))) return null;
  const referenceAccess = reference ? await findAccessByReference(context, reference) : null;
  if (referenceAccess) return { access: referenceAccess, method: "booking_reference" };
  const access =
    callerNumber && dateOfBirth
      ? await findAccessByBirthDate(context, callerNumber, dateOfBirth, name)
      : null;
  if (access) return { access, method: "phone_birth_date" };
  await recordFailedAttempt(db, limits);
  return null;
}
