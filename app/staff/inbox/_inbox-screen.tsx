import type { ReactNode } from "react";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import { renderRestoreNotice } from "@/app/staff/outreach/_restore-notice";
import {
  findInboxItem,
  InboxFilter,
  listAssignees,
  listInboxItems,
  type InboxItem,
} from "@/lib/features/inbox";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { InboxKeys } from "./_inbox-keys";
import { InboxFilters, InboxList } from "./_inbox-list";
import { INBOX_PATH, withInboxFilter } from "./_paths";
import { RecordHeader } from "./_record-header";

/** The values of a form's `next` field. */
export interface ReturnPaths {
  /** This item, with the list's filter. */
  current: string;
  /** The next item in the list, or else the previous one, or else the list. */
  afterClose: string;
}

interface InboxRecord {
  id: string;
  title: string;
  render: (returnPaths: ReturnPaths) => ReactNode;
}

const KEY_HINTS = [
  ["J", "Next"],
  ["K", "Previous"],
  ["A", "Assign to me"],
  ["C", "Close"],
];

function KeyHints(): ReactNode {
  return (
    <p className="hidden justify-between border-t border-line px-4 py-2 text-xs text-muted lg:flex noscript:hidden">
      {KEY_HINTS.map(([key, label]) => (
        <span key={key}>
          <kbd className="rounded border border-line bg-paper px-1 font-sans">{key}</kbd> {label}
        </span>
      ))}
    </p>
  );
}

function ClosedNotice({ item, href }: { item: InboxItem; href: string }): ReactNode {
  return (
    <p role="status" className="border-b border-line bg-accent-soft px-4 py-2">
      Closed for <bdi>{item.name}</bdi>: {item.step}.{" "}
      <a href={href} className="link whitespace-nowrap">
        View it
      </a>
    </p>
  );
}

/** Renders the list, with `record` beside it. Below `lg` it shows one or the other. */
export async function renderInboxScreen(
  call: PageContext<"staff">,
  record?: InboxRecord,
): Promise<Screen> {
  const { context, query, business } = call;
  const filter = InboxFilter.parse(query);
  const [items, item, closedItem, staff] = await Promise.all([
    listInboxItems(context, filter),
    record && findInboxItem(context, record.id),
    query.closed ? findInboxItem(context, query.closed) : null,
    record ? listAssignees(context) : [],
  ]);
  if (item === null) return notFoundScreen;
  // For an item that is not listed, `index` is -1, and so the next item is the first.
  const index = items.rows.findIndex(({ id }) => id === item?.id);
  const [previous, next] = [items.rows[index - 1], items.rows[index + 1]];
  const getPath = ({ path }: InboxItem): string => withInboxFilter(path, filter);
  const Heading = record ? "p" : "h1";
  const listTitle = filter.kind === "request" ? "Requests" : "Inbox";
  const restoreNotice = renderRestoreNotice(call);

  return {
    title: record?.title ?? listTitle,
    isFullBleed: true,
    isLive: true,
    notice: (
      <>
        {restoreNotice && <div className="border-b border-line p-3">{restoreNotice}</div>}
        {closedItem?.closedAt && <ClosedNotice item={closedItem} href={getPath(closedItem)} />}
      </>
    ),
    content: (
      <div className="flex min-h-0 flex-1 text-sm">
        <InboxKeys
          currentId={item?.id}
          nextPath={next && getPath(next)}
          previousPath={previous && getPath(previous)}
        />
        <div
          className={`min-w-0 flex-1 flex-col border-line bg-white lg:flex lg:w-80 lg:flex-none lg:border-r xl:w-88 print:hidden ${item ? "hidden" : "flex"}`}
        >
          <div className="space-y-2 border-b border-line p-4 pb-3">
            <Heading className="text-xl font-semibold tracking-tight">{listTitle}</Heading>
            <InboxFilters filter={filter} />
          </div>
          <InboxList items={items} filter={filter} currentId={item?.id} now={context.now} />
          <KeyHints />
        </div>
        {record && item ? (
          <div
            key={item.id}
            className="@container/record relative min-w-0 flex-1 space-y-4 p-4 lg:overflow-y-auto lg:px-5"
          >
            <a
              href={withInboxFilter(INBOX_PATH, filter)}
              className="link inline-block py-1 lg:hidden"
            >
              Back to the inbox
            </a>
            <RecordHeader
              title={record.title}
              item={item}
              openedText={formatListDateTime(
                item.openedAt.getTime(),
                context.now,
                business.timeZone,
              )}
              staff={staff}
              userId={context.actor.id}
              returnPath={getPath(item)}
            />
            {record.render({
              current: getPath(item),
              afterClose: withInboxFilter((next ?? previous)?.path ?? INBOX_PATH, filter, {
                closed: item.id,
              }),
            })}
          </div>
        ) : (
          <p className="m-auto hidden text-muted lg:block">
            {next
              ? "Choose an item to open it here. The most urgent is first."
              : "Nothing to show."}
          </p>
        )}
      </div>
    ),
  };
}
