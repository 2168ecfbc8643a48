import { ensurePerson, type Attendee } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { generateReference } from "@/lib/shared/text/reference";
import { toDateRange } from "@/lib/shared/time/intervals";
import { findSlotAllocation, type SlotAllocation } from "../availability/find-slot-allocation";
import {
  findAvailableSlot,
  type AvailableSlot,
  type Closure,
  type SlotSearch,
} from "../availability/list-available-slots";
import { createFrontDeskContext, type BookingContext } from "../booking-context";
import { SLOT_LOST } from "../booking-errors";
import { acceptCurrentConflict } from "../conflicts/accept-conflict";
import type { IntakeAnswer } from "../intake/intake-questions";
import { hasRequiredAnswers, saveDateOfBirth } from "../intake/resolve-intake";
import { listBookableServices } from "../resources/bookable-services";
import {
  APPOINTMENT_INCLUDE,
  APPOINTMENT_REFERENCE_PREFIX,
  type Appointment,
} from "./appointment-repository";
import {
  deduplicateAppointmentRequest,
  toAppointmentCommandResult,
  type AppointmentCommandResult,
} from "./appointment-request";
import { enforceBookingLimits } from "./booking-limits";
import { emitAppointmentChange } from "./emit-appointment-change";
import { lockCalendar } from "./lock-calendar";
import { getSlotSpan, reserveResources } from "./reserve-resources";
import { checkServiceAudience, getUnavailableSlotFailure } from "./service-audience";

/** A slot as shown to the user. A null `providerId` means any provider, assigned by the write. */
export type OfferedSlot = {
  serviceId: string;
  providerId: string | null;
  startsAt: number;
  durationMinutes: number;
  /** References of the overlapping appointments that staff approved overbooking. */
  overbooks?: string[];
  /** The closure that staff approved overriding. */
  approvedClosure?: Closure;
  /** Requires this room, if the service uses it. */
  roomId?: string;
};

export type BookingInput = OfferedSlot & {
  attendee: Attendee;
  /** The price that was shown, or null if it was hidden. */
  priceMinor: number | null;
  answers?: IntakeAnswer[];
  /** Stored as `staffNotes` if the front desk books. */
  notes?: string;
  /** Suppresses the appointment's own email, because its series has one. */
  isInSeries?: boolean;
};

/**
 * The search uses `slot.durationMinutes`. For a customer's new appointment, it finds nothing unless
 * that is still the service's length.
 */
export async function buildSlotSearch(
  context: BookingContext,
  slot: Omit<OfferedSlot, "startsAt">,
  personId: string | null,
  exceptAppointmentId: string | null,
): Promise<SlotSearch> {
  const { serviceId, providerId, roomId, durationMinutes } = slot;
  const allowsAnyDuration = context.isFrontDesk === true || exceptAppointmentId !== null;
  const services = (await listBookableServices(context))
    .filter(({ id }) => id === serviceId)
    .filter((service) => allowsAnyDuration || service.durationMinutes === durationMinutes)
    .map((service) => {
      const room = service.rooms.find(({ id }) => id === roomId);
      return { ...service, durationMinutes, rooms: room ? [room] : service.rooms };
    });
  return { services, providerId, personId, exceptAppointmentId };
}

/** Returns undefined if `slot` is unavailable to `personId`. */
export async function findOfferedSlot(
  context: BookingContext,
  slot: OfferedSlot,
  personId: string | null,
  exceptAppointmentId: string | null = null,
): Promise<AvailableSlot | undefined> {
  const search = await buildSlotSearch(context, slot, personId, exceptAppointmentId);
  return findAvailableSlot(context, search, slot.startsAt);
}

