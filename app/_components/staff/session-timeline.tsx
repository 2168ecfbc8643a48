import type { ReactNode } from "react";
import type { StoredSessionEvent } from "@/lib/runtime/session/list-session-events";
import { formatTime } from "@/lib/shared/time/format-time";
import { describeSessionEvent } from "./describe-session-event";

/** The events of one session, oldest first. The surrounding heading gives their date. */
export function SessionTimeline({
  events,
  timeZone,
}: {
  events: StoredSessionEvent[];
  timeZone: string;
}): ReactNode {
  if (events.length === 0) return <p className="text-muted">Nothing has been recorded.</p>;
  return (
    <ol className="space-y-2 text-sm">
      {events.map((event, index) => {
        const { title, text } = describeSessionEvent(event, events.slice(0, index));
        return (
          <li key={index} className="grid grid-cols-[4.5rem_1fr] gap-x-3">
            <span className="text-muted tabular-nums">
              {formatTime(event.at.getTime(), timeZone)}
            </span>
            <div className="min-w-0">
              <p className="font-medium">{title}</p>
              {text && <p className="whitespace-pre-line text-muted">{text}</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
