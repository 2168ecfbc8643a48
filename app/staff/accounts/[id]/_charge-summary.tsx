import type { ReactNode } from "react";
import { MoneyTable } from "@/app/_components/billing/money-table";
import type { AccountOverview } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";

interface Props {
  charge: AccountOverview["charges"]["rows"][number];
  currency: string;
  customerNoun: string;
}

export function ChargeSummary({ charge, currency, customerNoun }: Props): ReactNode {
  const deductions = [
    ["Paid by insurance", charge.insurancePaidMinor],
    ["Expected from insurance", charge.insurancePendingMinor],
    [`Paid by the ${customerNoun}`, charge.paidMinor],
    ["Credited or written off", charge.adjustedMinor],
  ] as const;
  const rows = [
    {
      label: <bdi>{charge.description}</bdi>,
      detail: formatShortDate(charge.serviceDate),
      amount: formatMoney(charge.amountMinor, currency),
    },
    ...deductions
      .filter(([, amountMinor]) => amountMinor > 0)
      .map(([label, amountMinor]) => ({ label, amount: formatMoney(-amountMinor, currency) })),
  ];
  const total = {
    label: `The ${customerNoun} owes now`,
    amount: formatMoney(charge.openMinor, currency),
  };
  return <MoneyTable caption="The charge" rows={rows} total={total} />;
}
