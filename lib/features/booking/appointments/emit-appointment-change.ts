import { getRecipientEmail } from "@/lib/features/people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import {
  APPOINTMENT_CHANGE_EVENTS,
  appointmentOverbooked,
  type AppointmentChange,
  type AppointmentField,
} from "../events";
import type { Appointment } from "./appointment-repository";
import { toAppointmentSummary } from "./appointment-summary";

interface ChangeOptions {
  changedFields?: AppointmentField[];
  /** Sends no email. */
  isSilent?: boolean;
  /** Added to the email. */
  staffMessage?: string;
}

/** Also emits `appointment.overbooked` if `overlaps` is not empty. */
export async function emitAppointmentChange(
  context: CommandContext,
  change: AppointmentChange,
  appointment: Appointment,
  overlaps: Appointment[] = [],
  { changedFields, isSilent, staffMessage }: ChangeOptions = {},
): Promise<void> {
  const { reference: subject, providerId, revision, person } = appointment;
  const summary = toAppointmentSummary(appointment);
  await emitEvent(context, APPOINTMENT_CHANGE_EVENTS[change], {
    subject,
    payload: { revision, providerId, startsAt: summary.startsAt, changedFields },
    snapshot: {
      appointment: summary,
      recipientEmail: isSilent ? null : getRecipientEmail(person),
      staffMessage,
    },
  });
  if (overlaps.length === 0) return;
  const payload = { overlaps: overlaps.map(({ reference }) => reference).join(", ") };
  await emitEvent(context, appointmentOverbooked, { subject, payload });
}
