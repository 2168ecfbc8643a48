// The headline of a bill. The page, the statement, chat and the phone all use this wording.
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDate } from "@/lib/shared/time/format-time";
import type { AccountSnapshot, AccountWithSettings } from "../accounts/account-snapshot";
import { getHoldPolicy } from "../holds/hold-policy";
import { getAccountState, getPayByDate, type AccountState } from "../state/account-state";

/** No `amountMinor` includes what is expected from an insurer. */
export type BillStatus =
  | { kind: "on_hold" | "disputed" | "insurance_pending" | "settled" }
  | { kind: "credit" | "undated"; amountMinor: number }
  | { kind: "overdue" | "due" | "next_payment"; amountMinor: number; dueDate: string };

interface DatedAmount {
  dueDate: string;
  amountMinor: number;
}

/** The status of an account that is asked for nothing on any date, or else null. */
export function getUnpayableStatus(account: AccountSnapshot): BillStatus | null {
  const { payableMinor, disputedMinor, creditMinor, insurancePendingMinor } = account.allocation;
  if (getHoldPolicy(account).hidesPaymentPrompts) return { kind: "on_hold" };
  if (payableMinor > 0) return null;
  if (disputedMinor > 0) return { kind: "disputed" };
  if (creditMinor > 0) return { kind: "credit", amountMinor: creditMinor };
  return { kind: insurancePendingMinor > 0 ? "insurance_pending" : "settled" };
}

/** Amounts outside the plan and installments whose deadline applies, oldest first. */
function listDatedAmounts({ amountsDue, plan }: AccountState): DatedAmount[] {
  const installments = (plan?.installments ?? [])
    .filter(({ state }) => state !== "paid" && state !== "paused")
    .map((each) => ({ dueDate: getPayByDate(each), amountMinor: each.remainingMinor }));
  return [...amountsDue, ...installments]
    .filter((amount): amount is DatedAmount => amount.dueDate !== null)
    .sort((left, right) => left.dueDate.localeCompare(right.dueDate));
}

/** `overdue` is `overdueMinor` plus missed installments. Otherwise it is the sum for the next due date. */
export function getBillStatus(account: AccountSnapshot, today: string): BillStatus {
  const unpayableStatus = getUnpayableStatus(account);
  if (unpayableStatus) return unpayableStatus;
  const state = getAccountState(account, today);
  const amounts = listDatedAmounts(state);
  const dueDate = amounts[0]?.dueDate;
  if (dueDate === undefined) return { kind: "undated", amountMinor: state.payableMinor };
  const isOverdue = dueDate < today;
  const amountMinor = amounts
    .filter((amount) => (isOverdue ? amount.dueDate < today : amount.dueDate === dueDate))
    .reduce((total, amount) => total + amount.amountMinor, 0);
  if (isOverdue) return { kind: "overdue", amountMinor, dueDate };
  return { kind: state.plan ? "next_payment" : "due", amountMinor, dueDate };
}

export interface BillHeadline {
  /** Has no final period. */
  title: string;
  /** Whole sentences, or the empty string. */
  detail: string;
}

export function formatBillHeadline(
  status: BillStatus,
  { account, business }: AccountWithSettings,
): BillHeadline {
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, business.currency);
  switch (status.kind) {
    case "on_hold":
      return {
        title: "This account is on hold",
        detail: `We are not asking you to pay. With any question, call ${wrapBidiIsolate(business.name)}${business.phone && ` at ${business.phone}`}.`,
      };
    case "disputed":
      return {
        title: "Nothing is due right now",
        detail: `${formatAmount(account.allocation.disputedMinor)} is in dispute, and is not due until we have answered.`,
      };
    case "insurance_pending":
      return {
        title: "Nothing is due right now",
        detail: `We are waiting for your insurance to pay ${formatAmount(account.allocation.insurancePendingMinor)}. If it pays less, we will bill you for the rest.`,
      };
    case "settled":
      return { title: "You have nothing to pay", detail: "" };
    case "credit":
      return {
        title: `You have a ${formatAmount(status.amountMinor)} credit`,
        detail: "It goes toward your next charge.",
      };
    case "undated":
      return { title: `Your share is ${formatAmount(status.amountMinor)}`, detail: "" };
    case "overdue":
      return {
        title: `${formatAmount(status.amountMinor)} is overdue`,
        detail: `Payment has been due since ${formatDate(status.dueDate)}.`,
      };
    case "next_payment":
      return {
        title: `Your next payment is ${formatAmount(status.amountMinor)}`,
        detail: `It is due ${formatDate(status.dueDate)}.`,
      };
    case "due":
      return {
        title: `${formatAmount(status.amountMinor)} is due`,
        detail: `Please pay by ${formatDate(status.dueDate)}.`,
      };
  }
}

/** The headline as text to read aloud, with the whole share and pending insurance where they add to it. */
export function describeBillStatus(status: BillStatus, snapshot: AccountWithSettings): string {
  const { title, detail } = formatBillHeadline(status, snapshot);
  const { payableMinor, insurancePendingMinor } = snapshot.account.allocation;
  const formatAmount = (amountMinor: number): string =>
    formatMoney(amountMinor, snapshot.business.currency);
  const sentences = [`${title}.`, detail];
  if ("dueDate" in status && status.amountMinor < payableMinor)
    sentences.push(`Your share is ${formatAmount(payableMinor)} in all.`);
  if (insurancePendingMinor > 0 && status.kind !== "on_hold" && status.kind !== "insurance_pending")
    sentences.push(
      `Separately, we are waiting for your insurance to pay ${formatAmount(insurancePendingMinor)}.`,
    );
  return sentences.filter(Boolean).join(" ");
}
