import type { ReactNode } from "react";
import { SERVICE_COLOR_CLASSES } from "./service-color-classes";

interface Props {
  timeLabel: string;
  minutes: number;
  color: keyof typeof SERVICE_COLOR_CLASSES;
  personName: string;
  /** Empty values are omitted. */
  details: (string | null | undefined)[];
  notes?: string | null;
  /** The appointment's marks or badges. */
  children: ReactNode;
}

/** One appointment in the schedule's agenda or in a provider's own schedule. */
export function AgendaEntry({
  timeLabel,
  minutes,
  color,
  personName,
  details,
  notes,
  children,
}: Props): ReactNode {
  return (
    <span className="flex break-inside-avoid gap-3">
      <span className="w-17 shrink-0 pt-2 text-right tabular-nums">
        {timeLabel} <span className="block text-xs text-muted">{minutes} min</span>
      </span>{" "}
      <span
        className={`min-w-0 flex-1 rounded-md border-l-3 px-3 py-2 ${SERVICE_COLOR_CLASSES[color]}`}
      >
        <bdi className="block truncate text-left font-semibold">{personName}</bdi>{" "}
        <span className="line-clamp-2 text-xs">{details.filter(Boolean).join(" · ")}</span>{" "}
        {notes && <span className="mt-1 block whitespace-pre-line">{notes}</span>}
        <span className="mt-1 flex flex-wrap gap-x-2.5 text-xs empty:hidden">{children}</span>
      </span>
    </span>
  );
}
