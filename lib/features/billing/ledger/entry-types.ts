import type { EntryType, PaymentMethod } from "@/lib/platform/db/generated/enums";

export type { EntryType };

export const LEDGER_ENTRY_TYPES = {
  charge: { label: "Charge", sign: 1 },
  fee: { label: "Fee", sign: 1 },
  interest: { label: "Interest", sign: 1 },
  refund: { label: "Refund", sign: 1 },
  payment: { label: "Payment", sign: -1 },
  insurance: { label: "Insurance", sign: -1 },
  credit: { label: "Credit", sign: -1 },
  write_off: { label: "Write-off", sign: -1 },
} satisfies Record<EntryType, { label: string; sign: 1 | -1 }>;

export const PAYMENT_METHOD_LABELS = {
  cash: "Cash",
  check: "Check",
  terminal: "Card terminal",
  online: "Online",
  other: "Other",
} satisfies Record<PaymentMethod, string>;

/** Whether an entry of `type` has a `Charge` row, and payments are applied to it. */
export function isChargeType(type: EntryType): boolean {
  return type === "charge" || type === "fee" || type === "interest";
}
