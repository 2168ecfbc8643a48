import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import { Pagination } from "@/app/_components/staff/list-controls";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import {
  DAY_APPROVAL_STATUSES,
  type DayApproval,
  type DayApprovals,
  type DayApprovalStatus,
} from "@/lib/features/reports";
import { getApprovalPath } from "../_front-desk/paths";
import { formatChannel } from "../accounts/_format-channel";
import { CLOSE_PATH, formatReportTime, ReportSection, type ReportView } from "./_report-parts";

const STATUS_BADGES = {
  unknown: { label: "Still unknown", tone: "danger" },
  waiting: { label: "Waiting at Stripe", tone: "caution" },
  failed: { label: "Failed", tone: "plain" },
  confirmed: { label: "Confirmed", tone: "accent" },
} satisfies Record<DayApprovalStatus, { label: string; tone: BadgeTone }>;

function ApprovalOutcome({ status, openCase }: DayApproval): ReactNode {
  const { label, tone } = STATUS_BADGES[status];
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Badge tone={tone}>{label}</Badge>
      {openCase ? (
        <a href={`/staff/cases/${openCase.id}`} className="link py-0.5">
          {openCase.reference}, {openCase.ownerName ?? "no owner yet"}
        </a>
      ) : (
        status === "unknown" && <span className="text-muted">Being sent</span>
      )}
    </span>
  );
}

function ApprovalTable({
  label,
  rows,
  view,
}: {
  label: string;
  rows: DayApproval[];
  view: ReportView;
}): ReactNode {
  const columns: TableColumn<DayApproval>[] = [
    { label: "Approval", render: ({ title }) => title },
    { label: view.customerLabel, render: ({ customerName }) => customerName ?? "Not identified" },
    {
      label: "Time",
      isSecondary: true,
      render: ({ createdAt }) => formatReportTime(createdAt, view),
    },
    { label: "Channel", isSecondary: true, render: ({ channel }) => formatChannel(channel) },
    { label: "Outcome", render: (approval) => <ApprovalOutcome {...approval} /> },
  ];
  return (
    <RecordTable
      label={label}
      columns={columns}
      rows={rows}
      getRowKey={({ id }) => id}
      getRowHref={({ id }) => getApprovalPath(id)}
    />
  );
}

export function ApprovalSections({
  approvals,
  view,
}: {
  approvals: DayApprovals;
  view: ReportView;
}): ReactNode {
  const { counts, page, earlierUnknown, hasMoreEarlierUnknown } = approvals;
  const summary = DAY_APPROVAL_STATUSES.filter((status) => counts[status] > 0)
    .map((status) => `${STATUS_BADGES[status].label}: ${counts[status].toLocaleString("en-US")}`)
    .join(" · ");
  return (
    <>
      <ReportSection title="Approvals" note={summary || "Nothing was approved on this day."}>
        {page.rows.length > 0 && (
          <ApprovalTable label="The day’s approvals" rows={page.rows} view={view} />
        )}
        <Pagination path={CLOSE_PATH} query={{ date: view.date }} page={page} />
      </ReportSection>
      {earlierUnknown.length > 0 && (
        <ReportSection
          title="Still unknown from earlier days"
          note={
            hasMoreEarlierUnknown && (
              <>
                The {earlierUnknown.length} most urgent. The rest are in the{" "}
                <a href="/staff/inbox" className="link">
                  inbox
                </a>
                .
              </>
            )
          }
        >
          <ApprovalTable label="Earlier unknown approvals" rows={earlierUnknown} view={view} />
        </ReportSection>
      )}
    </>
  );
}
