import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { withFilters } from "@/app/_components/staff/list-controls";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import {
  formatHolderName,
  getAccountPath,
  sumAgingBucket,
  type AccountFilter,
  type AccountSort,
  type AccountSortKey,
  type AccountWorklistRow,
} from "@/lib/features/billing";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { HoldBadges } from "./_account-badges";
import { ACCOUNT_FLAG_LABELS, ACCOUNTS_PATH, AGING_LABELS } from "./_account-labels";

type Column = TableColumn<AccountWorklistRow>;

interface Props {
  rows: AccountWorklistRow[];
  query: AccountFilter & AccountSort;
  business: BusinessSettings;
  today: string;
}

function buildSortLink(query: Props["query"], sort: AccountSortKey): Column["sort"] {
  const isCurrent = query.sort === sort;
  const isDescendingNext = isCurrent ? query.order === "asc" : sort !== "name" && sort !== "number";
  const direction = query.order === "asc" ? "ascending" : "descending";
  return {
    href: withFilters(ACCOUNTS_PATH, query, { sort, order: isDescendingNext ? "desc" : "asc" }),
    direction: isCurrent ? direction : undefined,
  };
}

export function AccountTable({ rows, query, business, today }: Props): ReactNode {
  const buildAmountColumn = (
    label: string,
    getAmountMinor: (row: AccountWorklistRow) => number,
    sort?: AccountSortKey,
    className?: string,
  ): Column => ({
    label,
    isNumeric: true,
    sort: sort && buildSortLink(query, sort),
    render: (row) =>
      getAmountMinor(row) === 0 ? (
        <span className="text-muted">–</span>
      ) : (
        <span className={className}>{formatMoney(getAmountMinor(row), business.currency)}</span>
      ),
  });
  const { aging } = query;
  // A filter on an amount adds its column, so the rows add up to the dashboard's figure.
  const filterColumns = [
    aging &&
      buildAmountColumn(AGING_LABELS[aging], ({ state }) =>
        sumAgingBucket(state.amountsDue, aging, today),
      ),
    query.notDue &&
      buildAmountColumn(
        ACCOUNT_FLAG_LABELS.notDue,
        ({ state }) => state.outsidePlanMinor - state.overdueMinor,
      ),
    query.disputed &&
      buildAmountColumn(ACCOUNT_FLAG_LABELS.disputed, ({ state }) => state.disputedMinor),
    query.credit && buildAmountColumn("Credit", ({ state }) => state.creditMinor),
  ].filter((column) => column !== undefined);
  const columns: Column[] = [
    {
      label: "Name",
      sort: buildSortLink(query, "name"),
      render: (row) => <bdi>{formatHolderName(row)}</bdi>,
    },
    {
      label: "Number",
      isSecondary: query.sort !== "number",
      sort: buildSortLink(query, "number"),
      render: ({ number }) => (
        <span className="whitespace-nowrap text-muted tabular-nums">{number}</span>
      ),
    },
    ...filterColumns,
    buildAmountColumn(
      `${formatKeyAsLabel(business.customerNoun)}’s share`,
      (row) => row.shareMinor,
      "share",
    ),
    buildAmountColumn("Overdue", ({ state }) => state.overdueMinor, "overdue", "text-danger"),
    {
      label: "Days overdue",
      isNumeric: true,
      sort: buildSortLink(query, "days"),
      render: ({ overdueDays }) => overdueDays || <span className="text-muted">–</span>,
    },
    buildAmountColumn("Pending insurance", ({ state }) => state.insurancePendingMinor, "insurance"),
    buildAmountColumn("Left on plan", ({ state }) => state.plan?.remainingMinor ?? 0, "plan"),
    {
      label: "Status",
      render: (row) => (
        <span className="flex gap-1 *:py-0 *:text-xs/5 md:flex-wrap">
          <HoldBadges account={row} />
          {row.email === null && <Badge>No email</Badge>}
          {row.state.creditMinor > 0 && (
            <Badge tone="accent">
              {formatMoney(row.state.creditMinor, business.currency)} credit
            </Badge>
          )}
        </span>
      ),
    },
  ];
  return (
    <RecordTable
      label="List of accounts"
      columns={columns}
      rows={rows}
      getRowKey={({ id }) => id}
      getRowHref={({ id }) => getAccountPath(id)}
    />
  );
}
