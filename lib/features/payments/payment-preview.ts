import {
  formatAccountName,
  getAccountState,
  type AccountWithSettings,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { calculatePlanPartMinor } from "./payment-amounts";

type PaymentPreview = Record<"account" | "pay_to" | "amount" | "balance_afterwards", string> &
  Partial<Record<"toward_plan" | "toward_other_charges", string>>;

/** The preview of paying `amountMinor`. The bill page renders it, and the `pay` tool freezes it. */
export function buildPaymentPreview(
  { account, business }: AccountWithSettings,
  amountMinor: number,
  today: string,
): PaymentPreview {
  const formatAmount = (valueMinor: number): string => formatMoney(valueMinor, business.currency);
  const state = getAccountState(account, today);
  const planMinor = calculatePlanPartMinor(amountMinor, state, today, business.currency);
  return {
    account: formatAccountName(account),
    pay_to: business.name,
    amount: formatAmount(amountMinor),
    ...(state.plan &&
      planMinor < amountMinor && {
        toward_plan: formatAmount(planMinor),
        toward_other_charges: formatAmount(amountMinor - planMinor),
      }),
    balance_afterwards: formatAmount(state.payableMinor + state.disputedMinor - amountMinor),
  };
}
