import {
  LEDGER_ENTRY_TYPES,
  PAYMENT_METHOD_LABELS,
  type LedgerEntry,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";

export function toLedgerRow(
  entry: LedgerEntry,
  currency: string,
): Record<"label" | "detail" | "amount", string> {
  const kind = entry.correctsId === null ? LEDGER_ENTRY_TYPES[entry.type].label : "Void";
  return {
    label: entry.description,
    detail: [
      formatShortDate(entry.effectiveDate),
      kind,
      entry.method && PAYMENT_METHOD_LABELS[entry.method],
    ]
      .filter(Boolean)
      .join(" · "),
    amount: formatMoney(entry.amountMinor, currency),
  };
}
