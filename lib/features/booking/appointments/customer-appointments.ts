import type { AppContext } from "@/lib/platform/context/app-context";
import type { JobStatus } from "@/lib/platform/jobs/job";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toSuccess, type Result } from "@/lib/shared/result";
import { getAppointmentEmailStatus } from "../notifications/appointment-email";
import { buildICalendarFile } from "../notifications/icalendar-file";
import {
  findAppointment,
  getChangeDeadline,
  listPastAppointments,
  listUpcomingAppointments,
  validateAppointmentChangeable,
  type Appointment,
} from "./appointment-repository";
import { toAppointmentSummary, type AppointmentSummary } from "./appointment-summary";

/** The actor's appointments. `past` includes canceled ones. */
export async function listCustomerAppointments(
  context: AppContext,
): Promise<Record<"upcoming" | "past", AppointmentSummary[]>> {
  const [upcoming, past] = await Promise.all([
    listUpcomingAppointments(context),
    listPastAppointments(context),
  ]);
  return { upcoming: upcoming.map(toAppointmentSummary), past: past.map(toAppointmentSummary) };
}

interface CustomerAppointment {
  appointment: Appointment;
  emailStatus: JobStatus | null;
  /** The last time at which the customer can reschedule or cancel, or the reason they cannot. */
  changeDeadline: Result<number>;
}

/** Returns null if `reference` is unknown or the actor cannot access the appointment. */
export async function loadCustomerAppointment(
  context: AppContext,
  reference: string,
): Promise<CustomerAppointment | null> {
  const appointment = await findAppointment(context, reference);
  if (!appointment) return null;
  return {
    appointment,
    emailStatus: await getAppointmentEmailStatus(context, appointment.reference),
    changeDeadline:
      validateAppointmentChangeable(appointment, context.now) ??
      toSuccess(getChangeDeadline(appointment)),
  };
}

/** Returns the appointment's iCalendar file, or null as `loadCustomerAppointment` does. */
export async function exportAppointmentCalendar(
  context: AppContext,
  reference: string,
  portalUrl: string,
): Promise<{ fileName: string; content: string } | null> {
  const appointment = await findAppointment(context, reference);
  if (!appointment) return null;
  const settings = await getSettings(context);
  const { content } = buildICalendarFile(toAppointmentSummary(appointment), settings, portalUrl);
  return { fileName: `${appointment.reference}.ics`, content };
}
