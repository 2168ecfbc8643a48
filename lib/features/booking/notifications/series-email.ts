import { getRecipientEmail } from "@/lib/features/people";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { APPOINTMENT_INCLUDE } from "../appointments/appointment-repository";
import { toAppointmentSummary } from "../appointments/appointment-summary";
import { appointmentSeriesBooked } from "../events";
import { buildSeriesICalendarFile } from "./icalendar-file";

export const seriesEmail = defineNotification({
  name: "appointment_series_mail",
  category: "transactional",
  payload: appointmentSeriesBooked.payload,
  async render({ references }, { db, business, from, portalUrl }) {
    // Read at delivery, because an appointment may have changed since the job was queued.
    const appointments = await db.appointment.findMany({
      where: { reference: { in: references }, status: { not: "cancelled" } },
      include: APPOINTMENT_INCLUDE,
      orderBy: { startsAt: "asc" },
    });
    const [first] = appointments;
    const to = first && getRecipientEmail(first.person);
    if (!to) return null;
    const heading = "Your appointments are booked";
    return {
      to,
      subject: `${heading}: ${business.name}`,
      heading,
      paragraphs: ["We look forward to seeing you."],
      facts: [
        ["For", first.person.name],
        ...appointments.map(({ reference, startsAt, service, provider }): [string, string] => [
          reference,
          `${formatDateTime(startsAt.getTime(), business.timeZone)}: ${service.name} with ${provider.name}`,
        ]),
      ],
      action: { label: "View, reschedule or cancel", url: `${portalUrl}/appointments` },
      invitation: buildSeriesICalendarFile(
        appointments.map(toAppointmentSummary),
        business,
        portalUrl,
        from,
      ),
    };
  },
});

export const seriesEventHandler = defineEventHandler(
  appointmentSeriesBooked,
  async (context, { subject, payload, snapshot }) => {
    if (snapshot?.recipientEmail)
      await sendNotification(context, seriesEmail, { subject, params: payload });
  },
);
