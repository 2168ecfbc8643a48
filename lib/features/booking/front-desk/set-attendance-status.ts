import { findLiveCharge } from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toSuccess } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { findAppointment, type Appointment } from "../appointments/appointment-repository";
import {
  deduplicateAppointmentRequest,
  type AppointmentCommandResult,
} from "../appointments/appointment-request";
import { lockCalendar } from "../appointments/lock-calendar";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { APPOINTMENT_CHANGED, APPOINTMENT_NOT_FOUND } from "../booking-errors";
import {
  NO_ABSENCE,
  recordAbsence,
  resolveFeeAccountId,
  type AbsenceInput,
} from "../checkout/record-absence";
import { voidCharge } from "../checkout/void-appointment-charge";
import { ATTENDANCE_EVENTS } from "../events";

export const ATTENDANCE_STATUSES = ["arrived", "done", "no_show", "booked"] as const;
export type AttendanceStatus = (typeof ATTENDANCE_STATUSES)[number];

/** The valid transitions from `status` at `now`. A transition to "booked" reverts a mistake. */
export function listAllowedAttendanceStatuses(
  { status, startsAt }: Appointment,
  now: number,
  timeZone: string,
): AttendanceStatus[] {
  if (status === "cancelled") return [];
  const isDue = getLocalDate(startsAt.getTime(), timeZone) <= getLocalDate(now, timeZone);
  const isAllowed = {
    arrived: isDue && status !== "done",
    done: isDue,
    no_show: status === "booked" && startsAt.getTime() <= now,
    booked: true,
  };
  return ATTENDANCE_STATUSES.filter((newStatus) => newStatus !== status && isAllowed[newStatus]);
}

/** The fields of `AbsenceInput` apply only if `mark` is "no_show". */
interface AttendanceInput extends AbsenceInput {
  nonce: string;
  /** The revision that the form showed. */
  revision: number;
  /** The status that the form showed. */
  status: AttendanceStatus;
  /** The new status. */
  mark: AttendanceStatus;
}

/**
 * Keeps the reservations, and also `revision`, because the iCalendar event does not change.
 * Leaving "no_show" voids its fee.
 */
export function setAttendanceStatus(
  context: RootContext<UserActor>,
  reference: string,
  input: AttendanceInput,
): Promise<AppointmentCommandResult> {
  return executeCommand(
    context,
    (transaction) => updateStatus(createFrontDeskContext(transaction), reference, input),
    {
      idempotency: deduplicateAppointmentRequest("desk_mark", reference, input),
      lock: ({ db }) => lockCalendar(db, "shared"),
    },
  );
}

async function updateStatus(
  context: FrontDeskContext<DbTransaction>,
  reference: string,
  { revision, status: expectedStatus, mark: newStatus, ...fields }: AttendanceInput,
): Promise<AppointmentCommandResult> {
  const absence: AbsenceInput = newStatus === "no_show" ? fields : {};
  const appointment = await findAppointment(context, reference);
  if (!appointment) return APPOINTMENT_NOT_FOUND;
  const feeAccount = await resolveFeeAccountId(context, appointment, absence);
  if (!feeAccount.ok) return feeAccount;
  const { count } = await context.db.appointment.updateMany({
    where: { id: appointment.id, revision, status: expectedStatus },
    data: { status: newStatus, ...NO_ABSENCE },
  });
  if (count === 0 || appointment.status !== expectedStatus) return APPOINTMENT_CHANGED;
  const { timeZone } = await getSettings(context);
  if (!listAllowedAttendanceStatuses(appointment, context.now, timeZone).includes(newStatus)) {
    return toFailure("UNCHANGED", "That appointment can't be marked that way now.");
  }
  // Read under the appointment's row lock, which a checkout also takes.
  const charge = await findLiveCharge(context.db, appointment.id);
  if (charge?.type === "charge")
    return toFailure("TOO_LATE", "Its charge is posted. Void that first.");
  await emitEvent(context, ATTENDANCE_EVENTS[newStatus], {
    subject: appointment.reference,
    payload: { was: expectedStatus, reason: absence.reason },
  });
  if (charge) {
    const result = await voidCharge(context, appointment.reference, charge, "Not a no-show");
    if (!result.ok) return result;
  }
  if (newStatus === "no_show") {
    const updated = { ...appointment, status: newStatus };
    const result = await recordAbsence(context, updated, absence, feeAccount.data);
    if (!result.ok) return result;
  }
  return toSuccess({ reference: appointment.reference });
}
