import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import type { Appointment } from "@/lib/features/booking";

export const APPOINTMENT_STATUS_BADGES = {
  booked: { label: "Booked", tone: "accent" },
  arrived: { label: "Checked in", tone: "caution" },
  done: { label: "Done", tone: "plain" },
  no_show: { label: "No-show", tone: "danger" },
  cancelled: { label: "Canceled", tone: "plain" },
} satisfies Record<Appointment["status"], { label: string; tone: BadgeTone }>;

export function AppointmentStatusBadge({ status }: Pick<Appointment, "status">): ReactNode {
  return (
    <Badge tone={APPOINTMENT_STATUS_BADGES[status].tone}>
      {APPOINTMENT_STATUS_BADGES[status].label}
    </Badge>
  );
}
