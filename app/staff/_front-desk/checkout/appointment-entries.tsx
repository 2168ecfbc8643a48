import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { RowLink } from "@/app/staff/accounts/[id]/_row-link";
import {
  formatHolderName,
  getAccountPath,
  getReceiptPath,
  LEDGER_ENTRY_TYPES,
  type CounterEntry,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";

interface Props {
  entries: CounterEntry[];
  currency: string;
}

/** An appointment's charges, fees and checkout payments, each with its account and receipt. */
export function AppointmentEntries({ entries, currency }: Props): ReactNode {
  const rows = entries.map(({ id, type, description, account, correction, ...entry }) => ({
    label: correction ? (
      <>
        <s>
          <bdi>{description}</bdi>
        </s>{" "}
        <Badge>Voided</Badge>
      </>
    ) : (
      <bdi>{description}</bdi>
    ),
    detail: (
      <>
        {LEDGER_ENTRY_TYPES[type].label} ·{" "}
        <a href={getAccountPath(entry.accountId)} className="link">
          <bdi>{formatHolderName(account)}</bdi>, {account.number}
        </a>
        {type !== "fee" && (
          <>
            {" · "}
            <RowLink href={getReceiptPath(id)} label="Receipt" rowLabel={description} />
          </>
        )}
      </>
    ),
    amount: formatMoney(entry.amountMinor, currency),
  }));
  return <MoneyTable caption="Charges and payments" rows={rows} />;
}
