import type { ReactNode } from "react";
import { SummaryList } from "@/app/_components/summary-list";
import {
  AUTOPAY_RESUME_NOTICE_DAYS,
  type HoldPolicy,
  type InstallmentProgress,
} from "@/lib/features/billing";
import { getNextAutopayCharge, type Autopay } from "@/lib/features/payments";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDate } from "@/lib/shared/time/format-time";

export interface AutopayProps {
  autopay: Autopay | null;
  holdPolicy: HoldPolicy;
  installments: InstallmentProgress[];
  currency: string;
  today: string;
}

export const AUTOPAY_STATUS_LABELS = {
  continue: "On",
  wait: "Waiting until we know whether the last payment went through",
  pause: `Paused while the account is on hold. It resumes with ${AUTOPAY_RESUME_NOTICE_DAYS} days' notice`,
  end: "Off",
} satisfies Record<HoldPolicy["autopay"], string>;

/** Rendered on both the billing page and the staff account page. */
export function AutopaySummary(props: AutopayProps): ReactNode {
  const { autopay, holdPolicy, installments, currency, today } = props;
  if (!autopay || autopay.state === "stopped" || holdPolicy.autopay === "end")
    return <p>Autopay is off, so nothing is taken automatically.</p>;
  if (autopay.state === "needs_card")
    return (
      <p>{autopay.card} was declined and will not be tried again. Autopay needs a new card.</p>
    );
  const next =
    holdPolicy.autopay === "continue"
      ? getNextAutopayCharge(installments, autopay, today, currency)
      : null;
  const facts = [
    { label: "Autopay", value: AUTOPAY_STATUS_LABELS[holdPolicy.autopay] },
    { label: "Card", value: autopay.card },
    {
      label: "Next charge",
      value: next && `${formatMoney(next.amountMinor, currency)} on ${formatDate(next.chargeOn)}`,
    },
  ];
  return <SummaryList facts={facts} />;
}
