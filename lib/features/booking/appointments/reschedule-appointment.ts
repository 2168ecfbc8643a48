import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import type { Result } from "@/lib/shared/result";
import { createFrontDeskContext, type BookingContext } from "../booking-context";
import { APPOINTMENT_NOT_FOUND, SLOT_LOST } from "../booking-errors";
import { findAppointment, getDurationMinutes, type Appointment } from "./appointment-repository";
import {
  deduplicateAppointmentRequest,
  toAppointmentCommandResult,
  type AppointmentCommandResult,
} from "./appointment-request";
import type { OfferedSlot } from "./book-appointment";
import { lockCalendar } from "./lock-calendar";
import { releaseAppointment, type AppointmentVersionRef } from "./release-appointment";
import { reserveReplacementSlot, saveAppointmentChanges } from "./save-appointment-changes";

export async function rescheduleAppointment(
  context: BookingContext<DbTransaction>,
  expected: AppointmentVersionRef,
  slot: OfferedSlot,
): Promise<Result<Appointment>> {
  const { db } = context;
  await lockCalendar(db, slot.overbooks?.length ? "exclusive" : "shared");
  const released = await releaseAppointment(context, expected);
  if (!released.ok) return released;
  const previous = released.data;
  // A customer's slot can have been listed before staff changed the length.
  if (!context.isFrontDesk && slot.durationMinutes !== getDurationMinutes(previous))
    return SLOT_LOST;
  const reserved = await reserveReplacementSlot(context, previous, slot);
  if (!reserved.ok) return reserved;
  return saveAppointmentChanges(context, previous, reserved.data);
}

/** `input.durationMinutes` defaults to the appointment's current length. */
export function rescheduleAppointmentAsStaff(
  context: RootContext<UserActor>,
  reference: string,
  input: Omit<OfferedSlot, "serviceId" | "durationMinutes"> & {
    nonce: string;
    revision: number;
    durationMinutes?: number;
  },
): Promise<AppointmentCommandResult> {
  return executeCommand(
    context,
    async (transaction): Promise<AppointmentCommandResult> => {
      const frontDeskContext = createFrontDeskContext(transaction);
      const appointment = await findAppointment(frontDeskContext, reference);
      if (!appointment) return APPOINTMENT_NOT_FOUND;
      const expected = { reference, revision: input.revision };
      const { durationMinutes = getDurationMinutes(appointment) } = input;
      const slot = { ...input, durationMinutes, serviceId: appointment.serviceId };
      return toAppointmentCommandResult(
        await rescheduleAppointment(frontDeskContext, expected, slot),
      );
    },
    { idempotency: deduplicateAppointmentRequest("desk_move", reference, input) },
  );
}
