import { z } from "zod";
import {
  AUTOPAY_RESUME_NOTICE_DAYS,
  getMinimumChargeMinor,
  type InstallmentProgress,
} from "@/lib/features/billing";
import { addDays } from "@/lib/shared/time/calendar-date";

/** The default notice period, and the minimum for a changed amount. */
export const AUTOPAY_NOTICE_DAYS = 10;

/** The minimum notice period for an unchanged installment, whose amount is in the plan. */
const SHORT_NOTICE_DAYS = 2;

/** Four attempts in nine days is within the retry limits of the card networks. */
export const MAX_AUTOPAY_DECLINES = 4;
export const AUTOPAY_RETRY_DAYS = 3;

export const MAX_AUTOPAY_DELAY_DAYS = 7;

/** The charge in an advance notice to the customer. */
export const AutopayNotice = z.object({
  dueDate: z.string(),
  amountMinor: z.int(),
  chargeOn: z.string(),
});
export type AutopayNotice = z.infer<typeof AutopayNotice>;

/** A stored value with only `chargeOn` announces no charge, so it also returns null. */
export function parseAutopayNotice({ notice }: { notice: unknown }): AutopayNotice | null {
  return AutopayNotice.safeParse(notice).data ?? null;
}

interface AutopayStepOptions {
  currency: string;
  delayDays: number;
  notice: AutopayNotice | null;
  /** True if the email for `notice` has not been delivered. */
  isUnsent?: boolean;
  /** A hold has paused autopay since its last charge. */
  wasPaused?: boolean;
}

type AutopayStep =
  | { kind: "finished" }
  | { kind: "wait"; until: string }
  | { kind: "announce" | "charge"; notice: AutopayNotice };

function getLaterDate(first: string, second: string): string {
  return first > second ? first : second;
}

/** A remainder below the minimum charge is added to the next installment. */
export function findNextChargeableInstallment(
  installments: InstallmentProgress[],
  currency: string,
): { dueDate: string; amountMinor: number; isWhole: boolean } | null {
  let amountMinor = 0;
  const next = installments.find(
    ({ remainingMinor }) => (amountMinor += remainingMinor) >= getMinimumChargeMinor(currency),
  );
  return next
    ? { dueDate: next.dueDate, amountMinor, isWhole: amountMinor === next.amountMinor }
    : null;
}

/** Returns `charge` only if `notice` was delivered for the same due date and amount. */
export function calculateAutopayStep(
  installments: InstallmentProgress[],
  { currency, delayDays, notice, isUnsent = false, wasPaused = false }: AutopayStepOptions,
  today: string,
): AutopayStep {
  const next = findNextChargeableInstallment(installments, currency);
  if (!next) return { kind: "finished" };

  const { dueDate, amountMinor } = next;
  const currentNotice = notice?.dueDate === dueDate ? notice : null;
  // A notice expires `AUTOPAY_NOTICE_DAYS` after its `chargeOn`, as in a long outage.
  if (
    currentNotice?.amountMinor === amountMinor &&
    today <= addDays(currentNotice.chargeOn, AUTOPAY_NOTICE_DAYS)
  ) {
    if (today < currentNotice.chargeOn) return { kind: "wait", until: currentNotice.chargeOn };
    if (!isUnsent) return { kind: "charge", notice: currentNotice };
  }
  const scheduledDate = addDays(dueDate, delayDays);
  const announceOn = addDays(scheduledDate, -AUTOPAY_NOTICE_DAYS);
  if (today < announceOn) return { kind: "wait", until: announceOn };
  const defaultNoticeDays =
    next.isWhole && currentNotice === null ? SHORT_NOTICE_DAYS : AUTOPAY_NOTICE_DAYS;
  const noticeDays = wasPaused ? AUTOPAY_RESUME_NOTICE_DAYS : defaultNoticeDays;
  return {
    kind: "announce",
    notice: {
      dueDate,
      amountMinor,
      chargeOn: getLaterDate(scheduledDate, addDays(today, noticeDays)),
    },
  };
}
