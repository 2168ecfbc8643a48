// How often a plan's installments are due, and the keys and labels that name a plan.
import { z } from "zod";
import { parseSpokenDigits } from "@/lib/shared/text/parse-digits";
import { addDays, addMonths } from "@/lib/shared/time/calendar-date";

export const PlanFrequency = z.enum(["monthly", "biweekly", "weekly"]);
export type PlanFrequency = z.infer<typeof PlanFrequency>;

const INSTALLMENTS_PER_YEAR = { monthly: 12, biweekly: 26, weekly: 52 } as const;

export interface PlanShape {
  count: number;
  frequency: PlanFrequency;
}

/** The due date of the installment at `index`, which is counted from 0. */
export function getInstallmentDate(
  firstDate: string,
  index: number,
  frequency: PlanFrequency,
): string {
  if (frequency === "monthly") return addMonths(firstDate, index);
  return addDays(firstDate, index * (frequency === "weekly" ? 7 : 14));
}

/** The number of whole periods in `monthCount` months: 3 months have 13 weeks. */
export function countInstallments(monthCount: number, frequency: PlanFrequency): number {
  return Math.floor((monthCount * INSTALLMENTS_PER_YEAR[frequency]) / 12);
}

export function getTermMonths({ count, frequency }: PlanShape): number {
  return (count * 12) / INSTALLMENTS_PER_YEAR[frequency];
}

/** Rounds down, so a total that meets the monthly minimum also meets the prorated one. */
export function prorateMonthlyAmount(monthlyMinor: number, frequency: PlanFrequency): number {
  return Math.floor((monthlyMinor * 12) / INSTALLMENTS_PER_YEAR[frequency]);
}

/** "full", "3_payments", "6_biweekly_payments" or "13_weekly_payments". */
export function formatPlanKey(count: number, frequency: PlanFrequency = "monthly"): string {
  if (count === 1) return "full";
  return frequency === "monthly" ? `${count}_payments` : `${count}_${frequency}_payments`;
}

export function formatPlanLabel(count: number, frequency: PlanFrequency = "monthly"): string {
  if (count === 1) return "payment in full";
  return frequency === "biweekly"
    ? `${count} payments every two weeks`
    : `${count} ${frequency} payments`;
}

/** The keys of the business's plans at `frequency`, shortest first. */
export function listPlanKeys(planCounts: number[], frequency: PlanFrequency): string[] {
  return planCounts
    .toSorted((left, right) => left - right)
    .map((monthCount) => formatPlanKey(countInstallments(monthCount, frequency), frequency));
}

const BIWEEKLY_PATTERN = /\b(?:bi ?weekly|fortnightly|every (?:two|2|other) weeks?)\b/;
const WEEKLY_PATTERN = /\b(?:weekly|(?:every|each) week)\b/;

/** Parses a key, or a spoken form such as "three payments" or "13 weekly payments". */
export function parsePlanKey(key: string): PlanShape | null {
  if (/^(pay(ment)?[ _])?(in[ _])?full$/i.test(key.trim()))
    return { count: 1, frequency: "monthly" };
  const text = key.toLowerCase().replace(/_|(?<=bi)-/g, " ");
  const weeklyFrequency = BIWEEKLY_PATTERN.test(text) ? "biweekly" : "weekly";
  const remainingText = text.replace(BIWEEKLY_PATTERN, "").replace(WEEKLY_PATTERN, "");
  const frequency = remainingText === text ? "monthly" : weeklyFrequency;
  const [, countText = remainingText, unit] =
    /^(.*?)(?:monthly)?[ -]*(payment|month)s?[ ,]*$/.exec(remainingText) ?? [];
  const count = Number(parseSpokenDigits(countText));
  if (!count) return null;
  return { count: unit === "month" ? countInstallments(count, frequency) : count, frequency };
}
