import ical, { ICalCalendarMethod, ICalEventStatus, type ICalEventData } from "ical-generator";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { getAppointmentPath, type AppointmentSummary } from "../appointments/appointment-summary";

interface ICalendarFile {
  method: string;
  content: string;
}

const PRODUCT_ID = "//Duebook//Duebook//EN";

/**
 * UID is `appointment.id` and SEQUENCE is `revision`, so a calendar client updates its existing
 * event. Times are in UTC, which is unambiguous at DST transitions.
 */
function buildEventData(
  appointment: AppointmentSummary,
  business: BusinessSettings,
  portalUrl: string,
  from?: string | null,
): ICalEventData {
  const url = portalUrl + getAppointmentPath(appointment.reference);
  return {
    id: appointment.id,
    sequence: appointment.revision,
    status:
      appointment.status === "cancelled" ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    start: new Date(appointment.startsAt),
    end: new Date(appointment.endsAt),
    summary: `${appointment.service} at ${business.name}`,
    description: `For ${appointment.person}, with ${appointment.provider}.\nReschedule or cancel: ${url}`,
    location: business.address || null,
    url,
    organizer: from ? { name: business.name, email: from } : null,
  };
}

function serializeEvents(method: ICalCalendarMethod, events: ICalEventData[]): ICalendarFile {
  return { method, content: `${ical({ method, prodId: PRODUCT_ID, events }).toString()}\r\n` };
}

/** With `invitation` the method is REQUEST or CANCEL (RFC 5546); without it, PUBLISH. */
export function buildICalendarFile(
  appointment: AppointmentSummary,
  business: BusinessSettings,
  portalUrl: string,
  invitation?: { from: string; to: string },
): ICalendarFile {
  const isCancelled = appointment.status === "cancelled";
  const invitationMethod = isCancelled ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST;
  const event = buildEventData(appointment, business, portalUrl, invitation?.from);
  const attendees = invitation ? [{ email: invitation.to, rsvp: false }] : [];
  return serializeEvents(invitation ? invitationMethod : ICalCalendarMethod.PUBLISH, [
    { ...event, attendees },
  ]);
}

/** The method is PUBLISH, because the events of a REQUEST must share one UID (RFC 5546, 3.2.2). */
export function buildSeriesICalendarFile(
  appointments: AppointmentSummary[],
  business: BusinessSettings,
  portalUrl: string,
  from: string | null,
): ICalendarFile {
  return serializeEvents(
    ICalCalendarMethod.PUBLISH,
    appointments.map((appointment) => buildEventData(appointment, business, portalUrl, from)),
  );
}
