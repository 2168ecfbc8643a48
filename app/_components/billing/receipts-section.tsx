import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { getPaymentPath, type Payment } from "@/lib/features/payments";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { MoneyTable } from "./money-table";
import { isCardCharge } from "./payment-display";

export function ReceiptsSection({
  payments,
  business: { currency, timeZone },
}: {
  payments: Payment[];
  business: BusinessSettings;
}): ReactNode {
  const rows = payments
    .filter(
      (payment) => isCardCharge(payment) && payment.state === "moved" && payment.amountMinor > 0,
    )
    .map(({ id, createdAt, amountMinor }) => ({
      label: (
        <a href={getPaymentPath(id)} className="link">
          {formatDate(getLocalDate(createdAt.getTime(), timeZone))}
        </a>
      ),
      amount: formatMoney(amountMinor, currency),
    }));
  return (
    rows.length > 0 && (
      <Section title="Receipts">
        <MoneyTable caption="Card payments, latest first" rows={rows} />
      </Section>
    )
  );
}
