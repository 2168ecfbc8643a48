import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toSuccess, type Result } from "@/lib/shared/result";
import {
  createFrontDeskContext,
  type BookingContext,
  type FrontDeskContext,
} from "../booking-context";
import { APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { recordAbsence, resolveFeeAccountId, type AbsenceInput } from "../checkout/record-absence";
import { APPOINTMENT_INCLUDE, findAppointment, type Appointment } from "./appointment-repository";
import {
  deduplicateAppointmentRequest,
  toAppointmentCommandResult,
  type AppointmentCommandResult,
} from "./appointment-request";
import { emitAppointmentChange } from "./emit-appointment-change";
import { lockCalendar } from "./lock-calendar";
import { releaseAppointment, type AppointmentVersionRef } from "./release-appointment";

export async function cancelAppointment(
  context: BookingContext<DbTransaction>,
  expected: AppointmentVersionRef,
  staffMessage?: string,
): Promise<Result<Appointment>> {
  const released = await releaseAppointment(context, expected);
  if (!released.ok) return released;
  const appointment = await context.db.appointment.update({
    where: { id: released.data.id },
    data: { status: "cancelled" },
    include: APPOINTMENT_INCLUDE,
  });
  await emitAppointmentChange(context, "cancelled", appointment, [], { staffMessage });
  return toSuccess(appointment);
}

interface StaffCancellationInput extends AbsenceInput {
  nonce: string;
  revision: number;
}

export function cancelAppointmentAsStaff(
  context: RootContext<UserActor>,
  reference: string,
  input: StaffCancellationInput,
): Promise<AppointmentCommandResult> {
  return executeCommand(
    context,
    (transaction) => applyStaffCancellation(createFrontDeskContext(transaction), reference, input),
    {
      idempotency: deduplicateAppointmentRequest("desk_cancel", reference, input),
      lock: ({ db }) => lockCalendar(db, "shared"),
    },
  );
}

async function applyStaffCancellation(
  context: FrontDeskContext<DbTransaction>,
  reference: string,
  input: StaffCancellationInput,
): Promise<AppointmentCommandResult> {
  const appointment = await findAppointment(context, reference);
  if (!appointment) return APPOINTMENT_NOT_FOUND;
  const feeAccount = await resolveFeeAccountId(context, appointment, input);
  if (!feeAccount.ok) return feeAccount;
  const canceled = await cancelAppointment(context, { reference, revision: input.revision });
  if (!canceled.ok) return canceled;
  const result = await recordAbsence(context, canceled.data, input, feeAccount.data);
  return result.ok ? toAppointmentCommandResult(canceled) : result;
}
