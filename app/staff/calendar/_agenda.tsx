import Link from "next/link";
import type { ReactNode } from "react";
import { AgendaEntry } from "../_front-desk/agenda-entry";
import { MarkList } from "./_grid/appointment-marks";
import { appendPanelParams, type GridAppointment, type GridModel } from "./_grid/grid-model";

function AgendaRow({
  appointment,
  schedulePath,
}: {
  appointment: GridAppointment;
  schedulePath: string;
}): ReactNode {
  const { reference, serviceName, providerName, roomName, marks } = appointment;
  return (
    <li>
      <Link
        href={appendPanelParams(schedulePath, { appointment: reference })}
        prefetch={false}
        data-reference={reference}
        className="block px-4 py-1"
      >
        <AgendaEntry {...appointment} details={[serviceName, providerName, roomName]}>
          <MarkList marks={marks} />
        </AgendaEntry>
      </Link>
    </li>
  );
}

/** The schedule on a narrow screen: each date's appointments, by time. */
export function Agenda({
  model: { columns },
  isWeek,
  schedulePath,
}: {
  model: GridModel;
  isWeek: boolean;
  schedulePath: string;
}): ReactNode {
  const days = isWeek ? columns.map((column) => [column]) : [columns];
  return (
    <div className="flex-1 space-y-2 bg-white py-2 text-sm md:hidden print:hidden">
      {days.map((dayColumns, index) => {
        const appointments = dayColumns
          .flatMap((column) => column.appointments)
          .sort((a, b) => a.startsAt - b.startsAt);
        return (
          <section key={index}>
            {isWeek && (
              <h2 className="px-4 py-1 text-sm">
                {dayColumns[0]?.title}, {dayColumns[0]?.subtitle}
              </h2>
            )}
            {appointments.length === 0 ? (
              <p className="px-4 py-2 text-muted">Nothing is booked.</p>
            ) : (
              <ol>
                {appointments.map((appointment) => (
                  <AgendaRow key={appointment.reference} {...{ appointment, schedulePath }} />
                ))}
              </ol>
            )}
          </section>
        );
      })}
    </div>
  );
}
