import { z } from "zod";
import { AppointmentStatus } from "@/lib/platform/db/generated/enums";
import type { Appointment } from "./appointment-repository";

/** A JSON snapshot of one revision. Email jobs store it in their payload. */
export const AppointmentSummary = z.object({
  id: z.string(),
  reference: z.string(),
  revision: z.number(),
  status: z.enum(AppointmentStatus),
  person: z.string(),
  service: z.string(),
  provider: z.string(),
  startsAt: z.iso.datetime(),
  endsAt: z.iso.datetime(),
});
export type AppointmentSummary = z.infer<typeof AppointmentSummary>;

export function toAppointmentSummary(appointment: Appointment): AppointmentSummary {
  return {
    id: appointment.id,
    reference: appointment.reference,
    revision: appointment.revision,
    status: appointment.status,
    person: appointment.person.name,
    service: appointment.service.name,
    provider: appointment.provider.name,
    startsAt: appointment.startsAt.toISOString(),
    endsAt: appointment.endsAt.toISOString(),
  };
}

export function getAppointmentPath(reference: string): string {
  return `/appointments/${reference}`;
}
