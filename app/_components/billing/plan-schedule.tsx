import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import type { InstallmentProgress, PlanWithProgress } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDate, formatShortDate } from "@/lib/shared/time/format-time";
import { MoneyTable } from "./money-table";

const INSTALLMENT_BADGES = {
  paid: { label: "Paid", tone: "accent" },
  missed: { label: "Overdue", tone: "caution" },
  due: { label: "Due today", tone: "plain" },
  paused: { label: "On hold", tone: "plain" },
  upcoming: null,
} satisfies Record<InstallmentProgress["state"], { label: string; tone: BadgeTone } | null>;

export function PlanSchedule({
  plan: { installments, rescheduled },
  currency,
  areDeadlinesStopped = false,
}: {
  plan: PlanWithProgress["progress"];
  currency: string;
  areDeadlinesStopped?: boolean;
}): ReactNode {
  const rows = installments.map((installment) => {
    const { number, dueDate, graceEndsOn, amountMinor, paidMinor, disputedMinor, state } =
      installment;
    // `state` does not reflect a payment with an unknown outcome, which also stops deadlines.
    const isPaused = areDeadlinesStopped && (state === "due" || state === "missed");
    const mark = INSTALLMENT_BADGES[isPaused ? "paused" : state];
    const payByLabel =
      state === "due" && !isPaused && graceEndsOn && `Pay by ${formatShortDate(graceEndsOn)}`;
    const details = [
      number === rescheduled?.number && `Changed from ${formatShortDate(rescheduled.fromDate)}`,
      paidMinor > 0 && state !== "paid" && `${formatMoney(paidMinor, currency)} of this is paid`,
      disputedMinor > 0 && `${formatMoney(disputedMinor, currency)} in dispute`,
    ];
    return {
      label: (
        <>
          {formatDate(dueDate)} {mark && <Badge tone={mark.tone}>{payByLabel || mark.label}</Badge>}
        </>
      ),
      detail: details.filter(Boolean).join(" · "),
      amount: formatMoney(amountMinor, currency),
    };
  });
  return (
    <>
      <MoneyTable caption="Payments" rows={rows} />
      {areDeadlinesStopped && <p>These dates are on hold, so no payment counts as late for now.</p>}
    </>
  );
}
