import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import { getAccountPath } from "@/lib/features/billing";
import type { TakingsEntry } from "@/lib/features/reports";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { formatReportTime, getClosePath, type ReportView } from "./_report-parts";
import { TAKINGS_METHOD_LABELS } from "./_takings-groups";

const KIND_LABELS = { refund: "Refund", chargeback: "Chargeback", void: "Void" };

interface Props {
  label: string;
  entries: TakingsEntry[];
  view: ReportView;
  totalMinor?: number;
}

export function EntryTable({ label, entries, view, totalMinor }: Props): ReactNode {
  const hasTotal = totalMinor !== undefined;
  const columns: TableColumn<TakingsEntry>[] = [
    {
      label: "Account",
      render: ({ account }) => account.name,
      footer: hasTotal ? "Net" : undefined,
    },
    {
      label: "Entry",
      render: ({ kind, description, date }) => (
        <>
          {kind !== "payment" && <Badge tone="caution">{KIND_LABELS[kind]}</Badge>} {description}{" "}
          {date !== view.date && (
            <a href={getClosePath(date)} className="link whitespace-nowrap">
              For {formatShortDate(date)}
            </a>
          )}
        </>
      ),
    },
    { label: "Method", isSecondary: true, render: ({ method }) => TAKINGS_METHOD_LABELS[method] },
    {
      label: "Recorded",
      isSecondary: true,
      render: ({ recordedAt }) => formatReportTime(recordedAt, view),
    },
    {
      label: "By",
      isSecondary: true,
      render: ({ recordedBy, paymentId }) =>
        paymentId ? "Stripe" : (recordedBy?.name ?? "Not recorded"),
    },
    {
      label: "Amount",
      isNumeric: true,
      render: ({ amountMinor }) => formatMoney(amountMinor, view.currency),
      footer: hasTotal ? formatMoney(totalMinor, view.currency) : undefined,
    },
  ];
  return (
    <RecordTable
      label={label}
      columns={columns}
      rows={entries}
      getRowKey={({ id }) => id}
      getRowHref={({ account }) => getAccountPath(account.id)}
    />
  );
}
