import type { ReactNode } from "react";
import { withFilters } from "@/app/_components/staff/list-controls";
import type { ProviderDay } from "@/lib/features/booking";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { CALENDAR_PATH } from "../_front-desk/paths";
import { ScrollingTable } from "./_scrolling-table";

export function formatAppointmentCount(days: ProviderDay[]): string {
  // An appointment that spans midnight appears in two `days`.
  const { size } = new Set(days.flatMap(({ appointments }) => appointments));
  return `${size || "No"} ${size === 1 ? "appointment" : "appointments"}`;
}

function DayHeading({ day: { date, holiday } }: { day: ProviderDay }): ReactNode {
  const [weekday, monthDay] = formatDateWithoutYear(date).split(", ");
  return (
    <a href={withFilters(CALENDAR_PATH, {}, { date })} className="block hover:text-accent">
      {weekday}{" "}
      <span className="block text-xs font-normal text-muted">
        {[monthDay, holiday].filter(Boolean).join(" · ")}
      </span>
    </a>
  );
}

function sumMinutes(spans: { startsAt: number | Date; endsAt: number | Date }[]): number {
  return spans.reduce(
    (sum, { startsAt, endsAt }) => sum + (Number(endsAt) - Number(startsAt)) / MINUTE_MS,
    0,
  );
}

function DayUtilization({ day }: { day: ProviderDay }): ReactNode {
  const { date, provider, appointments, workingSpans, timeOff } = day;
  if (workingSpans.length + appointments.length === 0)
    return <p className="h-full bg-paper p-2 text-xs text-muted">Not working</p>;
  const utilizationPercent = Math.min(
    100,
    Math.round((100 * sumMinutes(appointments)) / (sumMinutes(workingSpans) || 1)),
  );
  return (
    <a
      href={withFilters(CALENDAR_PATH, {}, { date, provider: provider.id })}
      className="block h-full space-y-1.5 p-2 hover:bg-accent-soft"
    >
      <span className="block font-medium">
        {appointments.length > 0 ? `${appointments.length} booked` : "None booked"}
      </span>
      <svg aria-hidden className="h-1.5 w-full rounded-full bg-line">
        <rect width={`${utilizationPercent}%`} height="100%" className="fill-accent" />
      </svg>
      <span className="block text-xs text-muted">
        {utilizationPercent}% of hours
        {timeOff.length > 0 && (
          <strong className="block font-semibold text-caution">Time off</strong>
        )}
      </span>
    </a>
  );
}

/** Shows utilization by provider and date. */
export function WeekTable({ weeks }: { weeks: ProviderDay[][] }): ReactNode {
  return (
    <ScrollingTable label="The week" columns={7}>
      <thead>
        <tr className="text-left">
          <th scope="col" className="sticky left-0 w-28 bg-white">
            <span className="sr-only">Provider</span>
          </th>
          {weeks[0]?.map((day) => (
            <th
              key={day.date}
              scope="col"
              className="border-l border-line px-2 py-2.5 align-top font-semibold"
            >
              <DayHeading day={day} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeks.map((days, index) => (
          <tr key={index}>
            <th
              scope="row"
              className="sticky left-0 border-t border-line bg-white p-2 text-left align-top"
            >
              <a
                href={withFilters(
                  CALENDAR_PATH,
                  {},
                  { view: "week", date: days[0]?.date, provider: days[0]?.provider.id },
                )}
                className="link line-clamp-3 min-h-6"
              >
                {days[0]?.provider.name}
              </a>
            </th>
            {days.map((day) => (
              <td key={day.date} className="h-full border-t border-l border-line p-0">
                <DayUtilization day={day} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </ScrollingTable>
  );
}
