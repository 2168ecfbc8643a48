import { z } from "zod";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { formatDate } from "@/lib/shared/time/format-time";
import { formatHolderName, type AccountWithSettings } from "../accounts/account-snapshot";
import type { ScheduledInstallment } from "./installment-schedule";
import { PlanFrequency } from "./plan-frequency";

/** A plan as displayed to the customer. It is stored whole, so later settings cannot change it. */
export const PlanTerms = z.object({
  creditor: z.string(),
  customer: z.string(),
  last4: z.string(),
  currency: z.string(),
  totalMinor: z.int(),
  frequency: PlanFrequency.default("monthly"),
  schedule: z.array(z.object({ dueDate: z.string(), amountMinor: z.int() })),
});
export type PlanTerms = z.infer<typeof PlanTerms>;

/** A plan with more installments can be consumer credit under Regulation Z, even with no interest. */
const MAX_INSTALLMENTS_WITHOUT_DISCLOSURE = 4;

export function isDisclosureRequired(count: number): boolean {
  return count > MAX_INSTALLMENTS_WITHOUT_DISCLOSURE;
}

export function buildPlanTerms(
  { account, business }: AccountWithSettings,
  schedule: ScheduledInstallment[],
  frequency: PlanFrequency,
): PlanTerms {
  return {
    creditor: business.name,
    customer: formatHolderName(account),
    last4: account.last4,
    currency: business.currency,
    totalMinor: sumAmounts(schedule),
    frequency: schedule.length === 1 ? "monthly" : frequency,
    schedule,
  };
}

export type LabeledValue = [label: string, value: string];

/** The lines that previews and copies show above the schedule. Duebook charges no interest and no fees. */
export function formatTermLines(
  terms: Pick<PlanTerms, "creditor" | "currency" | "totalMinor">,
  count: number,
): LabeledValue[] {
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, terms.currency);
  const disclosure: LabeledValue[] = [
    ["Creditor", terms.creditor],
    ["Amount financed", formatAmount(terms.totalMinor)],
    ["Finance charge", formatAmount(0)],
    ["Annual percentage rate", "0%"],
  ];
  const payeeLine: LabeledValue = ["Pay to", terms.creditor];
  return [
    ...(isDisclosureRequired(count) ? disclosure : [payeeLine]),
    ["Total of payments", formatAmount(terms.totalMinor)],
  ];
}

/** The lines of a preview or a copy: the terms, then one line per installment. */
export function formatPlanLines(
  terms: Pick<PlanTerms, "creditor" | "currency" | "totalMinor" | "schedule">,
): Record<"termLines" | "scheduleLines", LabeledValue[]> {
  return {
    termLines: formatTermLines(terms, terms.schedule.length),
    scheduleLines: terms.schedule.map(({ dueDate, amountMinor }) => [
      formatDate(dueDate),
      formatMoney(amountMinor, terms.currency),
    ]),
  };
}
