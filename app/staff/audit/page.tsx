import { EmptyState } from "@/app/_components/empty-state";
import { Notice } from "@/app/_components/notice";
import { withFilters } from "@/app/_components/staff/list-controls";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  AuditFilter,
  EventCursor,
  listAuditActors,
  listAuditLog,
  type DescribedEvent,
} from "@/lib/features/reports";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { CursorPagination } from "../_activity/cursor-pagination";
import { RecordLink } from "../_activity/record-link";
import { AuditFilterForm } from "./_filter-form";

const PATH = "/staff/audit";

export default defineStaffPage({ access: "owner" }, async ({ context, business, query }) => {
  const parsed = AuditFilter.safeParse(query);
  const filter: Partial<AuditFilter> = parsed.data ?? {};
  const { events, nextCursor } = await listAuditLog(
    context,
    filter,
    EventCursor.parse(query.before),
  );
  const actors = await listAuditActors(context);
  // A name in the table can select an actor who is not staff.
  if (filter.actor && !actors.some(({ key }) => key === filter.actor))
    actors.push({ key: filter.actor, name: events[0]?.actorName ?? "The selected person" });

  const columns: TableColumn<DescribedEvent>[] = [
    {
      label: "When",
      render: ({ at }) => (
        <span className="font-normal text-muted md:whitespace-nowrap">
          {formatListDateTime(at.getTime(), context.now, business.timeZone)}
        </span>
      ),
    },
    {
      label: "What",
      render: ({ title, details }) => (
        <div className="max-w-xl min-w-48 wrap-anywhere">
          <p className="font-medium">{title}</p>
          <p className="text-muted">{details.join(" · ")}</p>
        </div>
      ),
    },
    {
      label: "Record",
      render: ({ record, subjectName }) => (
        <div className="min-w-40 wrap-anywhere">
          {record ? <RecordLink record={record} /> : subjectName}
        </div>
      ),
    },
    {
      label: "Who",
      render: ({ actor, actorName }) => (
        <a
          href={withFilters(PATH, filter, { actor: actor ?? undefined })}
          className="block min-w-28 py-0.5 wrap-anywhere hover:underline"
        >
          <bdi>{actorName}</bdi>
        </a>
      ),
    },
  ];
  return {
    title: "Audit log",
    lead: "Who changed what, latest first. Entries cannot be edited or removed.",
    width: "full",
    notice: parsed.error && (
      <Notice>
        <p>The filters were not applied. {parsed.error.issues[0]?.message}</p>
      </Notice>
    ),
    actions: (
      <a
        href={withFilters("/api/staff/export/audit", filter, {})}
        download
        className="button-plain"
      >
        Download as CSV
      </a>
    ),
    content: (
      <>
        <AuditFilterForm action={PATH} filter={filter} actors={actors} />
        {events.length === 0 ? (
          <EmptyState title="No entries">
            Changes are listed here as they are made. Try other dates or fewer filters.
          </EmptyState>
        ) : (
          <RecordTable
            label="Audit entries"
            columns={columns}
            rows={events}
            getRowKey={({ id }) => id}
          />
        )}
        <CursorPagination
          label="Pages"
          path={PATH}
          name="before"
          query={query}
          nextCursor={nextCursor}
        />
      </>
    ),
  };
});
