import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import { getAccountPath } from "@/lib/features/billing";
import type { StripeComparison, StripeDifference } from "@/lib/features/payments";
import { formatMoney } from "@/lib/shared/money/money";
import { formatCount } from "@/lib/shared/text/format-count";
import { ReportSection } from "./_report-parts";

const TYPE_LABELS = {
  payment_intent: "Payment",
  refund: "Refund",
  dispute: "Chargeback",
} satisfies Record<StripeDifference["type"], string>;

const REASON_LABELS = {
  no_record: "at Stripe, with no record here",
  not_posted: "at Stripe, not yet on the account",
  not_at_stripe: "on the account, but Stripe shows no money moved",
  amount_mismatch: "with a different amount at Stripe",
  other_day: "on both sides, but on different days",
} satisfies Record<StripeDifference["reason"], string>;

const COLUMNS: TableColumn<StripeDifference>[] = [
  { label: "Account", render: ({ account }) => account?.name ?? "None" },
  {
    label: "Difference",
    render: ({ type, reason, stripeId }) => (
      <>
        {TYPE_LABELS[type]} {REASON_LABELS[reason]}
        <span className="block text-xs break-all text-muted">{stripeId}</span>
      </>
    ),
  },
  { label: "Stripe", isNumeric: true, render: (row) => formatMoney(row.stripeMinor, row.currency) },
  { label: "Here", isNumeric: true, render: (row) => formatMoney(row.ledgerMinor, row.currency) },
];

interface Props {
  comparison: StripeComparison;
  ledgerMinor: number;
  currency: string;
}

function ComparisonResult({ comparison, ledgerMinor, currency }: Props): ReactNode {
  if (comparison.status === "not_connected")
    return <p className="text-sm">Stripe is not connected, so nothing was compared.</p>;
  if (comparison.status === "unavailable") {
    return (
      <Notice tone="caution">
        <p>Not compared. {comparison.cause} Reload this page to try again.</p>
      </Notice>
    );
  }
  const { stripeMinor, differences } = comparison;
  const totals = `Stripe shows ${formatMoney(stripeMinor, currency)} and this report ${formatMoney(ledgerMinor, currency)}.`;
  if (differences.length === 0) {
    return (
      <Notice>
        <p>
          <strong className="font-semibold">Matches Stripe.</strong> {totals}
        </p>
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="caution">
        <p>
          <strong className="font-semibold">
            {formatCount(differences.length, "difference")}.
          </strong>{" "}
          {totals}
        </p>
      </Notice>
      <RecordTable
        label="Differences from Stripe"
        columns={COLUMNS}
        rows={differences}
        getRowKey={({ paymentId }) => paymentId}
        getRowHref={({ account }) => (account ? getAccountPath(account.id) : undefined)}
      />
    </>
  );
}

export function StripeComparisonSection(props: Props): ReactNode {
  return (
    <ReportSection
      title="Compared with Stripe"
      note="Each payment, refund and chargeback of the day."
    >
      <ComparisonResult {...props} />
    </ReportSection>
  );
}
