import { parseListQuery } from "@/app/_components/staff/list-query";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  formatHolderName,
  getAccountPath,
  LEDGER_ENTRY_TYPES,
  PAYMENT_METHOD_LABELS,
} from "@/lib/features/billing";
import { LedgerFilter, listLedgerRows, selectLedgerEntries } from "@/lib/features/reports";
import { CappedPageNumber } from "@/lib/platform/db/pagination";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { LIST_PATHS } from "../_labels";
import { renderListScreen } from "../_list-screen";

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const { filter, notice } = parseListQuery(LedgerFilter, query);
  const collectedFilter = { ...filter, payer: filter.payer ?? "any" };
  const pageNumber = CappedPageNumber.parse(query.page);
  const payers = { customer: `${formatKeyAsLabel(business.customerNoun)}s`, insurer: "Insurers" };
  return renderListScreen({
    notice,
    filter: { ...filter, payer: filter.payer === "any" ? undefined : filter.payer },
    page: await listLedgerRows(context, selectLedgerEntries(collectedFilter), pageNumber),
    title: "Payments",
    lead: "Refunds and voids are negative.",
    path: LIST_PATHS.payments,
    csv: { list: "ledger", filter: collectedFilter },
    selects: [{ name: "payer", label: "Paid by", anyLabel: "Anyone", options: payers }],
    getRowHref: ({ accountId }) => getAccountPath(accountId),
    columns: [
      { label: "Account", render: ({ account }) => <bdi>{formatHolderName(account)}</bdi> },
      { label: "Date", render: ({ effectiveDate }) => formatShortDate(effectiveDate) },
      {
        label: "Type",
        isSecondary: true,
        render: ({ type, correctsId }) => (correctsId ? "Void" : LEDGER_ENTRY_TYPES[type].label),
      },
      {
        label: "Method",
        isSecondary: true,
        render: ({ method }) => method && PAYMENT_METHOD_LABELS[method],
      },
      { label: "Description", isSecondary: true, render: ({ description }) => description },
      {
        label: "Amount",
        isNumeric: true,
        render: ({ amountMinor }) => formatMoney(0 - amountMinor, business.currency),
      },
    ],
  });
});
