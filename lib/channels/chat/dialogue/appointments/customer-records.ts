import { getDurationMinutes, type BookableService } from "@/lib/features/booking";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  createLocalTimeConverter,
  formatDateWithoutYear,
  type LocalTime,
} from "@/lib/shared/time/format-time";
import type { CustomerData } from "../../load-customer-data";
import type { ChatVocabulary } from "../../parsing/chat-request";

export interface UpcomingAppointment extends LocalTime {
  reference: string;
  personId: string;
  personName: string;
  serviceId: string;
  serviceName: string;
  providerId: string;
  providerName: string;
  durationMinutes: number;
  /** Null if the service hides its price. */
  priceMinor: number | null;
}

/** What the policy knows besides the conversation. */
export interface CustomerRecords {
  today: string;
  services: BookableService[];
  people: ChatVocabulary["people"];
  /** Ordered by start. */
  appointments: UpcomingAppointment[];
}

export function toCustomerRecords(
  { services, people, appointments }: CustomerData,
  now: number,
  timeZone: string,
): CustomerRecords {
  const toLocalTime = createLocalTimeConverter(timeZone);
  return {
    today: getLocalDate(now, timeZone),
    services,
    people,
    appointments: appointments.map((appointment) => ({
      ...toLocalTime(appointment.startsAt.getTime()),
      reference: appointment.reference,
      personId: appointment.personId,
      personName: appointment.person.name,
      serviceId: appointment.serviceId,
      serviceName: appointment.service.name,
      providerId: appointment.providerId,
      providerName: appointment.provider.name,
      durationMinutes: getDurationMinutes(appointment),
      priceMinor: appointment.service.isPriceHidden ? null : appointment.priceMinor,
    })),
  };
}

export function findByReference(
  { appointments }: CustomerRecords,
  reference: string | undefined,
): UpcomingAppointment | undefined {
  return appointments.find((appointment) => appointment.reference === reference);
}

/** "Cleaning for Emma Lee, Tuesday, March 2 at 10:00 AM" */
export function formatAppointment(appointment: UpcomingAppointment): string {
  const { serviceName, personName, date, label } = appointment;
  return `${serviceName} for ${personName}, ${formatDateWithoutYear(date)} at ${label}`;
}
