import type { Service } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, type Failure } from "@/lib/shared/result";
import type { BookingContext } from "../booking-context";
import { SLOT_LOST } from "../booking-errors";

/** True if staff or an import put the person on file, or the person has a past appointment. */
async function isExistingPatient({ db, now }: BookingContext, id: string): Promise<boolean> {
  const matchCount = await db.person.count({
    where: {
      id,
      OR: [
        { isSelfRegistered: false },
        // Only staff and imports set these two.
        { chartNumber: { not: null } },
        { accountId: { not: null } },
        { appointments: { some: { status: { in: ["arrived", "done"] } } } },
        { appointments: { some: { status: "booked", endsAt: { lte: new Date(now) } } } },
      ],
    },
  });
  return matchCount > 0;
}

/**
 * Returns null if `audience` admits the attendee. `attendeeId` must be null for anyone whom the actor
 * has not proved access to, so that the result never reveals whether a name is on file.
 */
export async function checkServiceAudience(
  context: BookingContext,
  { name, audience }: Pick<Service, "name" | "audience">,
  attendeeId: string | null,
): Promise<Failure | null> {
  if (context.isFrontDesk || audience === "everyone") return null;
  const isAdmitted =
    audience === "existing_patients" &&
    attendeeId !== null &&
    (await isExistingPatient(context, attendeeId));
  if (isAdmitted) return null;

  const business = await getSettings(context);
  const contact = `call ${business.name}${business.phone ? ` at ${business.phone}` : ""}`;
  if (audience === "staff")
    return toFailure("FORBIDDEN", `Only our staff can schedule ${name}. Please ${contact}.`);
  const advice =
    context.actor.kind === "call" && attendeeId === null
      ? `If the person has been here before, use verify_visit for them and try again. Otherwise offer a callback, or ask them to ${contact}.`
      : `To book it for someone new to us, please ${contact}.`;
  return toFailure("FORBIDDEN", `${name} is for existing patients. ${advice}`);
}

/** The failure for a slot that is no longer offered. The cause may be a change to staff-only. */
export async function getUnavailableSlotFailure(
  context: BookingContext,
  serviceId: string,
): Promise<Failure> {
  const service = await context.db.service.findFirst({
    where: { id: serviceId, audience: "staff" },
  });
  return (service && (await checkServiceAudience(context, service, null))) ?? SLOT_LOST;
}
