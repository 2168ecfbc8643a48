import type { InstallmentProgress } from "@/lib/features/billing";
import { calculateAutopayStep, parseAutopayNotice, type AutopayNotice } from "./autopay-step";
import type { Autopay } from "./update-autopay";

/** Returns the amount and date of the next charge, whether or not it has been announced. */
export function getNextAutopayCharge(
  installments: InstallmentProgress[],
  { delayDays, notice, wasPaused }: Autopay,
  today: string,
  currency: string,
): AutopayNotice | null {
  const options = { currency, delayDays, wasPaused, notice: parseAutopayNotice({ notice }) };
  const firstStep = calculateAutopayStep(installments, options, today);
  const step =
    firstStep.kind === "wait"
      ? calculateAutopayStep(installments, options, firstStep.until)
      : firstStep;
  return "notice" in step ? step.notice : null;
}
