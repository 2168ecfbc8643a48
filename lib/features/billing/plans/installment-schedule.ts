import { getMinorUnitScale } from "@/lib/shared/money/money";
import { getInstallmentDate, type PlanFrequency } from "./plan-frequency";

/** In the major unit, the minimums of docs.stripe.com/currencies that are not 50 minor units. */
const MINIMUM_CHARGES: NodeJS.Dict<number> = {
  ...{ AED: 2, CZK: 15, DKK: 2.5, GBP: 0.3, HKD: 4, HUF: 175, MXN: 10 },
  ...{ MYR: 2, NOK: 3, PLN: 2, RON: 2, SEK: 3, THB: 10 },
};

/** The smallest card payment in `currency`. Stripe can require more if it settles in another currency. */
export function getMinimumChargeMinor(currency: string): number {
  const major = MINIMUM_CHARGES[currency];
  return major === undefined ? 50 : Math.round(major * getMinorUnitScale(currency));
}

export type ScheduledInstallment = { dueDate: string; amountMinor: number };

/** The remainder goes to the first installments: 100.00 in 3 is 33.34, 33.33, 33.33. */
export function splitEvenly(totalMinor: number, count: number): number[] {
  const baseMinor = Math.floor(totalMinor / count);
  return Array.from(
    { length: count },
    (_, index) => baseMinor + (index < totalMinor % count ? 1 : 0),
  );
}

/** The last installment is the remainder. Null if it exceeds `installmentMinor` or is too small to charge. */
export function splitByAmount(
  totalMinor: number,
  count: number,
  installmentMinor: number,
  currency: string,
): number[] | null {
  const lastMinor = totalMinor - installmentMinor * (count - 1);
  if (lastMinor > installmentMinor || lastMinor < getMinimumChargeMinor(currency)) return null;
  return [...Array<number>(count - 1).fill(installmentMinor), lastMinor];
}

export function buildSchedule(
  firstDate: string,
  amounts: number[],
  frequency: PlanFrequency,
): ScheduledInstallment[] {
  return amounts.map((amountMinor, index) => ({
    dueDate: getInstallmentDate(firstDate, index, frequency),
    amountMinor,
  }));
}
