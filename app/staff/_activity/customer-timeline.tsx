import {
  CalendarDays,
  CircleDollarSign,
  FileCheck,
  Inbox,
  Mail,
  MailX,
  Phone,
  UserRound,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { getAccountPath } from "@/lib/features/billing";
import {
  EventCursor,
  listTimeline,
  type DescribedEvent,
  type TimelineOwner,
} from "@/lib/features/reports";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { getPersonPath } from "../_front-desk/paths";
import { CursorPagination } from "./cursor-pagination";
import { RecordLink } from "./record-link";
import { getRecordPath } from "./record-path";

/** The first pattern that matches an event's type selects its icon and colors. */
const MARKERS: [RegExp, LucideIcon, string?][] = [
  [/^appointment\./, CalendarDays],
  [/^(ledger|charge|payment|refund|agreement|autopay|receipt)\./, CircleDollarSign],
  [/^approval\./, FileCheck, "bg-accent-soft text-accent"],
  [/^email\.failed/, MailX, "bg-danger-soft text-danger"],
  [/^(email|reminder)\./, Mail],
  [/^call\./, Phone],
  [/^(request|case|hold)\./, Inbox, "bg-caution-soft text-caution"],
];

function TimelineEntry({
  event,
  time,
  path,
}: {
  event: DescribedEvent;
  time: string;
  path: string;
}): ReactNode {
  const { type, title, details, actorName, record, at } = event;
  const [, Icon = UserRound, colors = "bg-paper text-muted"] =
    MARKERS.find(([pattern]) => pattern.test(type)) ?? [];
  const isLinked = record && ![path, undefined].includes(getRecordPath(record));
  return (
    <li className="flex gap-3 py-2.5 first:pt-0 last:pb-0">
      <span className={`grid size-7 shrink-0 place-items-center rounded-full ${colors}`}>
        <Icon aria-hidden className="size-4" />
      </span>
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap justify-between gap-x-4">
          <span className="font-medium">{title}</span>
          <time dateTime={at.toISOString()} className="text-muted tabular-nums">
            {time}
          </time>
        </p>
        {details.length > 0 && <p className="whitespace-pre-line">{details.join(" · ")}</p>}
        <p className="text-muted">
          <bdi>{actorName}</bdi>
          {actorName && isLinked && " · "}
          {isLinked && <RecordLink record={record} />}
        </p>
      </div>
    </li>
  );
}

/** The timeline section of the page of `owner`. `query.before` selects an older page. */
export async function renderCustomerTimeline(
  context: AppContext,
  owner: TimelineOwner,
  query: NodeJS.Dict<string>,
): Promise<ReactNode> {
  const { timeZone } = await getSettings(context);
  const { events, nextCursor } = await listTimeline(
    context,
    owner,
    EventCursor.parse(query.before),
  );
  const path =
    "personId" in owner ? getPersonPath(owner.personId) : getAccountPath(owner.accountId);
  return (
    <Section id="timeline" title="Timeline">
      {events.length === 0 ? (
        <p className="text-muted">
          Appointments, payments, messages and calls appear here as they happen.
        </p>
      ) : (
        <ol className="divide-y divide-line text-sm">
          {events.map((event) => (
            <TimelineEntry
              key={event.id}
              event={event}
              path={path}
              time={formatListDateTime(event.at.getTime(), context.now, timeZone)}
            />
          ))}
        </ol>
      )}
      <CursorPagination
        label="Timeline pages"
        name="before"
        anchor="timeline"
        {...{ path, query, nextCursor }}
      />
    </Section>
  );
}
