import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { Timeline, type TimelineItem } from "@/app/_components/staff/timeline";
import type { DescribedEvent } from "@/lib/features/reports";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import type { AppointmentSectionProps } from "./appointment-form";

function toTimelineItem({ at, title, details, actorName }: DescribedEvent): TimelineItem {
  return { at, title, text: details.join(" · "), by: actorName ?? undefined };
}

export function AppointmentHistory({ history, page }: AppointmentSectionProps): ReactNode {
  return <Timeline items={history.map(toTimelineItem)} timeZone={page.business.timeZone} />;
}

/** After a rejected submission, lists the events that its form had not shown. */
export function ConcurrentChangeNotice({ history, page }: AppointmentSectionProps): ReactNode {
  const { business, context, form } = page;
  if (!form?.values.seenEventId) return null;
  const seenIndex = history.findIndex(({ id }) => id === form.values.seenEventId);
  const unseenEvents = seenIndex === -1 ? history : history.slice(0, seenIndex);
  if (unseenEvents.length === 0) return null;
  return (
    <Notice tone="caution">
      <p className="font-semibold">Changed while you had it open</p>
      {unseenEvents.toReversed().map((row) => {
        const { at, title, text, by } = toTimelineItem(row);
        return (
          <p key={row.id}>
            {title} by <bdi>{by}</bdi> (
            {formatListDateTime(at.getTime(), context.now, business.timeZone)}). {text}
          </p>
        );
      })}
      {form.values.reason && (
        <p>
          Your reason, not saved: <bdi>{form.values.reason}</bdi>
        </p>
      )}
    </Notice>
  );
}
