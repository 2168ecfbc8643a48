import type { ReactNode } from "react";
import { QrCode } from "@/app/_components/qr-code";
import {
  formatDisputeInstructions,
  formatHolderName,
  getAccountPath,
  type AccountRecord,
  type Bill,
} from "@/lib/features/billing";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { BillFigures } from "./bill-figures";
import { BillItemization, RecentPayments } from "./bill-itemization";
import { BillNoticeText } from "./bill-notices";
import { MoneyTable } from "./money-table";

const SECTION_CLASS = "break-inside-avoid space-y-2";

/** The rows of charges that fit on one page beside the other sections. */
const MAX_SINGLE_PAGE_CHARGES = 5;

export interface StatementProps {
  account: AccountRecord;
  business: BusinessSettings;
  bill: Bill;
  /** The result of `getStatementLines`. */
  summary: [label: string, amount: string][];
  billingUrl: string;
  /** The bill link, for the QR code. */
  billLinkUrl: string;
  /** The holder's postal address. */
  addressLines?: string[];
  /** Replaces the full itemization and the latest payments with one line for each open charge. */
  isSinglePage?: boolean;
}

/** The newest open charges, and one line for the remainder of the customer's share. */
function OpenCharges({ bill: { items, state, currency } }: { bill: Bill }): ReactNode {
  const lines = items
    .filter(({ openMinor }) => openMinor > 0)
    .slice(0, MAX_SINGLE_PAGE_CHARGES)
    .map(({ serviceDate, description, personName, openMinor }) => ({
      label: [formatShortDate(serviceDate), personName, description].filter(Boolean).join(" · "),
      amountMinor: openMinor,
    }));
  const remainderMinor = state.payableMinor + state.disputedMinor - sumAmounts(lines);
  if (remainderMinor > 0) lines.push({ label: "Earlier charges", amountMinor: remainderMinor });
  const rows = lines.map(({ label, amountMinor }) => ({
    label: <span className="print:line-clamp-1">{label}</span>,
    amount: formatMoney(amountMinor, currency),
  }));
  return (
    <section className={SECTION_CLASS}>
      <h2>Left to pay on each charge</h2>
      <MoneyTable caption="Open charges" rows={rows} />
    </section>
  );
}

export function Statement({
  account,
  business,
  bill,
  summary,
  billingUrl,
  billLinkUrl,
  addressLines = [],
  isSinglePage = false,
}: StatementProps): ReactNode {
  const { today, headline, status } = bill;
  const lines = summary.map(([label, amount]) => ({ label, amount }));
  return (
    <article
      className={`card space-y-8 print:border-0 print:p-0 print:shadow-none ${isSinglePage ? "print:space-y-3 print:text-xs print:[&_:is(th,td)]:py-0.5 print:[&_h2]:text-sm" : "print:space-y-5 print:text-sm"}`}
    >
      <div className="flex flex-wrap justify-between gap-4">
        <p>
          <span className="block font-semibold">{formatHolderName(account)}</span>
          {addressLines.map((line) => (
            <span key={line} className="block">
              {line}
            </span>
          ))}
          Account {account.number}
        </p>
        <p className="sm:text-right">
          <span className="block font-semibold">{business.name}</span>
          {formatShortDate(today)}
        </p>
      </div>
      <section className={SECTION_CLASS}>
        <h2 className="text-xl">{headline.title}</h2>
        {headline.detail && <p>{headline.detail}</p>}
        <BillFigures bill={bill} />
        {bill.notices.map((notice) => (
          <BillNoticeText key={notice.reference} notice={notice} currency={bill.currency} />
        ))}
      </section>
      {bill.state.plan && status.kind !== "on_hold" && (
        <p>Your plan {bill.state.plan.reference} says when each payment is due.</p>
      )}
      {status.kind === "on_hold" ? (
        <p>This statement is for your records, and is not a request to pay.</p>
      ) : (
        <section className={SECTION_CLASS}>
          <h2>{bill.state.payableMinor > 0 ? "How to pay" : "Your bill online"}</h2>
          {bill.state.payableMinor > 0 && (
            <p className="whitespace-pre-line">{business.paymentInstructions}</p>
          )}
          <div className="flex flex-wrap items-center gap-x-4">
            <QrCode text={billLinkUrl} label="QR code that opens this bill" />
            <p className="font-medium">Scan with your phone&apos;s camera to open this bill.</p>
          </div>
          <p>
            To see this bill or set up a plan, sign in at <strong>{billingUrl}</strong> and enter
            the statement code{" "}
            <strong className="whitespace-nowrap">{account.formattedClaimCode}</strong>.
          </p>
        </section>
      )}
      <section className={SECTION_CLASS}>
        <h2>How to dispute</h2>
        <p>{formatDisputeInstructions(business, billingUrl)}</p>
      </section>
      {isSinglePage && <OpenCharges bill={bill} />}
      {!isSinglePage && bill.items.length > 0 && (
        <section className="space-y-2">
          <h2>Visits and charges</h2>
          <BillItemization bill={bill} path={`${getAccountPath(account.id)}/statement`} />
        </section>
      )}
      {!isSinglePage && bill.recentPayments.length > 0 && (
        <section className={SECTION_CLASS}>
          <h2>Latest payments and credits</h2>
          <RecentPayments bill={bill} />
        </section>
      )}
      <section className={SECTION_CLASS}>
        <h2>Summary</h2>
        <MoneyTable caption="Summary" rows={lines.slice(0, -1)} total={lines.at(-1)} />
      </section>
    </article>
  );
}
