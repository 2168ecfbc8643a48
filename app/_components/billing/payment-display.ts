import type { Payment } from "@/lib/features/payments";

const PAYMENT_KIND_LABELS = {
  checkout: "Online payment",
  autopay: "Automatic payment",
  refund: "Refund",
  dispute: "Taken back by the bank",
} satisfies Record<Payment["kind"], string>;

export function getPaymentLabel({ kind, amountMinor }: Payment): string {
  return amountMinor === 0 ? "Saving a card" : PAYMENT_KIND_LABELS[kind];
}

export function isCardCharge({ kind }: Payment): boolean {
  return kind === "checkout" || kind === "autopay";
}

export function isPaymentPending({ state }: Payment): boolean {
  return state !== "moved" && state !== "failed";
}

/** A short form of `id`, which the staff account page also shows. */
export function formatPaymentReference({ id }: Payment): string {
  return id.slice(-8).toUpperCase();
}
