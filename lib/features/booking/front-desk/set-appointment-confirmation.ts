import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toSuccess } from "@/lib/shared/result";
import { findChangeableAppointment } from "../appointments/appointment-repository";
import {
  deduplicateAppointmentRequest,
  type AppointmentCommandResult,
} from "../appointments/appointment-request";
import { createFrontDeskContext } from "../booking-context";
import { APPOINTMENT_CHANGED } from "../booking-errors";
import { appointmentConfirmed, appointmentUnconfirmed } from "../events";

/** Staff command. Sets or clears `confirmedAt`, and keeps `revision`. */
export function setAppointmentConfirmation(
  context: RootContext<UserActor>,
  reference: string,
  input: { nonce: string; revision: number; isConfirmed: boolean },
): Promise<AppointmentCommandResult> {
  const { revision, isConfirmed } = input;
  return executeCommand(
    context,
    async (transaction): Promise<AppointmentCommandResult> => {
      const found = await findChangeableAppointment(createFrontDeskContext(transaction), reference);
      if (!found.ok) return found;
      const { id, reference: subject } = found.data;
      const { count } = await transaction.db.appointment.updateMany({
        where: { id, revision, status: "booked", confirmedAt: isConfirmed ? null : { not: null } },
        data: { confirmedAt: isConfirmed ? new Date(transaction.now) : null },
      });
      if (count === 0) return APPOINTMENT_CHANGED;
      const eventType = isConfirmed ? appointmentConfirmed : appointmentUnconfirmed;
      await emitEvent(transaction, eventType, { subject, payload: {} });
      return toSuccess({ reference: subject });
    },
    { idempotency: deduplicateAppointmentRequest("desk_confirm", reference, input) },
  );
}
