// Shared by the customer's bill and the printed statement.
import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import { LEDGER_ENTRY_TYPES, type Bill, type BillItem } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { MoneyTable } from "./money-table";

interface ItemBadge {
  label: string;
  tone: BadgeTone;
}

/** One badge for each part of the open share. An amount is shown only if there are several parts. */
function listItemBadges(item: BillItem, { today, currency, status }: Bill): ItemBadge[] {
  if (status.kind === "on_hold") return [];
  if (item.openMinor === 0)
    return item.insurancePendingMinor > 0
      ? [{ label: "Waiting for insurance", tone: "plain" }]
      : [{ label: "Nothing left to pay", tone: "accent" }];
  const parts: (ItemBadge & { amountMinor: number })[] = [
    ...item.amountsDue.map(({ dueDate, amountMinor }) => {
      if (dueDate === null) return { amountMinor, label: "No due date", tone: "plain" as const };
      const date = formatShortDate(dueDate);
      return dueDate < today
        ? { amountMinor, label: `Overdue since ${date}`, tone: "caution" as const }
        : { amountMinor, label: `Due ${date}`, tone: "plain" as const };
    }),
    { amountMinor: item.planMinor, label: "On your plan", tone: "plain" },
    { amountMinor: item.disputedMinor, label: "In dispute", tone: "plain" },
  ];
  return parts
    .filter(({ amountMinor }) => amountMinor > 0)
    .map(({ amountMinor, label, tone }) => ({
      tone,
      label:
        amountMinor === item.openMinor ? label : `${label}: ${formatMoney(amountMinor, currency)}`,
    }));
}

function ChargeItem({ item, bill }: { item: BillItem; bill: Bill }): ReactNode {
  const deductions: [label: string, amountMinor: number][] = [
    ["Insurance paid", item.insurancePaidMinor],
    ["Insurance pending", item.insurancePendingMinor],
    ["Payments", item.paidMinor],
    ["Credits", item.adjustedMinor],
  ];
  const rows = [
    { label: LEDGER_ENTRY_TYPES[item.type].label, amountMinor: item.amountMinor },
    ...deductions
      .filter(([, amountMinor]) => amountMinor > 0)
      .map(([label, amountMinor]) => ({ label, amountMinor: -amountMinor })),
    {
      label: bill.status.kind === "on_hold" ? "On hold" : "Your share",
      amountMinor: item.openMinor,
    },
  ];
  return (
    <li className="grid break-inside-avoid gap-x-8 gap-y-2 py-4 first:pt-0 last:pb-0 @lg:grid-cols-2">
      <div className="min-w-0 space-y-1">
        <h3 className="font-semibold wrap-anywhere">
          <bdi>{item.description}</bdi>
        </h3>
        <p className="text-sm text-muted">
          {item.personName && (
            <>
              <bdi>{item.personName}</bdi> ·{" "}
            </>
          )}
          {formatShortDate(item.serviceDate)}
        </p>
        <p className="flex flex-wrap gap-1.5">
          {listItemBadges(item, bill).map(({ label, tone }) => (
            <Badge key={label} tone={tone}>
              {label}
            </Badge>
          ))}
        </p>
      </div>
      <dl className="space-y-1 text-sm">
        {rows.map(({ label, amountMinor }) => (
          <div key={label} className="flex justify-between gap-4 last:text-base last:font-semibold">
            <dt>{label}</dt>
            <dd className="tabular-nums">{formatMoney(amountMinor, bill.currency)}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

/** `path` is the page that accepts the `page` query parameter. */
export function BillItemization({ bill, path }: { bill: Bill; path: string }): ReactNode {
  const { items, page, pageCount } = bill;
  const renderPageLink = (targetPage: number, label: string): ReactNode => (
    <a href={`${path}?page=${targetPage}#charges`} className="link print:hidden">
      {label}
    </a>
  );
  return (
    <>
      <ul id="charges" className="@container scroll-mt-20 divide-y divide-line">
        {items.map((item) => (
          <ChargeItem key={item.id} item={item} bill={bill} />
        ))}
      </ul>
      {pageCount > 1 && (
        <nav aria-label="Pages of charges" className="flex flex-wrap justify-between gap-4">
          {page > 1 && renderPageLink(page - 1, "Previous")}
          <span className="text-muted">
            Page {page} of {pageCount}
          </span>
          {page < pageCount && renderPageLink(page + 1, "Next")}
        </nav>
      )}
    </>
  );
}

export function RecentPayments({ bill }: { bill: Bill }): ReactNode {
  const rows = bill.recentPayments.map(({ type, description, effectiveDate, amountMinor }) => ({
    label: <bdi>{description}</bdi>,
    detail: `${formatShortDate(effectiveDate)} · ${LEDGER_ENTRY_TYPES[type].label}`,
    amount: formatMoney(amountMinor, bill.currency),
  }));
  return <MoneyTable caption="Payments and credits, latest first" rows={rows} />;
}
