// Which amounts a customer is asked for and may pay by card, and what each of them pays.
import {
  getMinimumChargeMinor,
  getPayByDate,
  sumInstallmentsDueBy,
  type AccountState,
  type AllocationSummary,
  type InstallmentProgress,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { findNextChargeableInstallment } from "./autopay/autopay-step";

interface PayableItem {
  amountMinor: number;
  dueDate: string | null;
  isInstallment: boolean;
  /** Also true within the grace period that follows a hold. */
  isDueNow: boolean;
}

type PayableTotals = Pick<AllocationSummary, "payableMinor" | "disputedMinor">;

/** The next pay-by date on which at least the card minimum is due, and all that is due by it. */
export function findNextPlanPayment(
  installments: InstallmentProgress[],
  currency: string,
): { dueDate: string; amountMinor: number } | null {
  const next = findNextChargeableInstallment(installments, currency);
  const installment = installments.find(({ dueDate }) => dueDate === next?.dueDate);
  if (!installment) return null;
  const dueDate = getPayByDate(installment);
  return { dueDate, amountMinor: sumInstallmentsDueBy(installments, dueDate) };
}

/** Missed and due installments first, since they can break the plan, and then by due date. */
function listPayableItems({ plan, amountsDue }: AccountState, today: string): PayableItem[] {
  const installments = (plan?.installments ?? []).map((installment) => {
    const { remainingMinor, state, graceEndsOn } = installment;
    const isPaused = state === "paused";
    return {
      amountMinor: remainingMinor,
      dueDate: isPaused ? null : getPayByDate(installment),
      isInstallment: true,
      isDueNow: !isPaused && (state !== "upcoming" || graceEndsOn !== undefined),
    };
  });
  const outsideItems = amountsDue.map((amount) => ({
    ...amount,
    isInstallment: false,
    isDueNow: amount.dueDate !== null && amount.dueDate <= today,
  }));
  const getRank = ({ isDueNow, isInstallment, dueDate }: PayableItem): number =>
    isDueNow ? (isInstallment ? 0 : 1) : dueDate === null ? 3 : 2;
  return [...installments, ...outsideItems]
    .filter(({ amountMinor }) => amountMinor > 0)
    .sort(
      (left, right) =>
        getRank(left) - getRank(right) || (left.dueDate ?? "").localeCompare(right.dueDate ?? ""),
    );
}

export interface DefaultPayment {
  amountMinor: number;
  /** True if `dueDate` is today or earlier. */
  isDueNow: boolean;
  /** The due date of its last part. */
  dueDate: string | null;
}

/**
 * What is due now, or else on the next due date. It grows until neither it nor the remainder is
 * below the card minimum. Null if `payableMinor` is below that minimum.
 */
export function findDefaultPayment(
  state: AccountState,
  today: string,
  currency: string,
): DefaultPayment | null {
  const items = listPayableItems(state, today);
  let amountMinor = 0;
  for (const [index, { isDueNow, dueDate, ...item }] of items.entries()) {
    amountMinor += item.amountMinor;
    const next = items[index + 1];
    if (next && (next.isDueNow || (!isDueNow && next.dueDate === dueDate))) continue;
    if (validatePaymentAmount(amountMinor, state, currency) === null)
      return { amountMinor, isDueNow: dueDate !== null && dueDate <= today, dueDate };
  }
  return null;
}

/** Returns a message that names the valid amounts, or null if `amountMinor` can be paid by card. */
export function validatePaymentAmount(
  amountMinor: number,
  { payableMinor, disputedMinor }: PayableTotals,
  currency: string,
): string | null {
  const formatAmount = (valueMinor: number): string => formatMoney(valueMinor, currency);
  const minimumMinor = getMinimumChargeMinor(currency);
  const maximumMinor = payableMinor + disputedMinor;
  if (amountMinor < minimumMinor || amountMinor > maximumMinor)
    return `Give an amount from ${formatAmount(minimumMinor)} up to the balance of ${formatAmount(maximumMinor)}.`;
  const totalMinor = amountMinor <= payableMinor ? payableMinor : maximumMinor;
  const remainderMinor = totalMinor - amountMinor;
  if (remainderMinor === 0 || remainderMinor >= minimumMinor) return null;
  const partialMinor = totalMinor - minimumMinor;
  const alternative =
    partialMinor >= minimumMinor ? `, or no more than ${formatAmount(partialMinor)}` : "";
  return `That would leave ${formatAmount(remainderMinor)}, which is too little to pay by card. Pay ${formatAmount(totalMinor)}${alternative}.`;
}

/** The part of `amountMinor` that pays the live plan. The rest pays charges outside it. */
export function calculatePlanPartMinor(
  amountMinor: number,
  state: AccountState,
  today: string,
  currency: string,
): number {
  if (!state.plan) return 0;
  // Reminders ask for exactly these amounts, so each pays what its reminder was about.
  const planPayment = findNextPlanPayment(state.plan.installments, currency);
  if (amountMinor === planPayment?.amountMinor) return amountMinor;
  if (amountMinor === state.overdueMinor) return 0;

  let restMinor = amountMinor;
  const parts = listPayableItems(state, today).map((item) => {
    const partMinor = Math.min(item.amountMinor, restMinor);
    restMinor -= partMinor;
    return { ...item, amountMinor: partMinor };
  });
  const installmentsMinor = sumAmounts(parts.filter(({ isInstallment }) => isInstallment));
  return installmentsMinor + Math.min(restMinor, state.plan.disputedMinor);
}

/** True if `request` asks for more than is payable, beyond the disputed part that the customer chose. */
export function isAbovePayable(
  request: { amountMinor: number; disputedMinor?: number },
  { payableMinor, disputedMinor }: PayableTotals,
): boolean {
  return request.amountMinor > payableMinor + Math.min(request.disputedMinor ?? 0, disputedMinor);
}