/** Returns null if `slot` is unavailable, or has an overlap or a closure that it does not approve. */
export async function resolveApprovedAllocation(
  context: BookingContext,
  slot: OfferedSlot,
  personId: string,
  exceptAppointmentId: string | null = null,
): Promise<SlotAllocation | null> {
  const search = await buildSlotSearch(context, slot, personId, exceptAppointmentId);
  const allocation = await findSlotAllocation(context, search, slot.startsAt);
  if (!allocation) return null;
  const { overlaps, closure } = allocation;
  const isApproved =
    overlaps.every(({ reference }) => slot.overbooks?.includes(reference)) &&
    (closure === undefined || closure === slot.approvedClosure);
  return isApproved ? allocation : null;
}

export async function bookAppointment(
  context: BookingContext<DbTransaction> & { channel: string },
  request: BookingInput,
): Promise<Result<Appointment>> {
  const { db, actor } = context;
  await lockCalendar(db, request.overbooks?.length ? "exclusive" : "shared");
  const personId = await ensurePerson(context, request.attendee, {
    isAnyPersonAllowed: context.isFrontDesk,
  });
  if (personId === null) {
    return toFailure("CHANGED", "That person's record has changed. Choose them again.");
  }
  const limitError = await enforceBookingLimits(context, { ...request.attendee, id: personId });
  if (limitError) return limitError;
  const allocation = await resolveApprovedAllocation(context, request, personId);
  if (!allocation) return getUnavailableSlotFailure(context, request.serviceId);
  const { availableSlot } = allocation;
  const [firstProviderId] = availableSlot.providerIds;
  if (!firstProviderId) return SLOT_LOST;
  const { service } = availableSlot;
  const { attendee, answers = [] } = request;
  const audienceError = await checkServiceAudience(context, service, attendee.id);
  if (audienceError) return audienceError;
  if (request.priceMinor !== null && request.priceMinor !== service.priceMinor) {
    return toFailure("SLOT_LOST", "The price has changed since you saw it.");
  }
  if (!context.isFrontDesk && !(await hasRequiredAnswers(context, service, attendee.id, answers))) {
    return toFailure("SLOT_LOST", "Our questions for this service have changed.");
  }
  await saveDateOfBirth(context, personId, attendee, answers);

  let appointment = await db.appointment.create({
    data: {
      reference: generateReference(APPOINTMENT_REFERENCE_PREFIX),
      personId,
      serviceId: request.serviceId,
      providerId: firstProviderId,
      roomId: availableSlot.roomIds?.[0],
      ...toDateRange(getSlotSpan(availableSlot)),
      priceMinor: service.priceMinor,
      intakeAnswers: answers,
      ...(context.isFrontDesk ? { staffNotes: request.notes } : { notes: request.notes }),
      channel: context.channel,
      bookingCallId: actor.kind === "call" ? actor.sessionId : null,
      unverifiedCallId:
        actor.kind === "call" && request.attendee.id === null ? actor.sessionId : null,
      createdAt: new Date(context.now),
    },
    include: APPOINTMENT_INCLUDE,
  });
  const resourceIds = await reserveResources(db, appointment, allocation);
  if (!resourceIds) return SLOT_LOST;
  if (
    resourceIds.providerId !== appointment.providerId ||
    resourceIds.roomId !== appointment.roomId
  ) {
    const where = { id: appointment.id };
    appointment = await db.appointment.update({
      where,
      data: resourceIds,
      include: APPOINTMENT_INCLUDE,
    });
  }
  if (allocation.closure) await acceptCurrentConflict(context, appointment.id);
  await emitAppointmentChange(context, "booked", appointment, allocation.overlaps, {
    isSilent: request.isInSeries,
  });
  return toSuccess(appointment);
}

export function bookAppointmentAsStaff(
  context: RootContext<UserActor>,
  input: Omit<BookingInput, "attendee"> & { nonce: string; personId: string },
): Promise<AppointmentCommandResult> {
  const request = { ...input, attendee: { id: input.personId, name: "", phone: null } };
  return executeCommand(
    context,
    (transaction) =>
      bookAppointment(createFrontDeskContext(transaction), request).then(
        toAppointmentCommandResult,
      ),
    { idempotency: deduplicateAppointmentRequest("desk_book", "", input) },
  );
}
