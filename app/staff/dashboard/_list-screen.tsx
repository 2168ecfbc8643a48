import type { ReactNode } from "react";
import { EmptyState } from "@/app/_components/empty-state";
import type { Screen } from "@/app/_components/screen";
import { CsvLink } from "@/app/_components/staff/csv-link";
import { withFilters } from "@/app/_components/staff/list-controls";
import { CappedPagination } from "@/app/_components/staff/list-query";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import type { ExportListName } from "@/lib/features/reports";
import type { Page } from "@/lib/platform/db/pagination";
import { FilterForm, type FilterSelect } from "./_filter-form";
import { DASHBOARD_PATH } from "./_labels";

interface ListOptions<Row> {
  title: string;
  lead?: string;
  path: string;
  notice: ReactNode;
  filter: NodeJS.Dict<string>;
  hasDates?: boolean;
  selects?: FilterSelect[];
  /** `filter` defaults to the page's. */
  csv: { list: ExportListName; filter?: NodeJS.Dict<string> };
  page: Page<Row>;
  columns: TableColumn<Row>[];
  getRowHref: (row: Row) => string;
}

/** A list that a figure of the dashboard opens. */
export function renderListScreen<Row extends { id: string }>(options: ListOptions<Row>): Screen {
  const { title, lead, path, notice, filter, hasDates, selects, csv, page } = options;
  const { from, to, provider } = filter;
  return {
    ...{ title, lead, notice },
    width: "full",
    back: { href: withFilters(DASHBOARD_PATH, { from, to, provider }, {}), label: "Dashboard" },
    actions: <CsvLink filter={filter} {...csv} />,
    content: (
      <>
        <FilterForm path={path} values={filter} hasDates={hasDates} selects={selects} />
        {page.rows.length === 0 ? (
          <EmptyState title="Nothing matches these filters">Change them to see more.</EmptyState>
        ) : (
          <RecordTable
            label={`List of ${title.toLowerCase()}`}
            columns={options.columns}
            rows={page.rows}
            getRowKey={({ id }) => id}
            getRowHref={options.getRowHref}
          />
        )}
        <CappedPagination path={path} query={filter} page={page} />
      </>
    ),
  };
}
