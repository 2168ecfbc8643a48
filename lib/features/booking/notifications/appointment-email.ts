import { z } from "zod";
import { getRecipientEmail } from "@/lib/features/people";
import type { AppContext } from "@/lib/platform/context/app-context";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { getJobStatus, isJobSuperseded, type JobStatus } from "@/lib/platform/jobs/job";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import {
  defineNotification,
  type NotificationTemplate,
} from "@/lib/platform/notifications/template";
import { formatDateTime, formatDuration } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { AppointmentSummary, getAppointmentPath } from "../appointments/appointment-summary";
import { APPOINTMENT_CHANGE_EVENTS, AppointmentChange } from "../events";
import { buildICalendarFile } from "./icalendar-file";
import { seriesEventHandler } from "./series-email";

const AppointmentEmailParams = z.object({
  change: AppointmentChange,
  to: z.string(),
  appointment: AppointmentSummary,
  staffMessage: z.string().optional(),
});

/** `heading` is also the subject, which lock screens display, so it omits the service. */
const EMAIL_TEXT_BY_CHANGE = {
  booked: { heading: "Your appointment is booked", intro: "We look forward to seeing you." },
  moved: { heading: "Your appointment is rescheduled", intro: "Here is the new time." },
  updated: {
    heading: "Your appointment's details have changed",
    intro: "Here are the current details.",
  },
  cancelled: {
    heading: "Your appointment is canceled",
    intro: "You can book again at any time.",
  },
} satisfies Record<AppointmentChange, object>;

export function buildAppointmentEmailFields(
  appointment: AppointmentSummary,
  timeZone: string,
): [string, string][] {
  return [
    ["When", formatDateTime(Date.parse(appointment.startsAt), timeZone)],
    ["For", appointment.person],
    ["Service", appointment.service],
    ["With", appointment.provider],
    ["Reference", appointment.reference],
  ];
}

export const appointmentEmail: NotificationTemplate<z.infer<typeof AppointmentEmailParams>> =
  defineNotification({
    name: "appointment_mail",
    category: "transactional",
    payload: AppointmentEmailParams,
    async render(
      { change, appointment, staffMessage = "" },
      { db, now, jobId, business, from, portalUrl },
    ) {
      const { reference } = appointment;
      // A delayed email must not arrive after the email for a later revision.
      if (jobId && (await isJobSuperseded({ db, now, jobId }, appointmentEmail, reference)))
        return null;
      // The queued `to` is ignored, because staff may have corrected the address since.
      const person = await db.person.findFirst({
        where: { appointments: { some: { reference } } },
      });
      const to = person && getRecipientEmail(person);
      if (!to) return null;
      const durationMinutes =
        (Date.parse(appointment.endsAt) - Date.parse(appointment.startsAt)) / MINUTE_MS;
      const { heading, intro } = EMAIL_TEXT_BY_CHANGE[change];
      return {
        to,
        subject: `${heading}: ${business.name}`,
        heading,
        paragraphs: [...staffMessage.split("\n").filter((line) => line.trim()), intro],
        facts: buildAppointmentEmailFields(appointment, business.timeZone).concat(
          change === "updated" ? [["Length", formatDuration(durationMinutes)]] : [],
        ),
        action: {
          label: change === "cancelled" ? "View appointment" : "View, reschedule or cancel",
          url: portalUrl + getAppointmentPath(reference),
        },
        invitation: buildICalendarFile(
          appointment,
          business,
          portalUrl,
          from ? { from, to } : undefined,
        ),
      };
    },
  });

const changeEventHandlers = AppointmentChange.options.map((change) =>
  defineEventHandler(APPOINTMENT_CHANGE_EVENTS[change], async (context, { subject, snapshot }) => {
    if (!snapshot?.recipientEmail) return;
    const { recipientEmail: to, appointment, staffMessage } = snapshot;
    const params = { change, to, appointment, staffMessage };
    await sendNotification(context, appointmentEmail, { subject, params });
  }),
);

export const bookingEventHandlers = [...changeEventHandlers, seriesEventHandler];

/** The delivery status of the latest email about the appointment, or null if none was queued. */
export function getAppointmentEmailStatus(
  { db }: AppContext,
  reference: string,
): Promise<JobStatus | null> {
  return getJobStatus(db, appointmentEmail, reference);
}
