import { parseListQuery } from "@/app/_components/staff/list-query";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { formatChannel } from "@/app/staff/accounts/_format-channel";
import { formatHolderName, getAccountPath } from "@/lib/features/billing";
import { listPaymentPlanRows, PaymentPlanFilter, selectPaymentPlans } from "@/lib/features/reports";
import { CappedPageNumber } from "@/lib/platform/db/pagination";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { LIST_PATHS } from "../_labels";
import { renderListScreen } from "../_list-screen";

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const { now } = context;
  const { timeZone, currency } = business;
  const { filter, notice } = parseListQuery(PaymentPlanFilter, query);
  const pageNumber = CappedPageNumber.parse(query.page);
  return renderListScreen({
    ...{ filter, notice },
    page: await listPaymentPlanRows(context, selectPaymentPlans(filter, timeZone), pageNumber),
    title: "Payment plans",
    path: LIST_PATHS.plans,
    csv: { list: "agreements" },
    getRowHref: ({ accountId }) => getAccountPath(accountId),
    columns: [
      { label: "Account", render: ({ account }) => <bdi>{formatHolderName(account)}</bdi> },
      {
        label: "Agreed",
        render: ({ createdAt }) => formatListDateTime(createdAt.getTime(), now, timeZone),
      },
      { label: "Reference", isSecondary: true, render: ({ reference }) => reference },
      { label: "Status", isSecondary: true, render: ({ status }) => formatKeyAsLabel(status) },
      { label: "Channel", isSecondary: true, render: ({ channel }) => formatChannel(channel) },
      {
        label: "Total",
        isNumeric: true,
        render: ({ totalMinor }) => formatMoney(totalMinor, currency),
      },
    ],
  });
});
