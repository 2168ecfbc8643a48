import { parseListQuery } from "@/app/_components/staff/list-query";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { formatChannel } from "@/app/staff/accounts/_format-channel";
import { getStaffCasePath } from "@/lib/features/cases";
import {
  CaseReportFilter,
  listCaseRows,
  NO_EXECUTION_CHANNEL,
  selectCases,
} from "@/lib/features/reports";
import { CappedPageNumber } from "@/lib/platform/db/pagination";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { CASE_AGE_LABELS, LIST_PATHS } from "../_labels";
import { renderListScreen } from "../_list-screen";

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const { now } = context;
  const { filter, notice } = parseListQuery(CaseReportFilter, query);
  return renderListScreen({
    ...{ filter, notice },
    page: await listCaseRows(context, selectCases(filter, now), CappedPageNumber.parse(query.page)),
    title: "Open cases",
    path: LIST_PATHS.cases,
    csv: { list: "cases", filter: { ...filter, state: "open" } },
    hasDates: false,
    selects: [{ name: "age", label: "Age", anyLabel: "Any age", options: CASE_AGE_LABELS }],
    getRowHref: ({ id }) => getStaffCasePath(id),
    columns: [
      { label: "Case", render: ({ title }) => title },
      {
        label: formatKeyAsLabel(business.customerNoun),
        render: ({ customerName }) => <bdi>{customerName}</bdi>,
      },
      {
        label: "Opened",
        render: ({ openedAt }) => formatListDateTime(openedAt.getTime(), now, business.timeZone),
      },
      { label: "Reference", isSecondary: true, render: ({ reference }) => reference },
      {
        label: "Channel",
        isSecondary: true,
        render: ({ execution }) => formatChannel(execution?.channel ?? NO_EXECUTION_CHANNEL),
      },
    ],
  });
});
