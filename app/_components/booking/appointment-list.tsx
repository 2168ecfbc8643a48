import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Icon } from "@/app/_components/icon";
import { getAppointmentPath, type AppointmentSummary } from "@/lib/features/booking";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatListDateTime } from "@/lib/shared/time/format-time";

interface Props {
  appointments: AppointmentSummary[];
  timeZone: string;
  now: number;
}

const STATUS_LABELS = {
  arrived: "Checked in",
  done: "Done",
  no_show: "Missed",
  cancelled: "Canceled",
};

export function AppointmentList({ appointments, timeZone, now }: Props): ReactNode {
  return (
    <ul className="space-y-3">
      {appointments.map(({ reference, status, startsAt, service, person, provider }) => (
        <li key={reference}>
          <a
            href={getAppointmentPath(reference)}
            className="card flex items-center gap-4 transition-colors hover:border-accent sm:p-5"
          >
            <span className="flex-1 space-y-1">
              <span className="block font-semibold">
                {formatListDateTime(Date.parse(startsAt), now, timeZone)}
              </span>
              <span className="block text-muted">
                {wrapBidiIsolate(service)} for <bdi>{person}</bdi>, with {wrapBidiIsolate(provider)}
              </span>
              {status !== "booked" && <Badge>{STATUS_LABELS[status]}</Badge>}
            </span>
            <Icon name="right" className="size-5 text-muted" />
          </a>
        </li>
      ))}
    </ul>
  );
}
