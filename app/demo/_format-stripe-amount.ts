import { fromStripeAmount } from "@/lib/features/payments";
import { formatMoney } from "@/lib/shared/money/money";

export function formatStripeAmount(amount: number, currency: string): string {
  return formatMoney(fromStripeAmount(amount, currency), currency.toUpperCase());
}
