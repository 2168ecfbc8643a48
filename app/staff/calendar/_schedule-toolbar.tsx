import { ChevronLeft, ChevronRight, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { PrintButton } from "@/app/_components/print-button";
import { addDays } from "@/lib/shared/time/calendar-date";
import { buildPanelPath } from "./_panel/panel-location";
import { ScheduleFilters, ScheduleShortcuts } from "./_schedule-filters";
import { buildSchedulePath, type ScheduleParams } from "./_schedule-params";

const LINK_PROPS = { prefetch: false, scroll: false, className: "toolbar-button" };

interface Props {
  title: string;
  summary: string;
  params: ScheduleParams;
  today: string;
  providers: { id: string; name: string }[];
  hasRooms: boolean;
  isPanelOpen: boolean;
}

function DateLinks({ params, today }: Pick<Props, "params" | "today">): ReactNode {
  const [unit, dayCount] = params.view ? ["week", 7] : ["day", 1];
  const pathsByKey = {
    k: buildSchedulePath(params, { date: addDays(params.date, -dayCount) }),
    t: buildSchedulePath(params, { date: today }),
    j: buildSchedulePath(params, { date: addDays(params.date, dayCount) }),
  };
  return (
    <nav aria-label="Dates" className="toolbar-group">
      <ScheduleShortcuts pathsByKey={pathsByKey} />
      <Link
        {...LINK_PROPS}
        href={pathsByKey.k}
        aria-keyshortcuts="K"
        aria-label={`Previous ${unit}`}
      >
        <ChevronLeft aria-hidden className="size-4" />
      </Link>
      <Link {...LINK_PROPS} href={pathsByKey.t} aria-keyshortcuts="T">
        Today
      </Link>
      <Link {...LINK_PROPS} href={pathsByKey.j} aria-keyshortcuts="J" aria-label={`Next ${unit}`}>
        <ChevronRight aria-hidden className="size-4" />
      </Link>
    </nav>
  );
}

function ViewLinks({ params, hasRooms }: Pick<Props, "params" | "hasRooms">): ReactNode {
  const { date, provider } = params;
  const renderLink = (label: string, target: ScheduleParams, className = ""): ReactNode => (
    <Link
      {...LINK_PROPS}
      href={buildSchedulePath(target)}
      aria-current={target.view === params.view && target.by === params.by ? "true" : undefined}
      className={`toolbar-button ${className}`}
    >
      {label}
    </Link>
  );
  return (
    <nav aria-label="View" className="toolbar-group">
      {renderLink("Day", { date, provider })}
      {hasRooms && renderLink("Rooms", { date, by: "room" }, "max-md:hidden")}
      {renderLink("Week", { date, provider, view: "week" })}
    </nav>
  );
}

export function ScheduleToolbar(props: Props): ReactNode {
  const { title, summary, params, providers, isPanelOpen } = props;
  const { date, provider } = params;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b border-line bg-white px-4 py-2 print:px-0">
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="truncate text-base/5 font-semibold tracking-tight">{title}</h1>
        <p className="truncate text-xs text-muted">{summary}</p>
      </div>
      <div
        className={`flex min-w-0 flex-wrap items-center gap-2 print:hidden ${isPanelOpen ? "max-lg:hidden" : ""}`}
      >
        <DateLinks {...props} />
        <div className="min-w-0 max-md:order-last max-md:w-full">
          <ScheduleFilters params={params} providers={providers} />
        </div>
        <ViewLinks {...props} />
        <span className="contents max-md:hidden">
          <PrintButton className="toolbar-button" />
        </span>
        <a
          href={buildPanelPath(
            { scheduleQuery: params },
            { book: "new", day: date, providerId: provider },
          )}
          className="toolbar-button border-accent bg-accent text-white hover:bg-accent-deep max-md:flex-1"
        >
          <Plus aria-hidden className="size-4" />
          Book
        </a>
      </div>
    </div>
  );
}
