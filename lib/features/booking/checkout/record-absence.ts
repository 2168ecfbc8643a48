// An absence is a no-show, or a cancellation by staff.
import { postAppointmentFee, resolvePayerAccountId } from "@/lib/features/billing";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getChangeDeadline, type Appointment } from "../appointments/appointment-repository";
import { appointmentCancelledLate, FEE_EVENTS } from "../events";

export interface AbsenceInput {
  reason?: string;
  /** No fee is posted or waived without it: the default in the settings only fills the form. */
  feeMinor?: number;
  waivesFee?: boolean;
  /** See `PayerChoice`. */
  guarantorId?: string;
}

/** The values of an appointment that has no absence. */
export const NO_ABSENCE = { absenceReason: null, waivedFeeMinor: null };

export function isInsideCancellationWindow(appointment: Appointment, now: number): boolean {
  return now > getChangeDeadline(appointment);
}

/** The id of the account for the fee, or null if none is posted. Call it before locking the appointment. */
export async function resolveFeeAccountId(
  context: CommandContext,
  { personId }: Appointment,
  { feeMinor, waivesFee, guarantorId }: AbsenceInput,
): Promise<Result<string | null>> {
  return feeMinor && !waivesFee
    ? resolvePayerAccountId(context, personId, { guarantorId })
    : toSuccess(null);
}

/** Requires the row lock of `appointment`, whose `status` is the new one. */
export async function recordAbsence(
  context: CommandContext<UserActor>,
  appointment: Appointment,
  { reason, feeMinor: amountMinor = 0 }: AbsenceInput,
  accountId: string | null,
): Promise<Result> {
  const { db, now } = context;
  const { id, reference: subject, personId, service, status } = appointment;
  const isLateCancellation = status === "cancelled" && isInsideCancellationWindow(appointment, now);
  if (amountMinor > 0 && status !== "no_show" && !isLateCancellation)
    return toFieldFailure("fee", "Only a no-show or a late cancellation can have a fee.");
  const waivedFeeMinor = accountId === null && amountMinor > 0 ? amountMinor : null;
  await db.appointment.update({
    where: { id },
    data: { isLateCancellation, absenceReason: reason, waivedFeeMinor },
  });
  if (isLateCancellation)
    await emitEvent(context, appointmentCancelledLate, { subject, payload: { reason } });
  if (amountMinor === 0) return SUCCESS;
  const eventType = FEE_EVENTS[accountId === null ? "waived" : "posted"];
  await emitEvent(context, eventType, { subject, payload: { amountMinor } });
  if (accountId === null) return SUCCESS;
  const { timeZone } = await getSettings(context);
  return postAppointmentFee(context, {
    ...{ accountId, appointmentId: id, personId, amountMinor },
    description: `${isLateCancellation ? "Late cancellation" : "Missed appointment"}: ${service.name}`,
    serviceDate: getLocalDate(Math.min(now, appointment.startsAt.getTime()), timeZone),
  });
}
