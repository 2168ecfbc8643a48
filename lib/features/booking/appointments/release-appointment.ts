import type { DbTransaction } from "@/lib/platform/db/client";
import type { Result } from "@/lib/shared/result";
import type { BookingContext } from "../booking-context";
import { APPOINTMENT_CHANGED } from "../booking-errors";
import { findChangeableAppointment, type Appointment } from "./appointment-repository";

/** An appointment's reference, and the revision that the user saw. */
export type AppointmentVersionRef = { reference: string; revision: number };

/**
 * Increments `revision`, deletes the reservations and returns the row as it was before.
 * The update's row lock blocks a concurrent change, which then fails with `CHANGED`.
 */
export async function releaseAppointment(
  context: BookingContext<DbTransaction>,
  expected: AppointmentVersionRef,
): Promise<Result<Appointment>> {
  const { db } = context;
  const appointment = await findChangeableAppointment(context, expected.reference);
  if (!appointment.ok) return appointment;
  const { id } = appointment.data;
  const { count } = await db.appointment.updateMany({
    where: { id, revision: expected.revision, status: "booked" },
    data: { revision: expected.revision + 1 },
  });
  if (count === 0) return APPOINTMENT_CHANGED;
  await db.reservation.deleteMany({ where: { appointmentId: id } });
  return appointment;
}
