import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { AgendaEntry } from "@/app/staff/_front-desk/agenda-entry";
import { AppointmentStatusBadge } from "@/app/staff/_front-desk/appointment-status-badge";
import { describeTimeOff } from "@/app/staff/time-off/_describe-time-off";
import {
  AVAILABILITY_CONFLICT_LABELS,
  getDurationMinutes,
  type OwnAppointment,
  type OwnSchedule,
} from "@/lib/features/booking";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { formatDateWithoutYear, formatTime } from "@/lib/shared/time/format-time";
import { toDateRange } from "@/lib/shared/time/intervals";

function AgendaRow({
  appointment,
  timeZone,
}: {
  appointment: OwnAppointment;
  timeZone: string;
}): ReactNode {
  const { startsAt, person, service, room, notes, status, conflict } = appointment;
  return (
    <li>
      <AgendaEntry
        timeLabel={formatTime(startsAt.getTime(), timeZone)}
        minutes={getDurationMinutes(appointment)}
        color={service.color}
        personName={person.name}
        details={[service.name, room?.name]}
        notes={notes}
      >
        {conflict && <Badge tone="caution">{AVAILABILITY_CONFLICT_LABELS[conflict]}</Badge>}
        {status === "booked" ? (
          appointment.confirmedAt && <Badge>Confirmed</Badge>
        ) : (
          <AppointmentStatusBadge status={status} />
        )}
      </AgendaEntry>
    </li>
  );
}

interface Props {
  date: string;
  isToday: boolean;
  schedule: OwnSchedule;
  timeZone: string;
}

export function AgendaDay({ date, isToday, schedule, timeZone }: Props): ReactNode {
  const appointments = schedule.appointments.filter(
    ({ startsAt }) => getLocalDate(startsAt.getTime(), timeZone) === date,
  );
  const [dayStart, dayEnd] = [
    getStartOfDay(date, timeZone),
    getStartOfDay(addDays(date, 1), timeZone),
  ];
  const closures = [
    ...schedule.holidays.filter((holiday) => holiday.date === date).map(({ name }) => name),
    ...schedule.timeOff
      .filter(({ startsAt, endsAt }) => startsAt < dayEnd && endsAt > dayStart)
      .map((interval) => `Time off: ${describeTimeOff(toDateRange(interval), timeZone)}`),
  ];
  return (
    <section className="space-y-2 text-sm">
      <h2 className="text-base">
        {isToday && "Today, "}
        {formatDateWithoutYear(date)}
      </h2>
      {closures.length > 0 && <p className="text-caution">{closures.join(" · ")}</p>}
      {appointments.length === 0 ? (
        <p className="text-muted">No appointments.</p>
      ) : (
        <ul className="space-y-1">
          {appointments.map((appointment) => (
            <AgendaRow key={appointment.id} appointment={appointment} timeZone={timeZone} />
          ))}
        </ul>
      )}
    </section>
  );
}
