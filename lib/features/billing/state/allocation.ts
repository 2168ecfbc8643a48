// The result of `allocateLedger`. It does not depend on the date, so it can be cached.
import { z } from "zod";
import { EntryType } from "@/lib/platform/db/generated/enums";

/** An amount of the customer's share that is neither disputed nor covered by the live plan. */
const AmountDue = z.object({ dueDate: z.string().nullable(), amountMinor: z.int() });
export type AmountDue = z.infer<typeof AmountDue>;

/** `amountMinor` = insurance paid and pending + `paidMinor` + `adjustedMinor` + `openMinor`. */
export const ChargeAllocation = z.object({
  /** The id of its ledger entry. */
  id: z.string(),
  type: z.enum(EntryType),
  description: z.string(),
  serviceDate: z.string(),
  dueDate: z.string().nullable(),
  personId: z.string().nullable(),
  appointmentId: z.string().nullable(),
  amountMinor: z.int(),
  insurancePaidMinor: z.int(),
  insurancePendingMinor: z.int(),
  /** What an insurer's posting can still settle: `insurancePendingMinor` before any write-off. */
  insuranceClaimMinor: z.int(),
  paidMinor: z.int(),
  /** Credits and write-offs. */
  adjustedMinor: z.int(),
  /** The customer's open share: `disputedMinor` + `planMinor` + the sum of `amountsDue`. */
  openMinor: z.int(),
  disputedMinor: z.int(),
  planMinor: z.int(),
  /** Oldest first. An insurer's shortfall has a due date of its own. */
  amountsDue: z.array(AmountDue),
});
export type ChargeAllocation = z.infer<typeof ChargeAllocation>;

const InstallmentAllocation = z.object({
  number: z.int(),
  dueDate: z.string(),
  /** `Installment.graceEndsOn`. */
  graceEndsOn: z.string().optional(),
  /** The agreed amount, less what credits and corrections took off the end of the plan. */
  amountMinor: z.int(),
  paidMinor: z.int(),
  disputedMinor: z.int(),
  /** What the plan asks for: `amountMinor` - `paidMinor` - `disputedMinor`. */
  remainingMinor: z.int(),
});
export type InstallmentAllocation = z.infer<typeof InstallmentAllocation>;

const PlanAllocation = z.object({
  id: z.string(),
  reference: z.string(),
  paidMinor: z.int(),
  remainingMinor: z.int(),
  /** The plan is complete when this and `remainingMinor` are 0. */
  disputedMinor: z.int(),
  installments: z.array(InstallmentAllocation),
  /** The installment that the customer rescheduled, and its agreed date. */
  rescheduled: z.object({ number: z.int(), fromDate: z.string() }).optional(),
});
export type PlanAllocation = z.infer<typeof PlanAllocation>;

/**
 * `balanceMinor` = `plan.remainingMinor` + `outsidePlanMinor` + `disputedMinor` +
 * `insurancePendingMinor` - `creditMinor`.
 */
export const AllocationSummary = z.object({
  balanceMinor: z.int(),
  /** The most that the customer may be asked for: `plan.remainingMinor` + `outsidePlanMinor`. */
  payableMinor: z.int(),
  /** The sum of `amountsDue`. */
  outsidePlanMinor: z.int(),
  disputedMinor: z.int(),
  insurancePendingMinor: z.int(),
  /** Money received beyond the customer's share. */
  creditMinor: z.int(),
  /** One for each due date, oldest first, and last the one with no due date. */
  amountsDue: z.array(AmountDue),
  plan: PlanAllocation.nullable(),
  chargeCount: z.int(),
});
export type AllocationSummary = z.infer<typeof AllocationSummary>;

export interface LedgerAllocation {
  summary: AllocationSummary;
  /** Unsettled charges and then settled ones, each newest first. It omits voided charges. */
  charges: ChargeAllocation[];
}
