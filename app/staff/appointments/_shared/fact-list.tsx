import type { ReactNode } from "react";
import type { SummaryItem } from "@/app/_components/summary-list";
import type { PageContext } from "@/app/_server/define-page";
import { formatListDateTime, formatTime } from "@/lib/shared/time/format-time";

/** Returns text such as "Today, 1:25 PM to 1:55 PM". */
export function formatTimeRange(
  { context, business: { timeZone } }: PageContext<"staff">,
  { startsAt, endsAt }: { startsAt: Date; endsAt: Date },
): string {
  return `${formatListDateTime(startsAt.getTime(), context.now, timeZone)} to ${formatTime(endsAt.getTime(), timeZone)}`;
}

/** A `SummaryList` with the density of a side panel. Entries with an empty value are omitted. */
export function FactList({ facts }: { facts: SummaryItem[] }): ReactNode {
  return (
    <dl className="space-y-1.5">
      {facts
        .filter(({ value }) => Boolean(value))
        .map(({ label, key = label, value }) => (
          <div key={key} className="grid grid-cols-[minmax(5.5rem,25%)_1fr] gap-x-3">
            <dt className="text-muted">{label}</dt>
            <dd className="min-w-0 font-medium whitespace-pre-line">
              {typeof value === "string" ? <bdi>{value}</bdi> : value}
            </dd>
          </div>
        ))}
    </dl>
  );
}
