// What an account owes on a given day. Pages, tools, reminders, autopay and reports all read this.
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { getHoldPolicy } from "../holds/hold-policy";
import type { AccountRecords } from "./account-records";
import { allocateLedger } from "./allocate-ledger";
import type {
  AllocationSummary,
  AmountDue,
  InstallmentAllocation,
  PlanAllocation,
} from "./allocation";

export interface InstallmentProgress extends InstallmentAllocation {
  /** `paused`: it is disputed, or a hold has stopped its deadline. */
  state: "paid" | "paused" | "missed" | "due" | "upcoming";
}

export interface PlanProgress extends PlanAllocation {
  installments: InstallmentProgress[];
}

export interface AccountState extends AllocationSummary {
  /** The customer's open share past its due date, less what is disputed or on the live plan. */
  overdueMinor: number;
  /** The oldest due date in `overdueMinor`. */
  overdueSince: string | null;
  /** The next amount outside the plan that has a due date of today or later. */
  nextAmountDue: AmountDue | null;
  plan: PlanProgress | null;
}

/** The part of `amountsDue`, of an account or of one charge, that is overdue. */
export function listOverdueAmounts(amountsDue: AmountDue[], today: string): AmountDue[] {
  return amountsDue.filter(({ dueDate }) => dueDate !== null && dueDate < today);
}

/** The last date on which `installment` is not missed. */
export function getPayByDate(installment: InstallmentAllocation): string {
  return installment.graceEndsOn ?? installment.dueDate;
}

/** The unpaid amount with a pay-by date up to `date`. After a hold, installments can share one. */
export function sumInstallmentsDueBy(installments: InstallmentAllocation[], date: string): number {
  return installments
    .filter((installment) => getPayByDate(installment) <= date)
    .reduce((total, { remainingMinor }) => total + remainingMinor, 0);
}

function getInstallmentState(
  installment: InstallmentAllocation,
  areDeadlinesStopped: boolean,
  today: string,
): InstallmentProgress["state"] {
  const { dueDate, remainingMinor, disputedMinor } = installment;
  if (remainingMinor === 0) return disputedMinor === 0 ? "paid" : "paused";
  if (dueDate > today) return "upcoming";
  if (areDeadlinesStopped) return "paused";
  return today <= getPayByDate(installment) ? "due" : "missed";
}

/** The part of `calculateAccountState` that depends on `today`, for an allocation from the cache. */
export function getAccountState(
  account: { allocation: AllocationSummary } & Pick<AccountRecords, "holds">,
  today: string,
): AccountState {
  const { amountsDue, plan } = account.allocation;
  const { stopsPlanDeadlines } = getHoldPolicy(account);
  const overdueAmounts = listOverdueAmounts(amountsDue, today);
  return {
    ...account.allocation,
    overdueMinor: sumAmounts(overdueAmounts),
    overdueSince: overdueAmounts[0]?.dueDate ?? null,
    nextAmountDue: amountsDue.find(({ dueDate }) => dueDate !== null && dueDate >= today) ?? null,
    plan: plan && {
      ...plan,
      installments: plan.installments.map((installment) => ({
        ...installment,
        state: getInstallmentState(installment, stopsPlanDeadlines, today),
      })),
    },
  };
}

export function calculateAccountState(records: AccountRecords, today: string): AccountState {
  const allocation = allocateLedger(records).summary;
  return getAccountState({ allocation, holds: records.holds }, today);
}
