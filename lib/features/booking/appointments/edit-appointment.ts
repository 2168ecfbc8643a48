import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { APPOINTMENT_CHANGED, APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { lockAppointment } from "../checkout/check-out-appointment";
import {
  APPOINTMENT_INCLUDE,
  findAppointment,
  getDurationMinutes,
  type Appointment,
} from "./appointment-repository";
import {
  deduplicateAppointmentRequest,
  toAppointmentCommandResult,
  type AppointmentCommandResult,
} from "./appointment-request";
import type { OfferedSlot } from "./book-appointment";
import { lockCalendar } from "./lock-calendar";
import { reserveReplacementSlot, saveAppointmentChanges } from "./save-appointment-changes";

interface EditInput extends Omit<OfferedSlot, "startsAt" | "providerId" | "roomId"> {
  nonce: string;
  /** The `getAppointmentVersion` that the form showed. */
  version: string;
  staffNotes: string | null;
}

/** A change to `staffNotes` keeps `revision`, so that it does not invalidate a customer's preview. */
export function getAppointmentVersion({ revision, staffNotes }: Appointment): string {
  return calculateVersion([revision, staffNotes]);
}

/** True if the service and the length can change. The notes always can. */
export function isSlotEditable({ status }: Appointment): boolean {
  return status === "booked" || status === "arrived";
}

/** Staff command. Keeps `startsAt` and the provider. */
export function editAppointment(
  context: RootContext<UserActor>,
  reference: string,
  input: EditInput,
): Promise<AppointmentCommandResult> {
  return executeCommand(
    context,
    (transaction) =>
      applyEdit(createFrontDeskContext(transaction), reference, input).then(
        toAppointmentCommandResult,
      ),
    {
      idempotency: deduplicateAppointmentRequest("desk_edit", reference, input),
      lock: ({ db }) => lockCalendar(db, input.overbooks?.length ? "exclusive" : "shared"),
    },
  );
}

async function applyEdit(
  context: FrontDeskContext<DbTransaction>,
  reference: string,
  { version, staffNotes, ...slot }: EditInput,
): Promise<Result<Appointment>> {
  const { db } = context;
  const found = await findAppointment(context, reference);
  if (!found) return APPOINTMENT_NOT_FOUND;
  const { id } = await lockAppointment(db, found);
  const previous = await db.appointment.findUniqueOrThrow({
    where: { id },
    include: APPOINTMENT_INCLUDE,
  });
  if (getAppointmentVersion(previous) !== version) return APPOINTMENT_CHANGED;
  if (
    slot.serviceId === previous.serviceId &&
    slot.durationMinutes === getDurationMinutes(previous)
  ) {
    return staffNotes === previous.staffNotes
      ? toSuccess(previous)
      : saveAppointmentChanges(context, previous, { values: { staffNotes }, overlaps: [] });
  }
  if (!isSlotEditable(previous))
    return toFailure("TOO_LATE", "That appointment is over, so only its note can be changed.");

  await db.reservation.deleteMany({ where: { appointmentId: id } });
  const reserved = await reserveReplacementSlot(context, previous, {
    ...slot,
    providerId: previous.providerId,
    startsAt: previous.startsAt.getTime(),
  });
  if (!reserved.ok)
    return toFailure("SLOT_LOST", "That change has a conflict, so it is not saved yet.");
  const values = { ...reserved.data.values, staffNotes, revision: previous.revision + 1 };
  return saveAppointmentChanges(context, previous, { ...reserved.data, values });
}
