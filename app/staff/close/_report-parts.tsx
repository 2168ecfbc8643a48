import type { ReactNode } from "react";
import { withFilters } from "@/app/_components/staff/list-controls";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatShortDate, formatTime } from "@/lib/shared/time/format-time";

export const CLOSE_PATH = "/staff/close";

/** What every section of the report needs to format its values. */
export interface ReportView {
  date: string;
  timeZone: string;
  currency: string;
  /** Capitalized, for a column heading. */
  customerLabel: string;
}

export function getClosePath(date: string, filters: NodeJS.Dict<string> = {}): string {
  return withFilters(CLOSE_PATH, {}, { date, ...filters });
}

export function ReportSection(props: {
  id?: string;
  title: string;
  note?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <section id={props.id} className="min-w-0 space-y-2">
      <div className="break-inside-avoid break-after-avoid">
        <h2 className="text-base font-semibold">{props.title}</h2>
        {props.note && <p className="text-sm text-muted">{props.note}</p>}
      </div>
      {props.children}
    </section>
  );
}

/** The date is shown only if it is not the report's. It is never "Today", because the report is printed. */
export function formatReportTime(instant: number, { date, timeZone }: ReportView): string {
  const localDate = getLocalDate(instant, timeZone);
  const time = formatTime(instant, timeZone);
  return localDate === date ? time : `${formatShortDate(localDate)}, ${time}`;
}
