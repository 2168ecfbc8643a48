import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { QueryForm } from "@/app/_components/post-form";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { INBOX_KIND_FILTERS, type InboxFilter, type InboxItem } from "@/lib/features/inbox";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { Page } from "@/lib/platform/db/pagination";
import { formatAge } from "@/lib/shared/time/format-age";
import { INBOX_PATH, withInboxFilter } from "./_paths";

const VIEWS = [
  { label: "Open", state: "open", assignee: undefined },
  { label: "Mine", state: "open", assignee: "me" },
  { label: "Unassigned", state: "open", assignee: "nobody" },
  { label: "Closed", state: "closed", assignee: undefined },
] as const;

export function InboxFilters({ filter }: { filter: InboxFilter }): ReactNode {
  return (
    <>
      <nav aria-label="Views" className="flex gap-0.5 rounded-lg bg-paper p-0.5">
        {VIEWS.map(({ label, ...view }) => (
          <a
            key={label}
            href={withInboxFilter(INBOX_PATH, { ...filter, ...view, page: 1 })}
            aria-current={
              filter.state === view.state && filter.assignee === view.assignee ? "true" : undefined
            }
            className="flex-auto rounded-md px-2 py-1.5 text-center font-medium text-muted hover:text-ink aria-[current]:bg-white aria-[current]:text-ink aria-[current]:shadow-xs"
          >
            {label}
          </a>
        ))}
      </nav>
      {/* The key resets the fields when the URL changes. */}
      <QueryForm
        key={`${filter.kind ?? ""}:${filter.q ?? ""}`}
        action={INBOX_PATH}
        hidden={{ state: filter.state, assignee: filter.assignee }}
        className="grid grid-cols-[1fr_1fr_auto] gap-1.5"
      >
        <input
          type="search"
          name="q"
          aria-label="Name, email or reference"
          placeholder="Name or ref."
          defaultValue={filter.q}
          maxLength={200}
          className="input min-h-8 px-2 py-1"
        />
        <select
          name="kind"
          aria-label="Kind"
          defaultValue={filter.kind}
          className="input min-h-8 py-1 pl-2"
        >
          <option value="">All kinds</option>
          {INBOX_KIND_FILTERS.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button className="button-plain min-h-8 px-2.5 py-1 whitespace-nowrap">Filter</button>
      </QueryForm>
    </>
  );
}

function EmptyList({ filter }: { filter: InboxFilter }): ReactNode {
  const isOpen = filter.state === "open";
  const otherState = isOpen ? "closed" : "open";
  const title = isOpen ? "Nothing is waiting here" : "Nothing has been closed yet";
  return (
    <div className="space-y-1 px-6 py-12 text-center">
      <p className="font-semibold">{filter.q ? "Nothing here matches that" : title}</p>
      {filter.q ? (
        <a
          href={withInboxFilter(INBOX_PATH, { q: filter.q, state: otherState, page: 1 })}
          className="link"
        >
          Search {otherState} items
        </a>
      ) : (
        <p className="text-muted">
          Cases, disputes, callbacks and failed emails appear here as they come in.
        </p>
      )}
    </div>
  );
}

function InboxRow({ item, now }: { item: InboxItem; now: number }): ReactNode {
  return (
    <>
      <span className="flex items-center gap-2">
        <bdi className="min-w-0 flex-1 truncate font-semibold">{item.name}</bdi>
        <span className="shrink-0 *:px-2 *:text-xs">
          <Badge tone={item.tone}>{item.label}</Badge>
        </span>
        <span className="min-w-9 text-right text-xs whitespace-nowrap text-muted tabular-nums">
          <span className="sr-only">{item.closedAt ? "Since closing: " : "Age: "}</span>
          {formatAge(now - (item.closedAt ?? item.openedAt).getTime())}
        </span>
      </span>
      <span className="block truncate">{item.reason}</span>
      <span className="flex justify-between gap-3 text-xs text-muted">
        <span className="truncate">{item.step}</span>
        <span className="max-w-1/3 shrink-0 truncate">
          {item.assignee ? getStaffDisplayName(item.assignee) : "Unassigned"}
        </span>
      </span>
      {item.reference && <span className="sr-only">{item.reference}</span>}
    </>
  );
}

export function InboxList({
  items,
  filter,
  currentId,
  now,
}: {
  items: Page<InboxItem>;
  filter: InboxFilter;
  currentId?: string;
  now: number;
}): ReactNode {
  const csvFilter = { ...filter, page: undefined };
  const renderPageLink = (page: number, label: string): ReactNode => (
    <a href={withInboxFilter(INBOX_PATH, { ...filter, page })} className="link py-1">
      {label}
    </a>
  );
  return (
    <div className="min-h-0 flex-1 lg:overflow-y-auto">
      {items.rows.length === 0 && <EmptyList filter={filter} />}
      <ul id="inbox-items">
        {items.rows.map((item) => (
          <li key={item.id} className="border-b border-line">
            <Link
              href={withInboxFilter(item.path, filter)}
              prefetch={false}
              scroll={false}
              aria-current={item.id === currentId ? "true" : undefined}
              className="relative block space-y-0.5 border-l-2 border-transparent py-2.5 pr-4 pl-3.5 -outline-offset-2 hover:bg-paper aria-[current]:border-accent aria-[current]:bg-paper"
            >
              <InboxRow item={item} now={now} />
            </Link>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap justify-center gap-x-5 px-4 py-3">
        {items.page > 1 && renderPageLink(items.page - 1, "Previous page")}
        {items.nextPage !== null && renderPageLink(items.nextPage, "Next page")}
        <CsvLink list="cases" filter={csvFilter} label="Cases as CSV" />
        <CsvLink list="requests" filter={csvFilter} label="Requests as CSV" />
      </div>
    </div>
  );
}
